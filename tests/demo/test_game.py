import re
from pathlib import Path

from tests.demo.clients import at, messages, targets
from tests.support.waiting import eventually


def picture(agent):
    return Path(agent.call("screenshot", ResolutionScale=0.25)["Screenshots"][0]["ImagePath"]).read_bytes()


def test_the_level_can_be_finished_and_restarted(unity, agent):
    found = targets(agent)
    for _ in range(3):
        agent.call("simulate-mouse-input", **at(found["Slime"]))
    slider = found["GateSlider"]
    agent.call("simulate-mouse-ui", Action="DragStart", **at(slider))
    assert not agent.call("simulate-mouse-ui", Action="Click", **at(found["RestartButton"]))["Success"]
    agent.call("simulate-mouse-ui", Action="DragEnd", X=slider["BoundsMaxX"], Y=slider["SimY"], DragSpeed=0)
    seed = {"FromX": found["Seed"]["SimX"], "FromY": found["Seed"]["SimY"]}
    agent.call("simulate-mouse-ui", Action="Drag", **seed, **at(found["Pot"]))
    agent.call("simulate-keyboard", Action="KeyDown", Key="W")
    eventually(lambda: unity.state()["level_complete"])
    assert messages(agent)[:4] == ["Level complete", "Seed planted", "Gate opened", "Slime defeated"]
    assert unity.state()["score"] == 135
    finished = picture(agent)
    agent.call("simulate-keyboard", Action="KeyUp", Key="W")
    agent.call("simulate-mouse-ui", **at(found["RestartButton"]))
    assert (unity.state()["score"], unity.state()["slime_health"]) == (0, 3)
    assert picture(agent) != finished


def test_only_a_device_click_hurts_the_slime_and_changes_the_picture(unity, agent):
    unity.configure(animate=False)
    slime, before = at(targets(agent)["Slime"]), picture(agent)
    assert agent.call("simulate-mouse-ui", **slime)["HitGameObjectName"] is None
    assert picture(agent) == before
    agent.call("simulate-mouse-input", **slime)
    assert messages(agent)[0] == "Slime took 1 damage"
    assert picture(agent) != before
    clicks = [(click["route"], click["hit"], click["y"]) for click in unity.state()["clicks"]]
    assert clicks == [("ui", None, slime["Y"]), ("device", "Level/Enemies/Slime", slime["Y"])]


def test_a_right_click_throws_from_a_real_line_of_the_project(unity, agent):
    agent.call("simulate-mouse-input", Button="Right", **at(targets(agent)["Slime"]))
    (error,) = agent.call("get-logs", LogType="Error", IncludeStackTrace=True)["Logs"]
    assert error["Message"].startswith("NullReferenceException")
    file, line = re.search(r"\(at (.+):(\d+)\)", error["StackTrace"]).groups()
    assert "target.position" in (unity.project / file).read_text().splitlines()[int(line) - 1]


def test_keys_are_shared_state_and_refusals_are_results(unity, agent):
    def key(action, name=""):
        return agent.call("simulate-keyboard", Action=action, Key=name)

    assert key("Press", "d")["PressEdgeObserved"] and unity.state()["player"][0] > 0
    actions = ("KeyUp", "KeyDown", "KeyDown", "Press")
    assert [key(action, "LeftShift")["Success"] for action in actions] == [False, True, False, False]
    assert not key("Press", "1")["Success"]
    unity.set_paused(True)
    assert key("KeyUp", "LeftShift")["Message"].startswith("PlayMode is paused")
    assert key("ReleaseAll")["ReleasedKeys"] == ["LeftShift"]
    unity.set_paused(False)
    unity.configure(input_system=False)
    assert "Input System" in key("Press", "W")["Message"]


def test_the_mouse_turns_and_zooms_the_camera(unity, agent):
    agent.call("simulate-mouse-input", Action="MoveDelta", DeltaX=100)
    agent.call("simulate-mouse-input", Action="SmoothDelta", DeltaX=100, Duration=0.05)
    agent.call("simulate-mouse-input", Action="Scroll", ScrollY=1)
    assert (unity.state()["yaw"], unity.state()["zoom"]) == (10, 1.05)
    assert not agent.call("simulate-mouse-input", Action="LongPress")["Success"]


def test_an_unfocused_game_stands_still_unless_the_bridge_started_it(unity, agent):
    unity.configure(focused=False, run_in_background=False, reload_seconds=0)
    before = picture(agent)
    result = agent.call("simulate-keyboard", Key="W", Duration=0.05)
    assert result["Success"] and result["Warning"] and not result["PressEdgeObserved"]
    assert picture(agent) == before
    assert "unfocused" in agent.call("control-play-mode", Action="Status")["Warning"]
    agent.call("control-play-mode", Action="Stop")
    agent.call("control-play-mode", Action="Play")
    started = picture(agent)
    eventually(lambda: picture(agent) != started)
