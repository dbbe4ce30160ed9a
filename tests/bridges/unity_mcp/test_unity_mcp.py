"""The UnityMCP adapter against the simulated Editor, alone and inside the panel."""

import json
import threading
from pathlib import Path

import pytest

from tests.support.mcp_agent import McpAgent
from tests.support.waiting import eventually
from webpanel.bridges import capabilities as can
from webpanel.bridges.errors import NeverRan, NoAnswer, OutcomeUnknown, Stalled
from webpanel.bridges.model import Delivery, Dialog, Geometry, ObjectAddress, Spot
from webpanel.bridges.places import Places
from webpanel.bridges.unity_mcp import client, console, picture, play, wire
from webpanel.bridges.unity_mcp.finder import McpFinder
from webpanel.core.errors import BadInput, NotFound, Refused, Unsupported

MCP = "unity-mcp"


@pytest.fixture
def unity(open_unity):
    return open_unity(bridges=[MCP])


@pytest.fixture
def bridge(sandbox, unity):
    return McpFinder(Places.of(sandbox, {})).connect(unity.project, sandbox)


@pytest.fixture
def restart_button(bridge):
    survey = bridge.get(can.Targets).survey(colliders=False)
    point = next(target.point for target in survey.targets if target.name == "RestartButton")
    return Spot(point.x, point.y, survey.geometry)


@pytest.fixture
def quick_jobs(unity):
    unity.tell(MCP, "sync_wait", seconds=0.25)


def outcomes(unity, tool):
    return [call["outcome"] for call in unity.calls(tool)]


def reloaded(unity):
    unity.reload(0.05)
    eventually(lambda: not unity.state()["reloading"])


def test_the_panel_finds_the_editor_and_follows_a_new_port_and_token(panel, unity):
    eventually(lambda: [found["path"] for found in panel.editors()] == [str(unity.project)])
    editor, descriptor = panel.add(unity.project), Path(unity.tell(MCP, "descriptor"))
    assert editor.reaches("ready")["playing"]
    before = json.loads(descriptor.read_text("utf-8"))
    unity.tell(MCP, "move")
    unity.reload(1.5)
    editor.reaches("reloading")
    editor.reaches("ready")
    assert editor.post("pause")["paused"]
    after = json.loads(descriptor.read_text("utf-8"))
    assert before["port"] != after["port"] and before["token"] != after["token"]
    shown = [panel.http.get(path).text for path in ("/", editor.path, "/api/editors", f"/api{editor.path}/logs")]
    assert not any(after["token"] in text for text in shown)


def test_watching_disturbs_nothing_that_the_agent_shares(editor, unity):
    editor.reaches("ready")
    with editor.viewer(640, 360) as viewer:
        for _ in range(5):
            viewer.frame()
    used = {call["method"] for call in unity.calls()}
    assert used.isdisjoint({"console_clear", "scene_browse_hierarchy", "play_mode_play", "test_run"})
    captures = [call["params"] for call in unity.calls("capture_screenshot")]
    assert all(params.keys() == {"view", "max_size"} and params["view"] == "game" for params in captures)
    assert min(params["max_size"] for params in captures) <= 642


def test_a_reload_that_nobody_saw_costs_no_call(bridge, unity):
    bridge.status()
    unity.tell(MCP, "move")
    reloaded(unity)
    bridge.get(can.PlayControl).send("pause")
    assert outcomes(unity, "play_mode_pause") == ["ok"]


def test_status_needs_no_main_thread(bridge, unity):
    unity.block()
    status = bridge.status()
    assert (status.partial, status.pid, status.tool) == (True, unity.pid, None)
    unity.hold_slot("build_player", 0.1)
    assert bridge.status().tool == "a job"


def test_a_slow_call_is_followed_past_the_servers_wait_and_sent_once(bridge, unity):
    unity.configure(capture_cost=3.3, view_size=(320, 180))
    assert bridge.get(can.Camera).capture(1).width == 320
    assert outcomes(unity, "capture_screenshot") == ["ok"]


