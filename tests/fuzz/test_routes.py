"""Every action and route, from the product's own tables, so that a new one is tried too."""

import re
from base64 import b64encode
from typing import Any
from unittest.mock import Mock
from urllib.parse import quote

import pytest

from tests.fuzz.odd import TEXTS, as_json, as_query
from tests.support import media
from webpanel.actions import ACTIONS, Role
from webpanel.actions.files import One
from webpanel.discovery.choosing import WantedEditor
from webpanel.web import owner, shares
from webpanel.web.app import ASSETS, create_app
from webpanel.web.guests.listener import ShareOptions
from webpanel.web.pages import SHARED

RULES = list(create_app(Mock(), ShareOptions()).url_map.iter_rules())
SHAPES = {
    **{"owner.add": owner.NewProject, "owner.add_from_page": owner.NewProject, "share_links.share": shares.NewShare},
    **{"owner.projects": WantedEditor, "owner.project": WantedEditor, "owner.diagnosis": owner.Checking},
    **{"pages.report": One, "pages.media": One},
}
HEADERS = ["Range", "If-Range", "If-Modified-Since", "If-None-Match", "Cookie", "Origin", "Content-Type", "HX-Request"]
HEADER_VALUES = [
    b"bytes=5-1",
    b"bytes=-0",
    b"bytes=0-" + b"9" * 5000,
    b"\xff\xfe",
    b'"',
    b"multipart/form-data",
    b"true",
]
JSON, FORM = {"Content-Type": "application/json"}, {"Content-Type": "application/x-www-form-urlencoded"}
JSON_TYPES = {"string": str, "integer": int, "number": float, "boolean": bool, "array": list, "object": dict}
# These come last, since most actions need the game running.
STOPPERS = (
    "pause",
    "step",
    "stop",
    "verify",
    "compile",
    "run-tests",
    "rerun-failed",
    "revert-patches",
    "switch-to-debug",
    "play-check",
)
SLOW = (*STOPPERS, "save-report")
# For the actions that match: a field, and the action and key that list its real values.
LISTINGS = {
    "source|script$|arm-|hot-|switch-to": ("file", "scripts", "scripts"),
    "job$": ("id", "jobs", "jobs"),
    "point-hit|remove-pause": ("id", "pause-points", "points"),
    "remove-watch": ("id", "watches", "watches"),
    "code-run": ("id", "code-history", "runs"),
    "snippet$": ("name", "snippets", "saved"),
    "restore-snippet": ("id", "snippets", "deleted"),
    "tool$|call": ("name", "tools", "tools"),
    "restore$": ("files", "trash", "files"),
}
RECORDING = media.editor_recording((1, ("key_down", "W")), (2, ("key_up", "W")), total=3)


@pytest.fixture
def unity(open_unity, request):
    unity = open_unity("a/b/Sky Garden", bridges=[getattr(request, "param", "uloop")])
    unity.configure(reload_seconds=0.01, compile_seconds=0.01, test_seconds=0.01, view_size=(320, 180))
    yield unity
    # A tool gets the arguments that a person gives it, wise or not.
    unity.forgive()


def prepare(odd, unity, editor):
    """Undoes what the last cases did, and learns the names that exist now."""
    for name in ("stop-video", "stop-recording", "stop-replay", "play", "resume", "release-control"):
        editor.request("POST", name)
    media.put(unity.project, "InputRecordings/walk.json", RECORDING)
    media.put(unity.project, "Screenshots/shot.png", media.png())
    files = [file["id"] for file in editor.get("files", limit=4)["files"]]
    odd.known = {
        "file": files,
        "files": [files, files[:1]],
        "line": range(1, 40),
        "name": ["Player", "Game"],
        "path": ["Player", "Level/Enemies/Slime"],
        "component": ["Transform", "Enemy"],
        "property": ["position", "m_LocalPosition", "Position"],
        "code": ["KeyW", "return 1;"],
        "content": [b64encode(RECORDING).decode()],
        "seconds": [0.01, 0.01, 1],
        "width": [16, 320],
        "height": [17, 180],
        "editor": [editor.id],
    }


def brief(name, given):
    """These would rightly be waited for, and a picture of the largest size is rightly large."""
    if not isinstance(given, dict):
        return given
    limits = dict.fromkeys(("poll_interval", "reconnect_delay", "reconnect_interval"), 0.01) | {"seconds": 1}
    limits |= {"width": 2000, "height": 2000} if name == "resize-view" else {}
    given = given | {key: most for key, most in limits.items() if given.get(key) in (1, 2, 5, 60, 8192)}
    return given | {"timeout": 0.01} if name == "wait" else given


def send(judge, client, method, url, given, headers=JSON):
    if method != "POST":
        return judge.request(client, method, f"{url}?{as_query(given)}", headers=headers)
    body = as_query(given).encode() if FORM.items() <= headers.items() else as_json(given)
    return judge.request(client, method, f"{url}?wait=2", body, headers)


