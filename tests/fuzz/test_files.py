"""Damaged files, as the panel's readers and pages meet them."""

import io
import json
import os
import re
import sys
import zipfile
from contextlib import suppress
from urllib.parse import urlencode
from xml.sax.saxutils import quoteattr

import pytest

from tests.fuzz.odd import NUMBERS, TEXTS, as_json
from tests.support import media
from webpanel.actions import ACTIONS
from webpanel.core.errors import Failure
from webpanel.features.console import richtext
from webpanel.system.paths import canonical
from webpanel.system.state_folder import StateFolder

RECORDING = json.loads(
    media.editor_recording(
        (0, ("mouse_position", "1,2"), ("key_down", "W")),
        (1, ("mouse_click", "Left")),
        (2, ("mouse_scroll", "1")),
        total=3,
    )
)
INPUTS = [
    {"time": 0, "input": {"kind": "click", "x": 0.5, "y": 0.5}},
    {"time": 0.01, "input": {"kind": "look", "dx": 1}},
]
OURS = {"version": 1, "gameViewWidth": 320, "gameViewHeight": 180, "inputs": INPUTS}
OUR_RECORDING = {**RECORDING, "metadata": {**RECORDING["metadata"], "webpanel": OURS}}
MANIFEST = {"version": 1, "title": "A", "note": "", "created": "", "project": "P", "unity_version": None}
MEMBERS = {
    "manifest.json": {**MANIFEST, "scenes": ["Main"], "git_commit": None, "duration_seconds": 1},
    "logs.jsonl": {"time": 0.5, "level": "log", "message": "a", "stack": ""},
    "input.json": OUR_RECORDING,
}
RESULTS = """<?xml version="1.0" encoding="utf-8"?>
<test-run result="Failed"><test-suite fullname="A.B" result="Failed" site="SetUp">
<test-case fullname="A.B.C(1.5)" result="Passed" duration="0.1"/><test-case name="D" result="Failed" duration="1">
<failure><message>no</message><stack-trace>at A.B.D () [0x0] in Assets/A.cs:1</stack-trace></failure></test-case>
</test-suite></test-run>"""
OUTCOME = {"state": "exception", "value": 1, "diagnostics": [{"message": "a", "line": 1, "column": 1}], "note": ""}
RUN = {"version": 1, "id": "a", "started": 1.5, "bridge": "uloop", "code": "a\nb", "outcome": OUTCOME, "seconds": 1}
TAGS = [
    "<b>",
    "</b>",
    "<i>",
    "<color=red>",
    "<COLOR='#f80'>",
    "<color=\u017filver>",
    "</color>",
    "<size=9>",
    "<",
    ">",
    "b",
]


def recording(odd):
    return odd.document(odd.choice([RECORDING, OUR_RECORDING]))


def report(odd):
    broken, packed = odd.choice([*MEMBERS, None, None]), io.BytesIO()
    method = odd.choice([*[zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED] * 4, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
    members = {name: odd.document(it) if name == broken else as_json(it) for name, it in MEMBERS.items()}
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in {**members, "video.webm": b"video", "poster.jpg": b"poster"}.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue() if broken else odd.garbled(packed.getvalue())


def results(odd):
    def attribute(found):
        return quoteattr(str(odd.choice(TEXTS + NUMBERS))) if odd.random() < 0.15 else found[0]

    text = re.sub(r'"[^"]*"', attribute, RESULTS).replace("Assets/A", odd.choice(TEXTS).replace("<", ""))
    if odd.random() < 0.1:
        text = text.replace("<test-case", "<test-suite>" * 20_000 + "</test-suite>" * 20_000 + "<test-case", 1)
    data = text.encode(odd.choice(["utf-8", "utf-8-sig", "utf-16"]))
    return odd.garbled(data) if odd.random() < 0.3 else data


# Each is where it is kept, how one is made, and the actions that read it.
KINDS = [
    ("InputRecordings/.json", recording, ["preview", "start-replay", "stop-replay"]),
    ("Reports/.zip", report, ["preview", "thumbnail", "report", "report-video", "retitle-report"]),
    ("TestResults/.xml", results, ["preview", "test-results"]),
    ("Screenshots/.png", lambda odd: odd.garbled(media.png()), ["preview", "thumbnail"]),
    ("Videos/.webm", lambda odd, whole=media.video(seconds=1): odd.garbled(whole), ["preview", "thumbnail"]),  # noqa: B008
]
NAMES = ["a", "攻撃 #1 %41 [b]+&", "a'b;c", "e\u0301😀", "x" * 150]
if sys.platform == "linux":
    NAMES += ['a"\r\n<b>\\', os.fsdecode(b"\xff\xfe"), "x" * 244]


def test_files_of_the_library(odd, cases, judge, panel, unity, editor):
    unity.configure(view_size=(320, 180))
    for number in cases(16):
        for place, make, actions in KINDS:
            folder, extension = place.split("/")
            path = unity.project / ".webpanel" / "outputs" / folder / f"{number}{odd.choice(NAMES)}{extension}"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(make(odd))
            os.utime(path, (odd.choice([0, 1e9, 1e9, 2**32, 2**33]),) * 2)
            id = f"panel/{folder}/{os.fsencode(path.name).decode(errors='replace')}"
            for name in [odd.choice(["file", "zip"]), *actions]:
                given = {"zip": {"files": id}, "stop-replay": {}}.get(name, {"file": id})
                if ACTIONS[name].method == "POST":
                    judge.request(panel.http, "POST", f"/api{editor.path}/{name}", as_json(given))
                else:
                    door = f"{editor.path}/fragments" if name in ("preview", "test-results") else f"/api{editor.path}"
                    judge.request(panel.http, "GET", f"{door}/{name}?{urlencode(given)}")
            path.unlink(missing_ok=True)
    assert judge.statuses[200] > judge.statuses.total() / 4
    unity.forgive()


def test_the_history_of_code(odd, cases, judge, panel, unity, editor):
    folder = unity.project / ".webpanel" / "code" / "history"
    folder.mkdir(parents=True)
    for number in cases(100):
        (path := folder / f"{number}.json").write_bytes(odd.document(RUN))
        judge.request(panel.http, "GET", f"{editor.path}/fragments/code-history")
        judge.request(
            panel.http, "GET", f"{odd.choice([f'{editor.path}/fragments', f'/api{editor.path}'])}/code-run?id={number}"
        )
        path.unlink()
    assert judge.statuses[200] > judge.statuses.total() / 2


def test_the_remembered_projects(odd, cases, inside, monkeypatch):
    monkeypatch.setenv("WEBPANEL_HOME", str(inside))
    home, read = StateFolder(), 0
    for _ in cases(400):
        (inside / "projects.json").write_bytes(as_json(odd.damaged({"version": 1, "projects": ["a", "b"]})))
        with suppress(Failure):
            read += len([canonical(project) for project in home.projects()])
    assert read


@pytest.mark.parametrize("length", [8, 2000])
def test_rich_text_keeps_its_words(odd, cases, length):
    for _ in cases(8000 // length):
        message = "".join(odd.choice(TAGS if odd.random() < 0.8 else TEXTS)[:40] for _ in range(length))
        spans = richtext.spans(message)
        assert "".join(span.text for span in spans) == richtext.plain(message)
        assert all(re.fullmatch(r"#[0-9a-f]+|[a-z]+", span.color) for span in spans if span.color)