def test_reads_do_not_pile_up_in_a_blocked_editor(bridge, unity, quick_jobs):
    calls = client.McpClient(bridge._client.transport)
    unity.block(already=2)
    with pytest.raises(NoAnswer):
        calls.read("play_mode_status", {}, dict, patience=0.3)
    with pytest.raises(Stalled):
        calls.read("console_get_count", {}, dict)
    assert bridge.status().stalled_seconds >= 2
    assert (outcomes(unity, "play_mode_status"), outcomes(unity, "console_get_count")) == (["running"], [])
    unity.unblock()
    eventually(lambda: outcomes(unity, "play_mode_status") == ["ok"])
    assert calls.read("play_mode_status", {}, dict)["isPlaying"]


def test_queued_input_and_stale_captures_are_withdrawn(bridge, unity, quick_jobs, restart_button, monkeypatch):
    monkeypatch.setattr(picture, "STALE_SECONDS", 0.3)
    unity.block()
    for call in (
        lambda: bridge.get(can.UiPointer).click(restart_button, "left", 0),
        lambda: bridge.get(can.PlayControl).send("pause"),
        lambda: bridge.get(can.Camera).capture(1),
    ):
        with pytest.raises(NeverRan):
            call()
    # The server still counts them as queued, which is no sign of another client.
    assert (McpAgent(unity).get("/health")["queueDepth"], bridge.status().tool) == (3, None)
    unity.unblock()
    assert not bridge.get(can.PlayControl).report().paused
    assert (unity.state()["clicks"], outcomes(unity, "capture_screenshot")) == ([], ["error"])


def test_a_job_that_a_reload_swallows_is_unknown(bridge, unity, quick_jobs):
    unity.configure(capture_cost=30)

    def reload_once_it_is_a_job():
        eventually(lambda: bridge.status().tool == "a job")
        unity.reload(0.05)

    reloading = threading.Thread(target=reload_once_it_is_a_job)
    reloading.start()
    with pytest.raises(OutcomeUnknown):
        bridge.get(can.Toolbox).call("capture_screenshot", {"max_size": 64}, 20)
    reloading.join()
    assert len(unity.calls("capture_screenshot")) == 1


def test_an_empty_reply_is_unknown_and_not_resent(bridge, unity, restart_button):
    unity.tell(MCP, "empty_reply", tool="ui_click")
    with pytest.raises(OutcomeUnknown):
        bridge.get(can.UiPointer).click(restart_button, "left", 0)
    assert len(unity.state()["clicks"]) == 1


def test_a_dialog_is_shown_and_pressed_while_the_main_thread_waits(bridge, unity):
    unity.tell(MCP, "dialog", title="Save?", message="The scene has changed.", buttons=["Save", "Cancel"])
    dialog = bridge.status().dialog
    assert dialog == Dialog("Save?", "The scene has changed.", ("Save", "Cancel"))
    bridge.get(can.Dialogs).press(dialog, "Cancel")
    assert unity.tell(MCP, "pressed") == ["Cancel"]


def test_play_does_not_release_the_agents_pause(bridge, unity):
    unity.set_paused(True)
    bridge.get(can.PlayControl).send("play")
    assert unity.state()["paused"]


def test_play_is_refused_with_the_compile_errors(editor, unity):
    unity.set_playing(False)
    unity.configure(compile_errors=[{"Message": "; expected", "File": "Assets/Player.cs", "Line": 7}])
    editor.reaches("ready")
    refusal = editor.refused("POST", "play")
    assert refusal["code"] == "compile-errors" and "Assets/Player.cs" in refusal["message"]


def test_a_game_that_stands_still_is_reported_and_can_be_clicked(bridge, unity, restart_button, monkeypatch):
    monkeypatch.setattr(play, "FROZEN_SECONDS", 0.1)
    control = bridge.get(can.PlayControl)
    unity.configure(focused=False, run_in_background=False)
    assert "Run In Background" in eventually(lambda: control.report().warning)
    assert bridge.get(can.UiPointer).click(restart_button, "left", 0).hit == "Canvas/RestartButton"
    unity.set_paused(True)
    assert control.report().warning is None


