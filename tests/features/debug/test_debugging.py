"""Pause points, watches and hot reload through the API."""

import pytest

from tests.support.agent import Agent
from tests.support.debugging import DAMAGE, EACH_FRAME, ENEMY, JUMP, PLAYER, edited, in_debug, save_edit
from tests.support.panel import Panel
from tests.support.waiting import eventually


@pytest.fixture
def unity(open_unity):
    return in_debug(open_unity())


def points(editor):
    return {point["line"]: point for point in editor.get("pause-points")["points"]}


def outcomes(result):
    return {method["method"]: method["outcome"] for method in result["methods"]}


def test_each_mode_stops_as_it_should(unity, editor):
    editor.post("arm-pause-point", file=PLAYER, line=EACH_FRAME, mode="trace")
    eventually(lambda: len(points(editor)[EACH_FRAME]["hits"]) > 2)
    assert not unity.state()["paused"]

    editor.post("arm-pause-point", file=ENEMY.replace("/", "\\"), line=DAMAGE - 1, mode="continuous")
    slime = editor.target("Slime")["point"]
    for _ in range(2):
        assert editor.input("click", **slime)["warning"] == f"Paused at Enemy.cs:{DAMAGE - 1}."
        editor.post("resume")
    point = points(editor)[DAMAGE - 1]
    assert (point["state"], point["stops_at"], point["file"]) == ("armed", DAMAGE, ENEMY)
    assert [item["value"] for hit in point["hits"] for item in hit["variables"] if item["name"] == "health"] == [
        "3",
        "2",
    ]

    editor.post("arm-pause-point", file=PLAYER, line=EACH_FRAME)
    eventually(lambda: unity.state()["paused"])
    assert points(editor)[EACH_FRAME]["state"] == "hit"
    editor.post("remove-pause-point", id=f"{PLAYER}:{EACH_FRAME}")
    assert not unity.state()["paused"]
    assert set(points(editor)) == {DAMAGE - 1}


def test_what_is_someone_elses_is_left_alone(unity, editor):
    agent, theirs = Agent(unity), f"{PLAYER}:{JUMP}"
    editor.post("arm-pause-point", file=PLAYER, line=JUMP)
    mine = editor.post("arm-pause-point", file=ENEMY, line=DAMAGE)["id"]
    agent.call("enable-pause-point", File=PLAYER, Line=JUMP, TimeoutSeconds=60)
    agent.call("enable-watch", Id="time", Expression="Time.time")
    assert editor.refused("POST", "arm-pause-point", file=PLAYER, line=JUMP)["code"] == "not-yours"
    assert not points(editor)[JUMP]["mine"]
    # The panel's own point there was replaced, and can only be forgotten.
    editor.post("remove-pause-point", id=theirs)
    assert editor.refused("POST", "remove-pause-point", id=theirs)["code"] == "not-yours"
    assert [watch["mine"] for watch in editor.get("watches")["watches"]] == [False]
    assert editor.refused("POST", "remove-watch", id="time")["code"] == "not-yours"

    assert agent.call("simulate-keyboard", Action="Press", Key="Space")["PausePointId"] == theirs
    assert "paused at someone else's" in editor.refused("POST", "remove-pause-point", id=mine)["message"]
    assert unity.state()["paused"]
    assert unity.calls("clear-pause-point") == unity.calls("clear-watch") == []


def test_a_kept_point_stays_the_panels_own_through_play(unity, editor):
    editor.post("stop")
    editor.post("arm-pause-point", file=PLAYER, line=JUMP, keep=True)
    editor.post("arm-pause-point", file=ENEMY, line=DAMAGE)
    editor.post("play")
    found = {line: (point["state"], point["mine"]) for line, point in points(editor).items()}
    assert found == {JUMP: ("armed", True), DAMAGE: ("lost", True)}