@pytest.mark.parametrize("unity", ["uloop", "unity-mcp", "unity-cli"], indirect=True)
def test_every_action(odd, cases, judge, panel, unity, editor, invite):
    is_uloop = editor.get()["bridge"] == "uloop"
    # What asks nothing of a bridge is the same on all of them.
    actions = [it for it in ACTIONS.values() if is_uloop or it.capability or it.name in ("input", "job", "cancel-job")]
    for _ in cases(1):
        prepare(odd, unity, editor)
        guest, known = invite("play"), odd.known
        for action in sorted(actions, key=lambda it: (it.name in STOPPERS, odd.random())):
            odd.known = known | names_for(action.name, editor)
            clients = [panel.http] * 3 + [guest.http] * (action.role < Role.OWNER)
            tries = 1 if action.name in SLOW or "arguments" not in action.wants else 20 if action.name == "input" else 4
            for _ in range(tries):
                url, headers = odd.choice(doors_of(action.name, editor))
                given = brief(action.name, odd.arguments(action.arguments))
                send(judge, odd.choice(clients), action.method, url, given, headers)
            if action.name == "play-check":
                end_play_check(editor)
        panel.http.delete(f"/api/shares/{guest.id}")
        call_tools(odd, judge, panel, editor)
    assert judge.statuses[200] > judge.statuses.total() / 8


def end_play_check(editor):
    """It would keep the other jobs out for half a minute."""
    for job in editor.get("jobs")["jobs"]:
        if job["kind"] == "play-check":
            editor.request("POST", "cancel-job", id=job["id"])
            editor.ended(job["id"])


def doors_of(name, editor):
    doors = [(f"/api{editor.path}/{name}", JSON)]
    if (ASSETS / "templates" / "fragments" / f"{SHARED.get(name, name.replace('-', '_'))}.html").exists():
        doors += [(f"{editor.path}/fragments/{name}", kind | {"HX-Request": "true"}) for kind in (JSON, FORM)]
    return doors


def names_for(name, editor):
    """`file`, `id` and `name` mean something else to each action."""
    found = {}
    for pattern, (field, listing, key) in LISTINGS.items():
        if re.search(pattern, name):
            listed = editor.request("GET", listing).json().get(key, [])
            found[field] = [it if isinstance(it, str) else it[field.replace("files", "id")] for it in listed]
    found |= {"files": [found["files"][:2]]} if "files" in found else {}
    return {field: values for field, values in found.items() if values}


def call_tools(odd, judge, panel, editor):
    tools = editor.get("tools")["tools"]
    for _ in range(15):
        tool = odd.choice(tools)
        given = {
            it["name"]: odd.choice(it["choices"]) if it["choices"] else odd.fitting(JSON_TYPES.get(it["type"], Any))
            for it in tool["parameters"]
            if it["required"] or odd.random() < 0.3
        }
        url = f"/api{editor.path}/tools/{tool['name']}?timeout=0.5&images=true{odd.choice(['', '&wait=1'])}"
        judge.request(panel.http, "POST", url, as_json(odd.damaged(given) if odd.random() < 0.2 else given))


def test_every_route(odd, cases, judge, panel, unity, editor, invite):
    prepare(odd, unity, editor)
    guest = invite("play")
    parts = {
        "id": [editor.id],
        "name": ["file", "zip", "thumbnail", "logs"],
        "filename": ["viewer.js"],
        "page": ["code"],
    }

    def part(found):
        text = odd.choice(parts.get(found[1], TEXTS) if odd.random() < 0.75 else TEXTS)
        # A static file's name is relative to the checkout, not the sandbox.
        text = text.replace("..", ".") if found[1] == "filename" else text
        return quote(text[:2000], safe="").replace(".", "%2E")

    # The demo takes no input, and would start three Editors.
    for rule in [rule for rule in RULES for _ in cases(6) if rule.endpoint != "owner.demo"]:
        method = odd.choice([*sorted(rule.methods - {"OPTIONS", "HEAD"}) * 9, "HEAD", "PUT"])
        given = odd.arguments(SHAPES.get(rule.endpoint, One))
        if isinstance(given, dict):
            # No listener is ever asked for anywhere but on loopback.
            given.pop("address", None)
            given |= {"token": odd.anything()} if odd.random() < 0.05 else {}
        headers = odd.choice([JSON, FORM]) | {odd.choice(HEADERS): odd.choice(HEADER_VALUES)}
        url = re.sub(r"<(?:[^>]*:)?(\w+)>", part, rule.rule)
        send(judge, odd.choice([panel.http] * 4 + [guest.http]), method, url, given, headers)
    assert judge.statuses[200] > judge.statuses.total() / 8