def test_clicks_land_on_the_pixel_or_say_why_not(bridge, unity):
    pointer, sky = bridge.get(can.UiPointer), Spot(0.5, 0.25, Geometry(1920, 1080))
    assert pointer.click(sky, "left", 0).hit is None
    for button, seconds in (("right", 0), ("left", 1)):
        with pytest.raises(Unsupported):
            pointer.click(sky, button, seconds)
    assert [(click["x"], click["y"]) for click in unity.state()["clicks"]] == [(960, 270)]
    unity.set_playing(False)
    with pytest.raises(Refused, match="stopped"):
        pointer.click(sky, "left", 0)


def test_a_slider_takes_a_press_although_it_is_not_clicked(bridge, unity):
    pointer, screen = bridge.get(can.UiPointer), Geometry(1920, 1080)
    assert pointer.click(Spot(480 / 1920, 992 / 1080, screen), "left", 0) == Delivery("Canvas/GateSlider")
    assert unity.state()["slider"] > 0.9
    assert "does nothing" in pointer.click(Spot(224 / 1920, 96 / 1080, screen), "left", 0).warning


@pytest.mark.parametrize(("size", "check_every"), [((800, 600), 1000), ((1280, 720), 0)])
def test_a_new_game_size_is_noticed(bridge, unity, monkeypatch, size, check_every):
    monkeypatch.setattr(picture, "SIZE_CHECK_SECONDS", check_every)
    camera = bridge.get(can.Camera)
    camera.capture(0.25)
    small = camera.capture(0.25)
    assert (small.width, small.geometry) == (480, Geometry(1920, 1080))
    unity.configure(view_size=size)
    assert camera.capture(0.25).geometry == Geometry(*size)


def test_only_the_scene_view_is_offered_as_a_window(bridge):
    windows = bridge.get(can.WindowCamera)
    assert windows.capture_windows("Scene", "exact")[0].startswith(b"\x89PNG")
    with pytest.raises(Unsupported, match="browser is in front"):
        windows.capture_windows("Inspector", "exact")
    assert "overlay UI" in bridge.caveats["picture"]


def test_the_console_is_walked_only_when_it_may_have_changed(bridge, unity, monkeypatch):
    monkeypatch.setattr(console, "RECHECK_SECONDS", 1000)
    unity.set_paused(True)
    logs = bridge.get(can.Logs)
    assert logs.newest(16) == logs.newest(16)
    assert len(unity.calls("console_read_logs")) == 1
    unity.log("[McpHttpServer] GET /health")
    unity.log("Ouch", "Error", "Player:Hurt () (at Assets/Player.cs:7)")
    unity.tell(MCP, "hide", count=4)
    page = logs.newest(2)
    assert [(line.level, line.noise) for line in page.lines] == [("log", True), ("error", False)]
    assert (page.lines[1].message, page.lines[1].stack) == ("Ouch", "Player:Hurt () (at Assets/Player.cs:7)")
    assert page.hidden == 4


def test_a_console_that_regrew_to_the_same_counts_is_read_again(bridge, unity, monkeypatch):
    monkeypatch.setattr(console, "RECHECK_SECONDS", 0.2)
    unity.set_paused(True)
    for message in ("before", "after"):
        unity.clear_console()
        unity.log(message)
        eventually(lambda wanted=message: [line.message for line in bridge.get(can.Logs).newest(5).lines] == [wanted])


def test_a_console_that_logs_every_request_is_tailed_exactly_and_explained(editor, unity):
    editor.reaches("ready")
    unity.tell(MCP, "detailed_logs", enabled=True)
    for number in range(3):
        unity.log(f"line {number}")
        eventually(lambda last=f"line {number}": last in editor.messages())
    assert editor.messages(q="line ") == ["line 0", "line 1", "line 2"]
    assert (editor.messages(q="McpHttpServer"), editor.markers()) == ([], [])

    def is_explained():
        editor.messages()
        return console.FEEDS_ITSELF in editor.get()["notices"]

    eventually(is_explained)
    unity.tell(MCP, "detailed_logs", enabled=False)
    eventually(lambda: not is_explained())


