import json

from tests.demo.clients import ask
from tests.support.waiting import eventually


def replay(agent, action, **params):
    return agent.call("replay-input", Action=action, **params)


def write(unity, total, *events):
    frames = [{"frame": frame, "events": [{"type": kind, "data": data}]} for frame, kind, data in events]
    path = unity.project / "input.json"
    path.write_text(json.dumps({"metadata": {"totalFrames": total, "extra": {"size": [1, 2]}}, "frames": frames}))
    return str(path)


def test_the_mouse_counts_from_the_bottom_and_reaches_the_ui(unity, agent):
    unity.configure(view_size=[1920, 1122], offset_y=42)
    drag = [(0, "mouse_position", "100,984"), (0, "mouse_click", "left"), (1, "mouse_position", "224,984")]
    rest = [(2, "mouse_release", "Left"), (3, "mouse_delta", "100,0"), (3, "mouse_scroll", "1")]
    assert replay(agent, "Start", InputPath=write(unity, 4, *drag, *rest))["TotalFrames"] == 4
    eventually(lambda: not unity.state()["replaying"])
    state = unity.state()
    assert (state["seed_planted"], state["yaw"], state["zoom"]) == (True, 5, 1.05)
    assert (state["clicks"][0]["x"], state["clicks"][0]["y"]) == (100, 138)
    assert replay(agent, "Status")["Progress"] is None and not replay(agent, "Stop")["Success"]


def test_a_replay_counts_game_frames_and_every_ending_releases_its_keys(unity, agent):
    path = write(unity, 60_000, (0, "key_down", "w"))
    for end in (lambda: replay(agent, "Stop"), lambda: unity.reload(0.01), lambda: unity.set_playing(False)):
        assert replay(agent, "Start", InputPath=path)["IsReplaying"]
        assert not replay(agent, "Start", InputPath=path)["Success"]
        unity.set_paused(True)
        frame = replay(agent, "Status")["CurrentFrame"]
        agent.call("control-play-mode", Action="Step")
        assert replay(agent, "Status")["Progress"] == (frame + 1) / 60_000 and unity.state()["held_keys"] == ["W"]
        end()
        assert not unity.state()["replaying"] and not unity.state()["held_keys"]
        eventually(lambda: not unity.state()["reloading"])
        unity.set_paused(False)


def test_a_loop_repeats_and_a_press_within_one_frame_is_lost(unity, agent):
    events = [(0, "mouse_click", "Right"), (0, "mouse_release", "Right"), (1, "mouse_click", "Middle")]
    replay(agent, "Start", InputPath=write(unity, 2, *events), Loop=True)
    eventually(lambda: len(unity.state()["clicks"]) > 2)
    assert {click["button"] for click in unity.state()["clicks"]} == {"Middle"} and unity.state()["replaying"]


def test_bad_files_are_refused_and_unknown_events_only_blamed(unity, agent):
    assert not replay(agent, "Start")["Success"] and not replay(agent, "Start", InputPath="none.json")["Success"]
    path = unity.project / "bad.json"
    for text in ("", '{"frames": null}'):
        path.write_text(text)
        assert not replay(agent, "Start", InputPath="bad.json")["Success"]
    for text in ("{", '{"frames": 3}'):
        path.write_text(text)
        assert "error" in agent.once("replay-input", Action="Start", InputPath="bad.json")
    assert ask(unity, "replay-input", InputPath=write(unity, 1, (0, "KeyDown", "W")))["result"]["Success"]
    assert ["no Action" in text for text in unity.violations()] == [True, False]
