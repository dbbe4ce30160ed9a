import json

import pytest

from tests.support.agent import Agent
from tests.support.waiting import eventually
from webpanel.bridges.keys import KEYS


def held(unity):
    return sorted(unity.state()["held_keys"])


@pytest.mark.parametrize("button", ["left", "right", "middle"])
def test_a_click_lands_once_and_is_never_flipped(unity, editor, button):
    unity.configure(offset_y=42, view_size=[1920, 1122])
    receipt = editor.input("click", x=0.25, y=0.25, button=button)
    [click] = unity.state()["clicks"]
    assert (click["route"], click["button"], click["x"], click["y"]) == ("device", button.title(), 480, 312)
    assert receipt["pixel"] == {"x": 480, "y": 312}


def test_ui_gets_the_clicks_on_it_and_either_route_can_be_forced(unity, editor):
    slime, restart = editor.target("Slime")["point"], editor.target("RestartButton")["point"]
    assert editor.input("click", **slime)["hit"] == "Level/Enemies/Slime" and unity.state()["score"] == 10
    assert "no UI" in editor.input("click", **slime, route="ui")["warning"] and unity.state()["score"] == 10
    assert editor.input("click", **restart, route="device")["route"] == "device" and unity.state()["score"] == 10
    assert editor.input("click", **restart)["hit"] == "Canvas/RestartButton" and unity.state()["score"] == 0
    assert [click["route"] for click in unity.state()["clicks"]] == ["device", "ui", "device", "ui"]
    assert any(marker.endswith("→ Level/Enemies/Slime") for marker in editor.markers())


def test_a_click_is_mapped_with_the_frame_that_was_clicked(unity, editor):
    with editor.viewer() as viewer:
        old = viewer.frame()[0]["id"]
        unity.configure(view_size=[2560, 1440])
        eventually(lambda: viewer.frame()[0]["geometry"]["width"] == 2560)
    assert editor.input("click", x=0.5, y=0.5, frame=old)["pixel"] == {"x": 960, "y": 540}
    assert editor.input("click", x=0.5, y=0.5)["pixel"] == {"x": 1280, "y": 720}
    assert editor.refused("POST", "input", kind="click", x=0.5, y=0.5, frame=10**9)["code"] == "unknown-frame"


def test_a_click_whose_reply_is_lost_is_not_resent(unity, editor):
    unity.drop_reply("simulate-mouse-ui")
    assert editor.refused("POST", "input", kind="click", x=0.5, y=0.5, route="ui")["code"] == "outcome-unknown"
    assert len(unity.state()["clicks"]) == 1


def test_long_press_drags_scroll_and_look(unity, editor):
    editor.input("long_press", x=0.5, y=0.15, seconds=0.2)
    assert unity.state()["clicks"][0]["seconds"] == pytest.approx(0.2)
    seed, pot = editor.target("Seed")["point"], editor.target("Pot")["point"]
    assert editor.input("drag", **seed, to_x=pot["x"], to_y=pot["y"])["hit"] == "Canvas/Seed"
    assert unity.state()["seed_planted"] and not unity.state()["dragging"]
    assert editor.refused("POST", "input", kind="drag", x=0.5, y=0.15, phase="start")["code"] == "refused"
    assert editor.refused("POST", "input", kind="drag", x=0.5, y=0.15, phase="move")["code"] == "no-drag"
    assert editor.refused("POST", "input", kind="drag", x=0.5, y=0.15)["status"] == 400
    editor.input("scroll", dy=1)
    editor.input("look", dx=3, dy=5)
    scroll, look = (call["params"] for call in unity.calls("simulate-mouse-input")[-2:])
    assert (scroll["ScrollY"], look["DeltaX"], look["DeltaY"]) == (-1, 3, -5)


def test_every_key_that_is_offered_is_one_that_unity_knows(editor):
    assert [code for code in KEYS if editor.request("POST", "input", kind="key", code=code).is_error] == []
    assert "IntlYen" in editor.refused("POST", "input", kind="key", code="IntlYen")["message"]


def test_input_that_has_no_effect_says_why(unity, editor):
    def reason():
        return editor.refused("POST", "input", kind="key", code="KeyW")

    unity.configure(focused=False, run_in_background=False)
    assert "Click Unity's window" in editor.input("key", code="KeyW")["warning"]
    unity.configure(input_system=False)
    assert "Input System" in reason()["message"]
    unity.configure(input_system=True)
    editor.post("pause")
    assert reason()["code"] == "paused"
    editor.post("stop")
    assert reason()["code"] == "not-playing"
    assert len(unity.calls("simulate-keyboard")) == 1


def test_a_release_waits_out_busy_and_pause(unity, editor):
    editor.input("key", code="KeyW", action="down")
    unity.hold_slot("run-tests", 3)
    assert editor.input("key", code="KeyW", action="up") == {"pending": True}
    eventually(lambda: held(unity) == [])
    editor.input("key", code="KeyA", action="down")
    unity.set_paused(True)
    assert editor.input("key", code="KeyA", action="up") == {"pending": True}
    unity.set_paused(False)
    editor.input("key", code="KeyD", action="down")
    assert held(unity) == ["D"]


