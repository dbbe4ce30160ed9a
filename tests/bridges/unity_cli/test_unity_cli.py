"""The unity-cli adapter against the simulated Editor: discovery, and the traps of a queue shared with an agent."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import pytest

from tests.support.cli_agent import CliAgent
from tests.support.panel import Panel
from tests.support.scripts import LEVEL_TESTS, QUICK, edit
from tests.support.waiting import eventually
from webpanel.bridges import capabilities as can
from webpanel.bridges import verifying
from webpanel.bridges.errors import BadReply, Busy, NoAnswer, OutcomeUnknown, Unreachable
from webpanel.bridges.model import Geometry, ObjectAddress, Spot
from webpanel.bridges.places import Places
from webpanel.bridges.unity_cli.finder import CliFinder
from webpanel.bridges.verifying import Lost, Pending
from webpanel.core.errors import BadInput, NotFound, Refused, Unsupported

GAME = Geometry(1920, 1080)
NO_PROCESS = 2**31 - 2


@pytest.fixture
def unity(open_unity):
    return open_unity(bridges=["unity-cli"])


@pytest.fixture
def bridge(sandbox, unity):
    return connect(sandbox, unity.project)


@pytest.fixture
def agent(unity):
    with CliAgent(unity) as client:
        yield client


def finder_in(sandbox, **environ):
    return CliFinder(Places.of(sandbox, environ))


def connect(sandbox, project, **environ):
    return finder_in(sandbox, **environ).connect(project, sandbox / "scratch")


def port_of(unity):
    return unity.tell("unity-cli", "endpoint")["port"]


def seen(unity):
    return unity.tell("unity-cli", "seen")


def methods(unity):
    return [call["method"] for call in unity.calls() if not call["agent"]]


def reload(unity):
    unity.reload(0.05)
    eventually(lambda: not unity.state()["reloading"])


def write_lockfile(folder, name, project, port, encoding="utf-8", **fields):
    folder.mkdir(parents=True, exist_ok=True)
    known = {"pid": os.getpid(), "projectPath": str(project), "host": "127.0.0.1", "port": port}
    (folder / name).write_text(json.dumps({**known, "heartbeatAt": time.time(), **fields}), encoding)


def spot_on(bridge, name):
    target = next(target for target in bridge.get(can.Targets).survey(colliders=True).targets if target.name == name)
    return Spot(target.point.x, target.point.y, GAME)


def test_lockfiles_that_are_stale_broken_or_doubled(sandbox, unity):
    folder, port, long_ago = sandbox / "elsewhere", port_of(unity), time.time() - 500
    write_lockfile(folder, "bom.json", sandbox / "Bom", port, "utf-8-sig", authToken="secret")
    write_lockfile(folder, "dead.json", sandbox / "Dead", port, pid=NO_PROCESS)
    write_lockfile(folder, "doubled.json", sandbox / "Bom", port, pid=unity.pid, heartbeatAt=time.time() - 60)
    (folder / "half.json").write_text('{"pid": 12, "proj')
    write_lockfile(folder, "quiet.json", sandbox / "Quiet", port, heartbeatAt=long_ago)
    write_lockfile(folder, "stuck.json", sandbox / "Stuck", port, heartbeatAt=long_ago, state="reloading")
    write_lockfile(folder, "draft.json.1f.tmp", sandbox / "Draft", port)
    finder = finder_in(sandbox, UNITY_CLI_EDITORS_DIR=str(folder))

    assert finder.others(set()) == {sandbox / "Bom": os.getpid(), sandbox / "Stuck": os.getpid()}
    findings = finder.findings()
    assert [finding.verdict for finding in findings] == ["live", "stale", "stale", "unreadable", "stale", "live"]
    assert "secret" not in str(findings)
    for name in ("Dead", "Quiet", "Stuck", "Unknown"):
        with pytest.raises(Unreachable):
            finder.connect(sandbox / name, sandbox).status()
    assert seen(unity)["accepted"] == 0


def test_a_lockfile_that_is_being_replaced_is_not_a_lost_editor(sandbox, monkeypatch):
    def refuse(*_):
        raise PermissionError

    path = sandbox / ".unity-cli/editors/1.json"
    write_lockfile(path.parent, path.name, sandbox / "Mine", 1)
    finder, expected = finder_in(sandbox), {sandbox / "Mine": os.getpid()}
    assert finder.others(set()) == expected
    away = path.rename(path.with_suffix(".tmp"))
    monkeypatch.setattr(time, "sleep", lambda _: away.rename(path))
    assert finder.others(set()) == expected
    monkeypatch.setattr(Path, "read_text", None)
    assert finder.others(set()) == expected, "it is opened only when it has changed"
    monkeypatch.setattr(Path, "read_text", refuse)
    os.utime(path, (0, 0))
    assert finder.others(set()) == expected


def test_a_legacy_bridge_is_reached_only_through_its_port_variable(sandbox, open_unity):
    unity = open_unity(bridges=["unity-cli"], old_package=True)
    assert finder_in(sandbox).others(set()) == {}
    with Panel(sandbox, env={"UNITY_CLI_PORT": str(port_of(unity))}) as panel:
        assert [found["path"] for found in eventually(panel.editors)] == [str(unity.project)]
        editor = panel.add(unity.project)
        editor.reaches("ready")
        assert editor.post("pause")["paused"]
        reload(unity)
        unity.log("after the reload")
        eventually(lambda: "after the reload" in editor.messages())
        assert not any("unity-cli-bridge" in message for message in editor.messages())


@pytest.mark.parametrize("old_package", [False, True])
def test_a_port_that_changed_hands_gets_nothing_that_acts(sandbox, open_unity, old_package):
    other, mine = open_unity(bridges=["unity-cli"], old_package=old_package), sandbox / "Mine"
    write_lockfile(sandbox / ".unity-cli/editors", "mine.json", mine, port_of(other), authToken="from before")
    bridge = connect(sandbox, mine)
    for _ in range(3):
        with pytest.raises(Unreachable):
            bridge.status()
        with pytest.raises(Unreachable):
            bridge.get(can.PlayControl).send("stop")
    assert "stop_game" not in methods(other)
    assert seen(other)["accepted"] == 2
    assert bool(bridge.notice()) != old_package


def test_two_connections_last_until_a_reload_brings_a_new_token_and_port(bridge, unity):
    play, before = bridge.get(can.PlayControl), unity.tell("unity-cli", "endpoint")
    for _ in range(5):
        assert bridge.status().partial and play.report().playing
    assert seen(unity)["accepted"] == 2
    unity.tell("unity-cli", "move")
    reload(unity)
    assert all(value != before[name] for name, value in unity.tell("unity-cli", "endpoint").items())
    play.send("stop")
    assert bridge.status().pid == unity.pid
    assert methods(unity).count("stop_game") == 1


def test_a_command_caught_by_a_reload_has_an_unknown_outcome(bridge, unity):
    play = bridge.get(can.PlayControl)
    play.report()
    unity.hold_slot("refresh_assets", 30)
    with ThreadPoolExecutor() as pool:
        sent = pool.submit(bridge.get(can.Toolbox).call, "stop_game", {}, 30)
        eventually(lambda: unity.calls("stop_game"))
        unity.reload(30)
        assert isinstance(sent.exception(), OutcomeUnknown)
    with pytest.raises(Unreachable, match="reloading"):
        bridge.status()


def test_a_timeout_withdraws_the_command_while_the_probe_still_answers(bridge, unity):
    play = bridge.get(can.PlayControl)
    play.report()
    unity.block()
    with pytest.raises(NoAnswer):
        play.send("stop")
    assert bridge.status().partial
    eventually(lambda: seen(unity)["connections"] == 1)
    unity.unblock()
    assert play.report().playing


def test_a_player_build_shows_until_it_ends(bridge, unity):
    unity.tell("unity-cli", "build", seconds=60)
    with pytest.raises(Busy):
        bridge.get(can.PlayControl).report()
    assert [bridge.status().tool for _ in range(2)] == ["a player build"] * 2
    unity.tell("unity-cli", "build", seconds=0)
    assert bridge.status().tool is None


def test_pause_toggles_only_when_needed_and_play_checks_the_compiler(bridge, unity):
    play = bridge.get(can.PlayControl)
    for command in ("pause", "pause", "resume", "resume"):
        play.send(command)
        assert play.report().paused == unity.state()["paused"] == (command == "pause")
    assert methods(unity).count("pause_game") == 2
    assert methods(unity).count("get_editor_state") < 4
    unity.set_playing(False)
    unity.configure(compile_errors=[{"Message": "; expected", "File": "Assets/A.cs", "Line": 3}])
    with pytest.raises(Refused, match="; expected") as refusal:
        play.send("play")
    assert refusal.value.code == "compile-errors"
    assert "play_game" not in methods(unity)


def test_a_watched_editor_is_a_good_guest(unity, editor, agent):
    unity.configure(focused=False)
    with editor.viewer(320, 180) as viewer:
        viewer.frame()
        assert agent.call("ping")["message"] == "pong"
        unity.log("", count=3)
        unity.log("from the game")
        eventually(lambda: "from the game" in editor.messages())
    assert editor.messages().count("from the game") == 1
    assert not {"get_hierarchy", "get_test_status", "clear_console"} & set(methods(unity))
    # One look at the Game tab, if there was time for it.
    assert [call["params"]["code"].split()[2] for call in unity.calls("eval_csharp")] in ([], ["tab"])
    queued = [call for call in unity.calls() if not call["agent"] and call["method"] != "get_build_status"]
    assert all(earlier["end"] <= later["start"] for earlier, later in pairwise(queued))


@pytest.mark.parametrize("old_package", [False, True])
def test_captures_leave_only_the_agents_files(sandbox, open_unity, old_package):
    unity = open_unity(bridges=["unity-cli"], old_package=old_package)
    bridge = connect(sandbox, unity.project, UNITY_CLI_PORT=str(port_of(unity)))
    with CliAgent(unity) as agent:
        theirs = Path(agent.call("capture_screenshot", includeUI=False, width=64, height=36)["path"])
    content = theirs.read_bytes()
    assert [bridge.get(can.Camera).capture(0.1).geometry for _ in range(2)] == [GAME] * 2
    assert {path: path.read_bytes() for path in theirs.parent.iterdir()} == {theirs: content}
    assert (bridge.shows_game(theirs.name), bridge.shows_game("notes.png")) == (True, None)


def test_captures_follow_the_games_size_and_never_need_or_take_the_focus(bridge, unity):
    camera = bridge.get(can.Camera)
    unity.configure(focused=False, view_size=[640, 360])
    unity.set_paused(True)
    assert [camera.capture(0.5).width for _ in range(2)] == [640, 320]
    unity.configure(view_size=[400, 400])
    bridge.get(can.Targets).survey(colliders=False)
    assert camera.capture(0.5).geometry == Geometry(400, 400)
    with pytest.raises(Refused, match="paused"):
        bridge.get(can.Toolbox).call("capture_screenshot", {}, 5)
    unity.set_playing(False)
    with pytest.raises(Refused, match="Play Mode"):
        camera.capture(0.5)
    assert methods(unity).count("capture_screenshot") == 3


def test_another_clients_key_is_neither_pressed_nor_released(bridge, unity, agent):
    keyboard = bridge.get(can.Keyboard)
    keyboard.key("KeyA", "down")
    reload(unity)
    agent.call("input_keyboard", action="press", key="A")
    keyboard.key("KeyA", "up")
    for action in ("down", "press"):
        with pytest.raises(Refused, match="Another client"):
            keyboard.key("KeyA", action)
    keyboard.key("Digit1", "down")
    assert unity.state()["held_keys"] == ["A", "Digit1"]
    keyboard.key("Digit1", "up")
    assert unity.state()["held_keys"] == ["A"]


def test_a_key_whose_press_was_garbled_is_still_released(bridge, unity):
    keyboard = bridge.get(can.Keyboard)
    unity.garble_reply("input_keyboard")
    with pytest.raises(BadReply):
        keyboard.key("KeyA", "down")
    keyboard.key("KeyA", "up")
    assert unity.state()["held_keys"] == []


def test_a_game_that_stands_still_in_the_background_is_named_as_the_cause(bridge, unity, monkeypatch):
    monkeypatch.setattr("webpanel.bridges.unity_cli.keyboard.LONGEST_TAP", 0)
    keyboard, camera = bridge.get(can.Keyboard), bridge.get(can.Camera)
    unity.configure(focused=False, run_in_background=False, view_size=[160, 90])
    keyboard.key("Space", "press")
    assert camera.capture(1).png == camera.capture(1).png
    with pytest.raises(Refused, match="Run In Background"):
        keyboard.key("Space", "press")
    assert "Run In Background" in bridge.caveats["input"]
    unity.configure(run_in_background=True)
    eventually(lambda: not unity.state()["held_keys"])


def test_a_capture_whose_reply_is_lost_leaves_no_file(bridge, unity, agent):
    unity.configure(view_size=[160, 90])
    camera = bridge.get(can.Camera)
    theirs = Path(agent.call("capture_screenshot", includeUI=False)["path"])
    os.utime(theirs, (0, 0))
    for fault, failure in ((unity.garble_reply, BadReply), (unity.drop_reply, OutcomeUnknown)):
        fault("capture_screenshot")
        with pytest.raises(failure):
            camera.capture(0.5)
        assert list(theirs.parent.iterdir()) == [theirs]
        camera.capture(0.5)


def test_clicks_and_drags_count_from_the_bottom_and_use_one_snippet(bridge, unity):
    ui, drag = bridge.get(can.UiPointer), bridge.get(can.Dragging)
    assert ui.click(spot_on(bridge, "Crate"), "left", 0).hit is None
    assert ui.click(spot_on(bridge, "RestartButton"), "left", 0).hit == "Canvas/RestartButton"
    assert len({call["params"]["code"] for call in unity.calls("eval_csharp")}) == 1
    bridge.get(can.Mouse).click(Spot(0.25, 0.25, GAME), "left", 0)
    assert seen(unity)["position"] == [480, 810]
    eventually(lambda: not seen(unity)["buttons"])
    drag.drag("start", Spot(0.5, 0.5, GAME))
    assert seen(unity)["buttons"] == ["left"]
    drag.drag("end", Spot(0.5, 0.75, GAME))
    assert (seen(unity)["buttons"], seen(unity)["position"]) == ([], [960, 270])


def test_what_is_missing_or_used_up_is_explained(bridge, unity):
    unity.tell("unity-cli", "spend_snippets")
    with pytest.raises(Refused, match="reloads its scripts"):
        bridge.get(can.Targets).survey(colliders=True)
    unity.configure(input_system=False)
    unity.tell("unity-cli", "recorder", installed=False)
    with pytest.raises(Unsupported, match="Input System"):
        bridge.get(can.Keyboard).key("KeyA", "press")
    with pytest.raises(Unsupported, match=r"com\.unity\.recorder"):
        bridge.get(can.Recorder).status()
    for capability in (can.Mouse, can.Recorder, can.WindowCamera):
        with pytest.raises(Unsupported):
            bridge.get(capability)


def test_a_video_needs_play_mode_and_keeps_the_game_views_shape(bridge, unity, sandbox):
    recorder = bridge.get(can.Recorder)
    unity.configure(view_size=[91, 160])
    bridge.get(can.Camera).capture(1)
    assert recorder.start(sandbox / "unused.mp4", 5, "low", 10).active
    assert unity.calls("capture_video_start")[0]["params"].items() >= {"width": 90, "height": 160}.items()
    recorder.stop()
    unity.set_playing(False)
    with pytest.raises(Refused, match="Play mode"):
        recorder.start(sandbox / "unused.mp4", 5, "low", 10)
    assert not recorder.status().active


def test_only_an_edit_outside_play_mode_has_side_effects_and_it_is_not_saved(bridge, unity):
    crate = ObjectAddress("Crate", "Level/Crate", 0, plain=True)

    def make_trigger():
        [collider] = [each for each in bridge.get(can.Inspector).components(crate) if each.type == "BoxCollider"]
        assert [each.key for each in collider.properties] == ["isTrigger", "size", "center"]
        bridge.get(can.Editing).set_value(crate, collider, "isTrigger", True)

    make_trigger()
    unity.set_playing(False)
    bridge.get(can.Inspector).components(crate)
    tests = bridge.get(verifying.TestRunner).test_run(verifying.TestPlan())
    tests.start(5)
    eventually(lambda: isinstance(tests.poll(), verifying.TestRun))
    make_trigger()
    with pytest.raises(Refused, match="unsaved"):
        bridge.get(verifying.TestRunner).test_run(verifying.TestPlan()).start(5)
    assert not {"save_scene", "refresh_assets"} & set(methods(unity))


def test_a_run_is_followed_on_disk_and_its_failures_are_not_its_suites(bridge, unity, agent, monkeypatch):
    monkeypatch.setattr("webpanel.bridges.unity_cli.verifying.QUIET_SECONDS", 600)
    unity.set_playing(False)
    unity.configure(**QUICK)
    edit(unity, "Assert.Ignore", "Assert.Fail", LEVEL_TESTS)
    agent.call("refresh_assets")
    eventually(lambda: unity.tell("unity-cli", "endpoint")["token"] != agent.token and not unity.state()["reloading"])
    tests = bridge.get(verifying.TestRunner).test_run(verifying.TestPlan())
    tests.start(5)
    run = eventually(lambda: isinstance(found := tests.poll(), verifying.TestRun) and found)
    assert run.failed == sum(case.outcome == "failed" for case in run.cases) > 0

    unity.configure(test_seconds=600)
    tests, polls = bridge.get(verifying.TestRunner).test_run(verifying.TestPlan()), len(unity.calls("get_test_status"))
    tests.start(5)
    assert tests.poll() == Pending()
    agent.call("run_tests")
    with pytest.raises(Lost):
        tests.poll()
    assert len(unity.calls("get_test_status")) == polls


def test_a_large_reply_that_comes_too_late_does_not_block_the_agent(bridge, unity, agent):
    unity.log("x" * 100_000, count=100)
    bridge.get(can.PlayControl).report()
    unity.delay_reply("read_console", 0.5)
    with pytest.raises(NoAnswer):
        bridge.get(can.Toolbox).call("read_console", {}, 1e-3)
    assert agent.call("ping")["message"] == "pong"


def test_twins_and_missing_objects_are_refused(bridge, unity):
    inspector, twin = bridge.get(can.Inspector), ObjectAddress("Tree", "Level/Tree", 1, plain=False)
    transform = inspector.components(ObjectAddress("Player", "Player", 0, plain=True))[0]
    with pytest.raises(Refused, match="cannot reach"):
        inspector.components(twin)
    with pytest.raises(Refused, match="cannot reach"):
        bridge.get(can.Editing).set_value(twin, transform, "localScale", {"x": 2, "y": 2, "z": 2})
    with pytest.raises(NotFound, match="Gone"):
        inspector.components(ObjectAddress("Gone", "Gone", 0, plain=True))
    assert "modify_component" not in methods(unity)


def test_tools_are_checked_before_they_are_sent(bridge, unity):
    toolbox = bridge.get(can.Toolbox)
    assert {"add_score", "read_console"} <= {tool.name for tool in toolbox.catalog()}
    for arguments in ({"action": "move", "X": 3}, {"action": "mvoe"}, {"action": "move", "x": "3"}, {}):
        with pytest.raises(BadInput):
            toolbox.call("input_mouse", arguments, 5)
    with pytest.raises(NotFound):
        toolbox.call("quit_editor", {}, 5)
    assert not {"input_mouse", "quit_editor"} & set(methods(unity))
    assert toolbox.call("add_score", {"points": 2}, 5) == {"score": unity.state()["score"]}
