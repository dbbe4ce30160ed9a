"""The UnityMCP adapter against descriptors and replies that the simulated Editor does not produce."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from webpanel.bridges import capabilities as can
from webpanel.bridges import verifying
from webpanel.bridges.errors import BadReply, NeverRan, OutcomeUnknown, Unreachable
from webpanel.bridges.model import Component, Delivery, Dialog, Geometry, LogLine, ObjectAddress, Property, Spot
from webpanel.bridges.places import Places
from webpanel.bridges.unity_mcp import console, inspector, pointer, transport
from webpanel.bridges.unity_mcp.finder import McpFinder
from webpanel.core.errors import NotFound, Refused, Unsupported

TOKEN = "a" * 64
DEFAULT_ROOT = ".local/share/UnityMCP"
CENTRE = Spot(0.5, 0.5, Geometry(100, 100))


def success(result, status=200):
    return status, {"status": "success", "result": result}


def error(status, code, message="No."):
    return status, {"status": "error", "error": {"code": code, "message": message}}


def catalog(*names):
    return success({"tools": [{"name": name} for name in names]})


class Scripted(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.path, json.loads(body or "null"), self.client_address[1]))
        allowed = self.headers["Authorization"] == f"Bearer {TOKEN}"
        answer = self.server.replies[self.path] if allowed else error(401, "unauthorized")
        status, reply = answer(json.loads(body)) if callable(answer) else answer
        content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as running:
        running.requests, running.replies = [], {"/health": success({}), "/tools": catalog("ui_click")}
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def publish(sandbox, server):
    def write(name="one", root=DEFAULT_ROOT, encoding="utf-8", **changes):
        fields = {"projectPath": f"{sandbox.as_posix()}/Game/Assets", "projectName": "Game", "pid": os.getpid()}
        fields |= {"port": server.server_port, "token": TOKEN, "protocolVersion": "4.4.0", **changes}
        path = sandbox / root / "instances" / f"{name}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(fields), encoding)
        return path

    return write


@pytest.fixture
def finder(sandbox):
    return McpFinder(Places.of(sandbox, {}))


@pytest.fixture
def bridge(finder, sandbox):
    return finder.connect(sandbox / "Game", sandbox)


def click(bridge):
    return bridge.get(can.UiPointer).click(CENTRE, "left", 0)


def verdicts(finder):
    return [finding.verdict for finding in finder.findings() if finding.verdict != "nothing"]


@pytest.mark.parametrize(
    "root", [DEFAULT_ROOT, "Library/Application Support/UnityMCP", "local/UnityMCP", "xdg/UnityMCP", "first", "second"]
)
def test_every_state_root_is_read(sandbox, publish, root):
    environ = {"LOCALAPPDATA": str(sandbox / "local"), "XDG_DATA_HOME": str(sandbox / "xdg")}
    environ["UNITY_MCP_STATE_DIR"] = f"{sandbox / 'first'}{os.pathsep}{sandbox / 'second'}"
    publish(root=root, encoding="utf-8-sig")
    assert McpFinder(Places(sandbox, environ, sandbox)).others(set()) == {sandbox / "Game": os.getpid()}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"port": 0}, "port"),
        ({"pid": None}, "pid"),
        ({"token": ""}, "token"),
        ({"token": f"{TOKEN}\n"}, "token"),
        ({"projectPath": "Game/Assets"}, "projectPath"),
        ({"projectName": "x" * 70_000}, "64 KiB"),
        (None, "half written"),
    ],
)
def test_a_damaged_descriptor_is_skipped_kept_and_explained(finder, bridge, publish, server, damage, cause):
    path = publish(**damage or {})
    if not damage:
        path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(Unreachable):
        bridge.status()
    assert (finder.others(set()), verdicts(finder), path.exists(), server.requests) == ({}, ["unreadable"], True, [])
    assert cause in finder.findings()[0].detail and TOKEN not in str(finder.findings())


def test_a_dead_editors_port_is_not_tried(finder, bridge, publish, server):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        path = publish(pid=ended.pid)
    with pytest.raises(Unreachable):
        bridge.status()
    assert (finder.others(set()), verdicts(finder), path.exists(), server.requests) == ({}, ["stale"], True, [])


def test_another_projects_editor_is_never_called(sandbox, bridge, publish, server):
    publish(projectPath=f"{sandbox.as_posix()}/Other/Assets")
    with pytest.raises(Unreachable):
        click(bridge)
    assert server.requests == []


def test_of_duplicates_the_one_that_answers_is_used(bridge, publish):
    publish("a", token="b" * 64, protocolVersion="4.0.0")
    publish("b")
    publish("b", root="Library/Application Support/UnityMCP")
    assert (bridge.status().pid, bridge.version()) == (os.getpid(), "4.4.0")


def test_two_that_answer_are_an_error(bridge, publish, server):
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as twin:
        twin.requests, twin.replies = [], server.replies
        threading.Thread(target=twin.handle_request, daemon=True).start()
        publish("a")
        publish("b", port=twin.server_port)
        with pytest.raises(Refused, match="Several Editors"):
            bridge.status()


@pytest.mark.skipif(sys.platform == "win32", reason="WSL is Linux")
def test_a_windows_editor_is_found_from_wsl_by_its_answer(sandbox, publish):
    finder = McpFinder(Places.of(sandbox, {"UNITY_MCP_HOST": "localhost"}))
    publish("a", projectPath="D:/Work/./Game/Assets", pid=4_000_000)
    publish("b", projectPath="D:/Crashed/Assets", token="b" * 64)
    assert finder.others(set()) == {sandbox / "mnt/d/Work/Game": 0}
    assert any("at localhost:" in finding.detail for finding in finder.findings())


def test_a_rejected_token_is_a_reload_at_first_and_is_never_shown(finder, bridge, publish, monkeypatch):
    publish(token="b" * 64)
    with pytest.raises(Unreachable) as first:
        bridge.status()
    monkeypatch.setattr(transport, "TOKEN_PATIENCE", -1)
    with pytest.raises(Refused, match="rejecting") as later:
        bridge.status()
    assert "b" * 64 not in f"{first.value} {later.value} {finder.findings()}"


def test_no_proxy_and_no_kept_socket_is_used(bridge, publish, server, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("NO_PROXY", "")
    monkeypatch.setenv("no_proxy", "")
    transport._http.cache_clear()
    publish()
    bridge.status()
    bridge.status()
    (path, _, first_port), (_, _, second_port) = server.requests
    assert path == "/health"
    assert first_port != second_port


def test_connecting_does_not_load_httpx(sandbox):
    script = (
        "import pathlib, sys; from webpanel.bridges.places import Places;"
        "from webpanel.bridges.unity_mcp.finder import McpFinder; here = pathlib.Path(sys.argv[1]);"
        "McpFinder(Places.of(here, {})).connect(here, here).installed(); print('httpx' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, sandbox], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ((200, b""), OutcomeUnknown),
        ((400, b"<h1>Bad Request</h1>"), OutcomeUnknown),
        (error(409, "cancelled"), OutcomeUnknown),
        (error(500, "tool_failed"), Refused),
        (success({"clicked": False, "hit": "/Canvas/Locked", "stoppedAt": "enter"}), Refused),
        (success({"unexpected": 1}), BadReply),
    ],
)
def test_a_click_that_may_have_run_is_sent_once(bridge, publish, server, reply, kind):
    publish()
    server.replies["/tools/ui_click"] = reply
    with pytest.raises(kind):
        click(bridge)
    assert [path for path, *_ in server.requests].count("/tools/ui_click") == 1


@pytest.mark.parametrize(
    ("detail", "kind"),
    [
        (error(404, "job_not_found"), OutcomeUnknown),
        (error(401, "unauthorized"), OutcomeUnknown),
        (success({"status": "failed", "error": "No.", "errorCode": "tool_failed", "httpStatus": 500}), Refused),
        (success({"status": "failed", "errorCode": "server_stopped", "httpStatus": 409}), NeverRan),
        (success({"status": "cancelled"}), NeverRan),
    ],
)
def test_how_a_job_ends_says_whether_it_ran(bridge, publish, server, detail, kind):
    publish()
    server.replies["/tools/ui_click"] = success({"state": "running", "jobId": "j-1"}, 202)
    server.replies["/jobs/j-1/cancel"] = success({"status": "running", "outcome": "already_started"})
    server.replies["/jobs/j-1"] = detail
    with pytest.raises(kind):
        click(bridge)
    assert [path for path, *_ in server.requests].count("/tools/ui_click") == 1


def test_a_lost_answer_before_play_is_not_a_lost_play(bridge, publish, server):
    publish()
    server.replies |= {"/tools": catalog("play_mode_status"), "/tools/play_mode_status": (200, b"")}
    with pytest.raises(NeverRan):
        bridge.get(can.PlayControl).send("play")


def test_a_refusal_that_comes_after_play_is_reported_only_to_who_asked(bridge, publish, server):
    publish()
    server.replies |= {
        "/tools": catalog("play_mode_status", "compile_status", "play_mode_play"),
        "/tools/play_mode_status": success({"isPlaying": False, "refused": {"action": "play", "reason": "Errors."}}),
        "/tools/compile_status": success({"succeeded": None}),
        "/tools/play_mode_play": success({"deferred": True}),
    }
    control = bridge.get(can.PlayControl)
    assert control.report().warning is None
    control.send("play")
    assert control.report().warning == "Unity did not start playing. Errors."


def test_an_older_package_gets_no_newer_argument_or_tool(bridge, publish, server):
    publish()
    server.replies["/tools"] = catalog("console_read_logs")
    server.replies["/tools/console_read_logs"] = success({"logs": [], "total": 0, "hiddenByConsoleFilter": 3})
    assert bridge.get(can.Logs).newest(5).hidden == 3
    assert server.requests[-1][1] == {"type": "all", "limit": 5}
    with pytest.raises(Unsupported, match=r"4\.4"):
        bridge.get(can.UiPointer)


def test_a_progress_window_is_no_question_and_is_never_pressed(bridge, publish, server):
    publish()
    window = {"title": "Hold On (busy for 12s)", "message": "Importing", "buttons": ["Cancel"]}
    server.replies["/health"] = success({"mainThread": {"stalledMs": 12_000, "dialog": window}})
    status = bridge.status()
    assert (status.dialog, status.tool, status.stalled_seconds) == (None, window["title"], 12)
    with pytest.raises(Refused, match="no longer"):
        bridge.get(can.Dialogs).press(Dialog(window["title"], "Importing", ("Cancel",)), "Cancel")


@pytest.mark.parametrize(
    ("message", "stack"),
    [
        ("One\nNote: two (really)", ""),
        ("Hit\nagain", "Game.Player:Update () (at Assets/Player.cs:12)\n    (+1 frames via UnityEngine)"),
        ("NullReferenceException: no", "Game.Player.Jump (System.Int32 n) (at Assets/Player.cs:40)"),
        ("From a snippet", "    (+9 frames via UnityEngine, UnityMCP)"),
    ],
)
def test_the_stack_is_split_from_the_message(message, stack):
    assert console.line_of(console.McpLogRow("E", f"{message}\n{stack}\n")) == LogLine("error", message, stack)


@pytest.mark.parametrize(
    ("type", "value", "expected"),
    [
        ("Integer", 3, Property("It", "number", 3, "m_It", whole=True)),
        ("Enum", {"index": 1, "name": "Solid Color"}, Property("It", "text", "Solid Color", "m_It")),
        ("Enum", {"index": -1, "name": "Unknown"}, Property("It", "other", "Several flags, or a value with no name")),
        ("Vector2", {"x": "Infinity", "y": 0}, Property("It", "other", {"x": "Infinity", "y": 0})),
        ("ObjectReference", {"instanceId": 0, "name": None, "type": None}, Property("It", "reference", None)),
        ("Generic", {"fields": ["m_It.a"]}, Property("It", "other", {"fields": ["m_It.a"]})),
    ],
)
def test_only_what_can_be_written_back_is_editable(type, value, expected):
    assert inspector.property_of(inspector.Serialized("m_It", type, value)) == expected


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (success({"clicked": True, "hit": "/UI/Go/Text", "handler": "/UI/Go"}), Delivery("UI/Go")),
        (success({"clicked": False, "hit": "/UI/Skip", "stoppedAt": "down"}), Delivery("UI/Skip")),
        (error(409, "conflict", "No EventSystem is active."), Delivery(warning=pointer.NO_EVENT_SYSTEM)),
    ],
)
def test_a_click_says_what_took_it(bridge, publish, server, reply, expected):
    publish()
    server.replies["/tools/ui_click"] = reply
    assert click(bridge) == expected


def test_escaped_names_are_shown_as_they_are():
    assert pointer.plain_path(r"/Row[1]/Slot\[3]/On\/Off/a\\[0]") == "Row/Slot[3]/On/Off/a\\"


@pytest.mark.parametrize(
    ("code", "kind"), [("dialog_inspection_busy", Refused), ("dialog_action_pending", OutcomeUnknown)]
)
def test_a_503_keeps_the_servers_own_words(bridge, publish, server, code, kind):
    publish()
    server.replies |= {"/tools": catalog("press"), "/tools/press": error(503, code, "Look again.")}
    with pytest.raises(kind, match="Look again"):
        bridge.get(can.Toolbox).call("press", {}, 5)


def test_a_reply_is_capped(bridge, publish, server, monkeypatch):
    monkeypatch.setattr(transport, "MAX_REPLY_BYTES", 1 << 20)
    publish()
    server.replies["/health"] = success({"project": "x" * (1 << 20)})
    with pytest.raises(BadReply, match="1 MiB"):
        bridge.status()


@pytest.mark.parametrize("name", ["Label", "Another", None])
def test_a_write_reaches_the_object_and_the_component_that_were_shown(bridge, publish, server, name):
    types = ["Outline", "Shadow"]  # An Outline is a Shadow too.

    def listing(asked):
        if "component_type" in asked:
            return success({"component": f"UnityEngine.UI.{types[asked['component_index']]}"})
        found = {"gameObject": name, "components": [{"type": type, "index": 0} for type in types]}
        return success(found) if name else error(400, "not_found")

    publish()
    server.replies |= {
        "/tools": catalog("inspect_list", "inspect_write"),
        "/tools/inspect_list": listing,
        "/tools/inspect_write": success({"written": True}),
    }
    address = ObjectAddress("Label", "Label", 0, True, "-7")
    if name != "Label":
        with pytest.raises(NotFound):
            bridge.get(can.Editing).set_value(address, Component("Shadow", [], 0), "m_Enabled", False)
        return
    bridge.get(can.Editing).set_value(address, Component("Shadow", [], 0), "m_Enabled", False)
    written = {"component_type": "Shadow", "component_index": 1, "property_path": "m_Enabled", "value": False}
    assert server.requests[-1][1] == {"instance_id": "-7"} | written


def test_an_untitled_scene_is_not_saved_into_a_dialog(bridge, publish, server):
    publish()
    server.replies |= {
        "/tools": catalog("test_run", "test_results", "scene_list", "scene_save"),
        "/tools/test_results": success({"status": "idle"}),
        "/tools/scene_list": success({"open": [{"name": "", "path": "", "isDirty": True}]}),
    }
    with pytest.raises(Refused, match="untitled"):
        bridge.get(verifying.TestRunner).test_run(verifying.TestPlan(unsaved="save")).start(5)
    assert server.requests[-1][0] == "/tools/scene_list"


def test_a_picture_larger_than_any_texture_is_a_bad_reply(bridge, publish, server):
    publish()
    server.replies["/tools"] = catalog("capture_screenshot")
    server.replies["/tools/capture_screenshot"] = success({"image": "iVBORw==", "width": 10**400, "height": 1})
    with pytest.raises(BadReply, match="width"):
        bridge.get(can.Camera).capture(1)
