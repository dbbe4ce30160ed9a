"""Input that is small to send and large to take in, and other faults that chance seldom finds."""

import os
import sys
import zipfile

import pytest

from tests.fuzz.odd import as_json
from tests.fuzz.test_files import MEMBERS, RUN
from tests.support import media
from webpanel.bridges.model import Parameter, Tool
from webpanel.bridges.schemas import checked
from webpanel.core.errors import BadInput
from webpanel.outputs import report


@pytest.mark.parametrize(
    ("name", "size", "method", "why"),
    [
        ("logs.jsonl", 1 << 20, zipfile.ZIP_DEFLATED, "lines"),
        ("manifest.json", 2 << 20, zipfile.ZIP_DEFLATED, "over 1 MiB"),
        ("manifest.json", 0, zipfile.ZIP_BZIP2, "Deflate"),
    ],
)
def test_a_report_that_unpacks_to_too_much(tmp_path, name, size, method, why):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", method) as archive:
        for member, content in MEMBERS.items():
            archive.writestr(member, b"\n" * size * (member == name) + as_json(content))
    with pytest.raises(BadInput, match=why):
        report.read(tmp_path / "a.zip")


def test_a_whole_number_may_have_a_point():
    tool = Tool("a", [Parameter("count", "integer")], "", "")
    assert as_json(checked(tool, {"count": 5.0})) == b'{"count":5}'


def test_arguments_and_files_at_the_extremes(judge, panel, unity, editor):
    for pattern in ("(a{9999}){9999}", "(?V0)(?V1)", "(?au)"):
        assert editor.refused("POST", "run-tests", filter=pattern)["code"] == "bad-pattern"
    assert judge.request(panel.http, "GET", "/api/editors", headers={"Long": "x" * 66_000}).status_code == 431
    for depth in range(930, 1000, 3):
        body = b'{"SearchText": %b}' % (b"[" * depth + b"]" * depth)
        assert judge.request(panel.http, "POST", f"/api{editor.path}/tools/get-logs", body).status_code == 400

    (history := unity.project / ".webpanel" / "code" / "history").mkdir(parents=True)
    (history / "a.json").write_bytes(as_json({**RUN, "started": 1e18}))
    assert 'data-recalls="a"' in panel.http.get(f"{editor.path}/fragments/code-history").text
    if sys.platform == "linux":
        media.put(unity.project, os.fsdecode(b"Screenshots/\xff.png"), media.png())
        assert panel.http.get(editor.get("files")["files"][0]["url"]).content == media.png()

    unity.configure(compile_seconds=0.01, reload_seconds=0.01)
    unity.garble_reply("compile", "array")
    assert editor.post("compile")["ok"] and len(unity.calls("compile")) == 1