def test_a_lost_reply_arms_once_and_bad_input_sends_nothing(unity, editor):
    assert editor.refused("POST", "arm-pause-point", file="../Other.cs", line=1)["status"] == 403
    assert "has only" in editor.refused("POST", "arm-pause-point", file=PLAYER, line=9999)["message"]
    assert editor.refused("POST", "arm-pause-point", file=PLAYER, line=JUMP, mode="twice")["status"] == 400
    assert editor.refused("POST", "add-watch", expression=" ")["status"] == 400
    unity.drop_reply("enable-pause-point")
    assert editor.refused("POST", "arm-pause-point", file=PLAYER, line=JUMP)["code"] == "outcome-unknown"
    assert (points(editor)[JUMP]["state"], points(editor)[JUMP]["mine"]) == ("armed", True)
    assert len(unity.calls("enable-pause-point")) == 1
    assert "not in a compiled method" in editor.refused("POST", "arm-pause-point", file=PLAYER, line=1)["message"]

    odd = "Assets/敵 #1/Boss.CS"
    (unity.project / odd).parent.mkdir()
    (unity.project / odd).write_bytes("\ufeffone\r\n二".encode())
    assert odd in editor.get("scripts")["scripts"]
    assert editor.get("script", file=odd) == {"file": odd, "lines": ["one", "二"], "warning": None}


def test_hot_reload_can_take_one_file(unity, editor):
    assert "has changed" in editor.refused("POST", "hot-reload")["message"]
    save_edit(unity, PLAYER, ("20f", "9f"))
    save_edit(unity, ENEMY, ("+= 10", "+= 20"))
    assert outcomes(editor.post("hot-reload", file=ENEMY)) == {"Enemy.TakeDamage()": "Patched"}
    both = editor.post("hot-reload")
    assert outcomes(both) == {"Enemy.TakeDamage()": "Already active", "PlayerController.Move()": "Patched"}
    assert both["ok"]


def test_a_preview_on_unity_cli_says_what_stands_in_its_way(open_unity, panel):
    unity = open_unity(bridges=["unity-cli"])
    editor = panel.add(unity.project)
    change = {"file": ENEMY, "source": edited(unity, ENEMY, ("+= 10", "+= 20"))}
    (unity.project / ENEMY).write_text(edited(unity, ENEMY), "utf-8-sig", newline="\r\n")
    unity.set_paused(True)
    assert editor.refused("POST", "hot-preview", **change)["code"] == "not-playing"
    unity.set_paused(False)
    result = editor.post("hot-preview", **change)
    assert (result["ok"], outcomes(result)["TakeDamage"]) == (False, "Unverified")
    assert unity.calls("hot_reload")[-1]["params"]["source"] == change["source"].replace("\n", "\r\n")
    assert "Revert" in editor.refused("POST", "hot-preview", **change)["message"]
    assert editor.refused("POST", "revert-patches")["code"] == "would-stop-play"
    assert unity.state()["playing"]
    unity.configure(missing_tools=["FastScriptReload"])
    assert "Install" in editor.refused("GET", "patches")["message"]


@pytest.mark.parametrize(("content", "advice"), [('{"version": 2}', "Upgrade webpanel"), ("[1", "Delete it")])
def test_stored_points_that_cannot_be_read_are_left_alone(unity, panel, content, advice):
    file = unity.project / ".webpanel/pause-points.json"
    file.parent.mkdir(exist_ok=True)
    file.write_text(content)
    editor = panel.add(unity.project)
    assert editor.post("arm-pause-point", file=PLAYER, line=JUMP)["mine"]
    assert advice in editor.get("pause-points")["problem"] and file.read_text() == content


def test_a_kept_point_is_known_after_a_restart_although_unity_armed_it_anew(unity, editor, panel, sandbox):
    editor.post("arm-pause-point", file=PLAYER, line=JUMP, keep=True)
    editor.post("arm-pause-point", file=ENEMY, line=DAMAGE)
    panel.stop()
    with Panel(sandbox, forked=True) as restarted:
        editor = restarted.add(unity.project)
        editor.post("stop")
        editor.post("play")
        assert {line: point["mine"] for line, point in points(editor).items()} == {JUMP: True}
