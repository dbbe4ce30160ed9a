import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.waiting import eventually


def sent(unity):
    actions = [call["params"]["Action"] for call in unity.calls("control-play-mode") if call["outcome"] != "busy"]
    return [action for action in actions if action != "Status"]


def test_each_command_is_confirmed_and_repeats_send_nothing(unity, editor):
    steps = [("pause", True), ("pause", True), ("play", True), ("step", True), ("resume", False), ("resume", False)]
    for command, paused in steps:
        reply = editor.post(command)
        assert (reply["playing"], reply["paused"], unity.state()["paused"]) == (True, paused, paused)
    for command in ("stop", "stop", "play"):
        reply = editor.post(command)
        assert reply["playing"] == unity.state()["playing"] == (command == "play")
    assert reply["state"] == "ready" and reply["waited_ms"] > 0
    assert sent(unity) == ["Pause", "Step", "Play", "Stop", "Play"]


def test_nothing_but_play_starts_a_stopped_game(unity, editor):
    unity.set_playing(False)
    for command in ("pause", "resume", "step"):
        assert editor.refused("POST", command)["code"] == "not-playing"
    assert sent(unity) == []


@pytest.mark.parametrize("reload_seconds", [0, 1])
def test_play_is_sent_once_when_its_reply_is_lost_and_two_ask_at_once(unity, editor, reload_seconds):
    unity.set_playing(False)
    unity.configure(reload_seconds=reload_seconds)
    unity.drop_reply("control-play-mode")
    with ThreadPoolExecutor() as pool:
        assert all(reply["playing"] for reply in pool.map(editor.post, ["play", "play"]))
    assert sent(unity) == ["Play"]


def test_a_step_whose_reply_is_lost_is_unknown_and_not_resent(unity, editor):
    editor.post("pause")
    unity.drop_reply("control-play-mode")
    assert editor.refused("POST", "step")["code"] == "outcome-unknown"
    assert sent(unity) == ["Pause", "Step"]


def test_compile_errors_are_the_reason_for_a_refusal(unity, editor):
    unity.set_playing(False)
    unity.configure(compile_errors=[{"Message": "; expected", "File": "Assets/Boss.cs", "Line": 7}])
    refusal = editor.refused("POST", "play")
    assert (refusal["status"], refusal["code"]) == (409, "compile-errors")
    assert "Assets/Boss.cs:7: ; expected" in refusal["message"]


def test_scenes_are_never_saved_unasked(unity, editor):
    unity.set_playing(False)
    unity.configure(dirty_scene=True)
    editor.post("play")
    editor.post("stop")
    unity.configure(saves_on_play=True)
    editor.get("tools")
    assert editor.refused("POST", "play")["code"] == "would-save-scenes"
    assert unity.state()["scenes_saved"] == 0
    assert editor.post("play", save_scenes=True)["playing"] and unity.state()["scenes_saved"] == 1


def test_a_command_waits_out_a_reload_and_names_the_state_if_it_cannot(unity, editor):
    unity.reload(1)
    assert editor.post("pause")["paused"]
    unity.configure(compiling=True)
    editor.reaches("compiling")
    assert editor.refused("POST", "stop", timeout=0.2)["code"] == "compiling"


def test_a_reload_stays_listed_and_the_log_resumes_with_no_repeats(unity, editor):
    unity.log("same", count=3)
    before = editor.messages()
    with editor.viewer():
        unity.reload(2)
        states = {editor.reaches("reloading")["state"]}
        eventually(lambda: states.add(editor.get()["state"]) or "ready" in states)
        unity.log("same", count=2)
        assert states == {"reloading", "ready"}
        assert eventually(lambda: editor.messages()[len(before) :]) == ["same", "same"]
    assert editor.markers() == ["Reloading scripts"]


def test_a_dialog_blocks_one_editor_and_nothing_piles_up(panel, open_unity, unity, editor):
    other = panel.add(open_unity("Other").project)
    with editor.viewer() as viewer:
        viewer.frame()
        unity.block()
        assert "dialog" in editor.reaches("blocked")["detail"]
        assert editor.refused("POST", "stop")["code"] == "blocked"
        assert editor.refused("POST", "input", kind="key", code="KeyW")["code"] == "dropped"
        assert other.post("pause")["paused"]
        waiting = [call for call in unity.calls() if call["outcome"] == "running"]
        assert len([call for call in waiting if call["method"] != "get-editor-status"]) <= 1
        unity.unblock()
        editor.reaches("ready")
    assert sent(unity) == [] and unity.calls("simulate-keyboard") == []


def test_an_editor_that_never_answers_holds_up_no_other(panel, open_unity, unity, editor):
    other = panel.add(open_unity("Other").project)
    unity.hang()
    assert "dialog" in editor.reaches("not-responding")["detail"]
    assert [summary["state"] for summary in panel.editors()] == ["ready", "not-responding"]
    assert other.post("pause")["paused"]
    unity.hang(False)
    editor.reaches("ready")


def test_resume_does_not_start_a_game_that_was_stopped_while_it_waited(unity, editor):
    editor.post("pause")
    unity.hold_slot("run-tests", 2)
    editor.reaches("busy")
    threading.Timer(0.5, unity.set_playing, [False]).start()
    assert editor.refused("POST", "resume")["code"] == "not-playing" and sent(unity) == ["Pause"]
