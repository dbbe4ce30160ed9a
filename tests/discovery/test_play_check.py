import re
import signal
import sys

import pytest

from tests.support.waiting import eventually

ORDINARY = {"tick": 0.1, "focused": False, "game_tab": "hidden", "view_size": (640, 360)}
QUICK = ("doctor", "--play", "--seconds", 0.3)


def outcomes(text):
    return dict(re.findall(r"^(\S.*?) +(ok|failed|unclear|skipped) +[\d.]+ s", text, re.MULTILINE))


def rows(report):
    return {step["name"]: (step["outcome"], step["detail"]) for step in report["steps"]}


def reaches_step(editor, id, step):
    eventually(lambda: editor.get("job", id=id)["job"]["step"] == step, 60)


@pytest.mark.slow
@pytest.mark.parametrize("bridge", ["uloop", "unity-mcp", "unity-cli"])
def test_with_no_panel_it_passes_every_step_and_puts_everything_back(sandbox, open_unity, webpanel, bridge):
    unity = open_unity(bridges=[bridge], playing=False)
    unity.configure(**ORDINARY, dirty_scene=True)
    ran = webpanel(*QUICK, "--project", unity.project)

    found = outcomes(ran.out)
    assert ran.code == 0 and set(found.values()) == {"ok"}, ran.out + ran.err
    assert {"Part: picture", "Part: log", "Input", "Orientation", "Colour", "Clean stop", "Stop"} <= set(found)
    assert "Unity was not focused." in ran.out and str(sandbox) not in ran.out
    state = unity.state()
    assert (state["playing"], state["scenes_saved"], state["clicks"]) == (False, 0, [])


@pytest.mark.slow
def test_a_running_game_needs_consent_and_stays_running_with_the_owners_choices(panel, unity, editor, webpanel):
    unity.configure(view_size=(640, 360), streamer_broken=("picture",))
    editor.post("stream", on=True)
    editor.post("pace", pace="hands-off")
    refused = webpanel(*QUICK)
    assert refused.code == 1 and "--use-running-game" in refused.err and not refused.out

    ran = webpanel(*QUICK, "--use-running-game")
    found = outcomes(ran.out)
    assert ran.code == 1 and [name for name, it in found.items() if it == "failed"] == ["Part: picture"], ran.out
    assert {found[name] for name in ("Play", "Streamed picture", "Orientation", "Colour", "Stop")} == {"skipped"}
    assert "Unity was focused" in ran.out and panel.token not in ran.out
    assert (unity.state()["playing"], unity.state()["paused"]) == (True, False)
    assert (editor.get()["pace"], editor.get()["stream"]["on"]) == ("hands-off", True)


def test_it_leaves_a_paused_game_and_a_test_run_alone(unity, editor):
    unity.set_paused(True)
    assert editor.refused("POST", "play-check", use_running_game=True)["code"] == "paused"
    assert unity.state()["paused"]
    unity.set_paused(False)
    unity.hold_slot("run-tests", 30)
    assert "test" in editor.refused("POST", "play-check", use_running_game=True)["message"]


def test_without_csharp_it_reports_what_it_could_not_do(unity, panel):
    unity.set_playing(False)
    unity.configure(disabled_tools=("execute-dynamic-code",), view_size=(640, 360))
    found = rows(panel.add(unity.project).post("play-check", seconds=0.1))
    passed = [name for name, (outcome, _) in found.items() if outcome != "skipped"]
    assert passed == ["Play", "Polled picture", "Paused picture", "Stop"], found
    assert "focus is unknown" in found["Polled picture"][1]


def test_input_that_the_game_never_gets_fails_its_step(unity, editor):
    unity.configure(view_size=(640, 360))
    unity.order("devices.lose_input")
    report = editor.post("play-check", seconds=0.1, use_running_game=True)
    assert [name for name, (outcome, _) in rows(report).items() if outcome == "failed"] == ["Input"], report["text"]
    assert not report["ok"]


def test_it_does_not_stop_a_game_that_someone_else_started_meanwhile(unity, editor):
    unity.set_playing(False)
    id = editor.begin("play-check", seconds=600)
    reaches_step(editor, id, "Polled picture")
    editor.post("stop")
    editor.post("play")
    editor.post("cancel-job", id=id)
    report = editor.ended(id)["result"]
    assert not report["ok"] and rows(report)["Stop"][0] == "skipped" and unity.state()["playing"]


def test_stopping_the_panel_stops_the_game_that_the_check_started(panel, unity, editor):
    unity.set_playing(False)
    reaches_step(editor, editor.begin("play-check", seconds=600), "Polled picture")
    panel.stop()
    eventually(lambda: not unity.state()["playing"])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl+C only to a whole console.")
def test_ctrl_c_puts_everything_back_and_prints_what_it_has(unity, webpanel):
    unity.set_playing(False)
    with webpanel.start("doctor", "--play", "--seconds", 600, "--project", unity.project) as process:
        assert any(line.strip() == "Polled picture" for line in process.stderr)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    found = outcomes(out)
    assert process.returncode == 130 and "Traceback" not in err and not unity.state()["playing"]
    assert (found["Play"], found["Stream"], found["Stop"]) == ("ok", "skipped", "ok") and "Cancelled" in out