def test_clearing_unitys_console_is_sent_once_and_loses_no_line(editor, unity):
    editor.reaches("ready")
    unity.log("before")
    editor.post("clear-console")
    assert McpAgent(unity).call("console_get_count")["totalCount"] == 0
    unity.log("after")
    eventually(lambda: editor.messages()[-1] == "after")
    assert "before" in editor.messages() and any("cleared" in marker for marker in editor.markers())
    assert outcomes(unity, "console_clear") == ["ok"]


def test_an_editor_that_cannot_be_woken_works_and_hands_off_lets_it_sleep(editor, unity):
    unity.configure(tick=0.1, focused=False)
    assert McpAgent(unity).get("/health")["loopWaker"] == "unavailable"
    editor.reaches("ready")
    with editor.viewer(320, 180) as viewer:
        for _ in range(3):
            viewer.frame()
            assert editor.get()["state"] != "busy"
        assert editor.input("click", **editor.target("RestartButton")["point"])["hit"] == "Canvas/RestartButton"
        editor.post("pace", pace="hands-off")
        # Only a call for the main thread wakes the Editor, and status is not one.
        eventually(lambda: [call["method"] for call in unity.calls()[-4:]] == ["GET /health"] * 4)


def test_snippets_never_vary(bridge, unity):
    for x in (0.2, 0.5, 0.8):
        geometry = bridge.get(can.Targets).survey(colliders=x > 0.3).geometry
        bridge.get(can.Raycast).cast(Spot(x, 0.6, geometry))
        assert bridge.get(can.Platform).platform()
    assert len({call["params"]["code"] for call in unity.calls("execute_code")}) == 2


def test_twins_are_told_apart_and_values_are_written_back(bridge):
    def walk(nodes):
        return [found for node in nodes for found in (node, *walk(node.children))]

    nodes = walk(root for scene in bridge.get(can.Hierarchy).scenes() for root in scene.roots)
    _, twin = (node for node in nodes if node.path == "Level/Tree")
    address, inspector = ObjectAddress(twin.name, twin.path, 1, False, twin.ref), bridge.get(can.Inspector)
    transform = inspector.components(address)[0]
    position = next(found for found in transform.properties if found.name.endswith("Position"))
    bridge.get(can.Editing).set_value(address, transform, position.key, {"x": 1, "y": 2, "z": 3})
    assert {"x": 1, "y": 2, "z": 3} in [found.value for found in inspector.components(address)[0].properties]
    with pytest.raises(NotFound):
        inspector.components(ObjectAddress("Gone", "Gone", 0, True, "1"))


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("console_clear", {"dry_run": True}),
        ("console_read_logs", {"limt": 1}),
        ("console_read_logs", {"limit": True}),
        ("inspect_read", {}),
    ],
)
def test_wrong_arguments_and_false_dry_runs_are_not_sent(bridge, unity, name, arguments):
    with pytest.raises(BadInput):
        bridge.get(can.Toolbox).call(name, arguments, 5)
    assert unity.calls(name) == []


def test_a_tools_reply_keeps_its_paging_and_its_failure(bridge, unity):
    toolbox = bridge.get(can.Toolbox)
    unity.log("line", count=3)
    page = toolbox.call("console_read_logs", {"limit": 1}, 5)
    assert (page["truncated"], page["next"]["offset"]) == (True, 1)
    assert toolbox.call("editor_dialog_press", {"button": "OK", "dry_run": True}, 5)["would_execute"]
    with pytest.raises(Refused) as unconfirmed:
        toolbox.call("editor_dialog_press", {"button": "OK"}, 5)
    assert wire.code_of(unconfirmed.value) == "confirmation_required"
    with pytest.raises(Refused, match="failed"):
        toolbox.call("menu_execute", {"menu_item": "No/Such Item"}, 5)


def test_what_cannot_reach_the_game_is_refused_with_its_reason(editor):
    editor.reaches("ready")
    assert "Editor windows" in editor.refused("POST", "input", kind="key", code="KeyW")["message"]