def test_a_viewer_that_leaves_releases_exactly_what_it_held(unity, editor):
    Agent(unity).call("simulate-keyboard", Action="KeyDown", Key="Q")
    slider = editor.target("GateSlider")["point"]
    with editor.viewer() as stays:
        stays.input(kind="key", code="KeyA", action="down")
        with editor.viewer() as leaves:
            assert "error" in leaves.input(kind="key", code="KeyQ", action="down")
            for code in ("KeyA", "KeyW"):
                leaves.input(kind="key", code=code, action="down")
            leaves.input(kind="drag", phase="start", **slider)
            assert held(unity) == ["A", "Q", "W"] and unity.state()["dragging"]
        eventually(lambda: held(unity) == ["A", "Q"] and not unity.state()["dragging"])
    eventually(lambda: held(unity) == ["Q"])


def test_shutdown_releases_a_key_whose_reply_was_lost(panel, unity, editor):
    editor.get("tools")
    unity.drop_reply("simulate-keyboard")
    assert editor.refused("POST", "input", kind="key", code="KeyW", action="down")["code"] == "outcome-unknown"
    assert held(unity) == ["W"]
    panel.stop()
    assert held(unity) == []


@pytest.mark.parametrize("bridge", ["uloop", "unity-cli"])
def test_shutdown_during_a_pause_releases_keys_and_leaves_the_game_paused(panel, open_unity, bridge):
    unity = open_unity(bridges=[bridge])
    editor = panel.add(unity.project)
    editor.input("drag", phase="start", **editor.target("GateSlider")["point"])
    for code in ("KeyW", "KeyA"):
        editor.input("key", code=code, action="down")
    unity.set_paused(True)
    panel.stop()
    assert held(unity) == [] and unity.state()["paused"]


@pytest.mark.parametrize("has_lock", [True, False])
def test_without_the_input_system_clicks_go_to_the_ui(unity, editor, has_lock):
    slime, restart = editor.target("Slime")["point"], editor.target("RestartButton")["point"]
    unity.configure(input_system=False)
    if not has_lock:
        (unity.project / "Packages/packages-lock.json").unlink()
    receipt = editor.input("click", **slime)
    assert receipt["route"] == "ui" and "Input System" in receipt["warning"]
    assert editor.input("click", **restart)["hit"] == "Canvas/RestartButton"
    for given in ({"kind": "key", "code": "KeyW"}, {"kind": "scroll", "dy": 1}):
        assert editor.refused("POST", "input", **given)["code"] == "unsupported"
    assert bool(unity.calls("simulate-keyboard")) != has_lock
    assert editor.get("probe", **slime)["hit"]["path"] == "Level/Enemies/Slime"
    unity.configure(input_system=True)
    assert editor.input("click", **slime)["route"] == "device"


def test_a_key_can_be_held_again_after_the_game_restarts(unity, editor):
    editor.input("key", code="KeyW", action="down")
    editor.post("stop")
    editor.post("play")
    editor.input("key", code="KeyW", action="down")
    assert held(unity) == ["W"]


@pytest.mark.parametrize(("bridge", "reload_seconds"), [("uloop", 0), ("unity-cli", 0), ("unity-cli", 0.1)])
def test_a_key_can_be_held_again_after_a_restart_that_the_panel_missed(panel, open_unity, bridge, reload_seconds):
    unity = open_unity(bridges=[bridge])
    unity.configure(reload_seconds=reload_seconds)
    editor = panel.add(unity.project)
    editor.post("pace", pace="hands-off")
    for _ in range(2):
        assert editor.input("key", code="KeyW", action="down") == {}
    unity.set_playing(False)
    unity.set_playing(True)
    assert held(unity) == []
    editor.input("key", code="KeyW", action="down")
    assert held(unity) == ["W"] and editor.markers().count("Key W") >= 2
    editor.input("key", code="KeyW", action="up")
    assert held(unity) == []


def test_moves_are_merged_and_none_of_the_movement_is_lost(unity, editor):
    unity.configure(tick=0.05)
    with editor.viewer() as viewer:
        for number in range(200):
            viewer.live.send(json.dumps({"type": "input", "id": number, "input": {"kind": "look", "dx": 1}}))
        assert all("result" in viewer.receive("receipt") for _ in range(200))
    moves = [call["params"]["DeltaX"] for call in unity.calls("simulate-mouse-input")]
    assert sum(moves) == 200 and len(moves) < 40


def test_the_shortest_tap_moves_the_player(unity, editor):
    before = unity.state()["player"]
    for action in ("down", "up"):
        editor.input("key", code="KeyD", action=action)
    assert unity.state()["player"][0] > before[0] and held(unity) == []


def test_keys_pressed_behind_a_stuck_input_are_dropped_not_sent_late(unity, editor):
    editor.post("pace", pace="smooth")
    editor.input("key", code="KeyQ")
    unity.delay_reply("simulate-keyboard", 3)
    with editor.viewer() as viewer:
        for number, code in enumerate(["KeyW", "KeyA"]):
            viewer.live.send(json.dumps({"type": "input", "id": number, "input": {"kind": "key", "code": code}}))
        assert "result" in viewer.receive("receipt") and viewer.receive("receipt")["error"]["code"] == "dropped"
    assert [call["params"]["Key"] for call in unity.calls("simulate-keyboard")] == ["Q", "W"]


def test_a_drag_whose_start_got_no_reply_is_let_go(unity, editor):
    slider = editor.target("GateSlider")["point"]
    unity.drop_reply("simulate-mouse-ui")
    assert editor.refused("POST", "input", kind="drag", **slider, to_x=0.3, to_y=0.9)["code"] == "outcome-unknown"
    eventually(lambda: not unity.state()["dragging"])
