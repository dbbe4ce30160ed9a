"""The same scenarios through each bridge."""

import io
import random
import threading

import pytest
from PIL import Image

from tests.support import media
from tests.support.waiting import eventually
from webpanel.connection.derivation import BLOCKED_SECONDS

BRIDGES = ["uloop", "unity-cli", "unity-mcp"]
PLAY = {"uloop": "control-play-mode", "unity-cli": "play_game", "unity-mcp": "play_mode_play"}


@pytest.fixture(params=BRIDGES)
def bridge(request):
    return request.param


@pytest.fixture
def unity(open_unity, bridge):
    return open_unity(bridges=[bridge])


def plays(unity, bridge):
    calls = [call for call in unity.calls(PLAY[bridge]) if call["outcome"] != "busy"]
    return [call for call in calls if call["params"].get("Action", "Play") == "Play"]


def test_it_is_discovered_and_followed_through_a_crash(panel, open_unity, unity, bridge):
    found = eventually(lambda: (editors := panel.editors()) and editors[0]["state"] == "ready" and editors[0])
    assert (found["path"], found["bridges"], found["playing"]) == (str(unity.project), [bridge], True)
    editor = panel.add(unity.project)
    unity.crash()
    editor.reaches("not-running")
    open_unity(bridges=[bridge], playing=False)
    assert not editor.reaches("ready")["playing"]


def test_play_mode_control(unity, editor, bridge):
    assert editor.post("play") | {"waited_ms": 0} == {
        **editor.get(),
        "already": True,
        "message": "Already playing.",
        "waited_ms": 0,
    }
    for command, paused in [("pause", True), ("pause", True), ("play", True), ("resume", False), ("resume", False)]:
        assert editor.post(command)["paused"] == unity.state()["paused"] == paused
    if bridge == "unity-cli":
        assert editor.refused("POST", "step")["code"] == "unsupported"
    else:
        assert editor.post("step")["paused"]
    assert [editor.post("stop")["message"] for _ in range(2)] == ["", "Already stopped."]

    timeout = editor.refused("GET", "wait", playing=True, timeout=0.2)
    assert (timeout["code"], timeout["details"]["playing"]) == ("timed-out", False)
    before = len(plays(unity, bridge))
    unity.drop_reply(PLAY[bridge])
    started = editor.post("play", reconnect_delay=1.5, reconnect_interval=0.1, poll_interval=0.05)
    assert started["playing"] and not started["already"] and len(plays(unity, bridge)) == before + 1
    threading.Timer(0.3, unity.set_playing, [False]).start()
    assert not editor.get("wait", playing=False)["playing"]

    unity.configure(
        selection=["Level/Gate"], compile_errors=[{"Message": "; expected", "File": "Assets/A.cs", "Line": 3}]
    )
    state = editor.get("state", platform=True, selection=True)
    assert state["platform"] and state["selection"] == ["Level/Gate"] and "platform" not in editor.get("state")
    refusal = editor.refused("POST", "play")
    assert refusal["code"] == "compile-errors" and "; expected" in refusal["message"]


def test_a_reload_that_outlasts_the_deadline_gives_the_state_and_the_next_step(unity, editor):
    unity.set_playing(False)
    unity.configure(reload_seconds=30)
    refusal = editor.refused("POST", "play", timeout=4)
    assert (refusal["code"], refusal["details"]["state"]) == ("not-confirmed", "reloading")
    assert "restart its bridge" in refusal["message"]


def test_hands_off_still_sees_the_editor_come_back(panel, unity, editor):
    editor.post("pace", pace="hands-off")
    with editor.viewer() as viewer:
        eventually(lambda: viewer.receive("status")["editor"]["state"] == "ready")
        unity.reload(1)
        for state in ("reloading", "ready"):
            eventually(lambda state=state: viewer.receive("status")["editor"]["state"] == state)


def test_logs_are_exact_through_a_reload_and_a_clear(unity, editor):
    before = editor.reaches("ready") and editor.messages()
    assert "Sky Garden started" in before
    unity.log("same", count=3)
    unity.reload(0.3)
    editor.reaches("reloading")
    unity.log("Boom", level="Error", stack="Enemy.Chase () (at Assets/Scripts/Enemy.cs:34)")
    editor.reaches("ready")
    assert eventually(lambda: (new := editor.messages()[len(before) :])[-1:] == ["Boom"] and new) == ["same"] * 3 + [
        "Boom"
    ]
    [error] = editor.get("logs", levels="error")["entries"]
    assert "Enemy.cs:34" in error["stack"]
    unity.clear_console()
    unity.log("after")
    eventually(lambda: editor.messages()[len(before) + 4 :] == ["after"])
    assert any("cleared" in marker for marker in editor.markers())


def test_picture_targets_and_clicks(unity, editor, bridge):
    assert Image.open(io.BytesIO(editor.request("GET", "screenshot").content)).size == (1920, 1080)
    slime, restart = editor.target("Slime"), editor.target("RestartButton")
    assert (slime["kind"], slime["path"], restart["kind"]) == ("collider", "Level/Enemies/Slime", "ui")
    assert editor.get("probe", **slime["point"])["hit"]["path"] == "Level/Enemies/Slime"
    receipt = editor.input("click", **slime["point"])
    if bridge == "unity-mcp":
        assert "no UI at that point" in receipt["warning"] and unity.state()["score"] == 0
        assert editor.refused("POST", "input", kind="key", code="KeyW")["code"] == "unsupported"
    else:
        eventually(lambda: unity.state()["score"] == 10)
        [click] = unity.state()["clicks"]
        assert click["fraction"] == pytest.approx(list(slime["point"].values()), abs=1 / 1920)
        editor.input("key", code="KeyD", action="down")
        assert unity.state()["held_keys"] == ["D"]
        editor.input("release")
        slider = editor.target("GateSlider")["point"]
        editor.input("drag", **slider, to_x=0.3, to_y=slider["y"])
        eventually(lambda: unity.state()["slider"] > 0.9 and unity.state()["held_keys"] == [])
    assert editor.input("click", **restart["point"])["hit"] == "Canvas/RestartButton"
    eventually(lambda: unity.state()["score"] == 0)
    assert not list(unity.project.rglob("*.png"))


@pytest.mark.parametrize(("bridge", "tool"), [("uloop", "simulate-keyboard"), ("unity-cli", "input_keyboard")])
def test_the_end_of_play_mode_releases_what_was_held(unity, editor, bridge, tool):
    editor.input("key", code="KeyW", action="down")
    editor.post("stop")
    eventually(lambda: len(unity.calls(tool)) == 2)


def test_inspection_editing_and_tools(editor, bridge):
    assert [row["name"] for row in editor.post("tree", q="t:Enemy")["rows"]] == ["Slime", "Slime (1)"]

    def health(found):
        enemy = next(component for component in found["components"] if component["type"] == "Enemy")
        return next(item for item in enemy["properties"] if item["name"].lower() == "health")

    before = health(editor.get("object", path="Level/Enemies/Slime"))
    edit = {"path": "Level/Enemies/Slime", "component": "Enemy", "property": before["name"]}
    assert before["value"] == 3
    if bridge == "uloop":
        assert editor.refused("POST", "set-value", **edit, value=2)["code"] == "unsupported"
    else:
        assert health(editor.post("set-value", **edit, value=2))["value"] == 2
        assert {editor.refused("POST", "set-value", **edit, value=bad)["code"] for bad in ("x", 1.5, None)} == {
            "bad-value"
        }
    assert editor.get("tools")["tools"] and editor.refused("POST", "tools/dance")["status"] in (400, 404, 409)


def test_video_reports_and_sharing(unity, editor, invite):
    editor.post("pace", pace="smooth")
    file = editor.post("start-video", fps=5, quality="low")["file"]
    with invite("watch").editor.viewer() as viewer:
        assert all(viewer.frame()[1].startswith(b"\xff\xd8") for _ in range(5))
    assert not editor.post("stop-video")["active"]
    assert editor.post("save-report")["condition"] == "ok"
    listed = eventually(
        lambda: [it for it in editor.get("files", kind="video")["files"] if it["playable"]], interval=0.2
    )
    assert [it["id"] for it in listed] == [file] and media.frame_times(next(unity.project.rglob(listed[0]["name"])))


def test_a_blocked_editor_gets_no_input_and_nothing_piles_up(unity, editor):
    with editor.viewer() as viewer:
        viewer.frame()
        unity.block(already=BLOCKED_SECONDS)
        editor.reaches("blocked", 40)
        assert editor.refused("POST", "input", kind="click", x=0.91, y=0.92)["code"] == "dropped"
        unity.unblock()
        editor.reaches("ready")
    assert unity.state()["clicks"] == []


@pytest.mark.slow
def test_a_hundred_reloads_repeat_no_action_and_no_line(unity, editor, bridge):
    chance, point = random.Random(bridge), editor.target("RestartButton")["point"]
    unity.configure(tick=0.002)
    editor.post("pace", pace="smooth")
    outcomes = []
    with editor.viewer(320, 180) as viewer:
        for number in range(100):
            reload = threading.Timer(chance.uniform(0, 0.04), unity.reload, [0.02])
            unity.log(f"line {number}")
            reload.start()
            landed = len(unity.state()["clicks"])
            reply = editor.request("POST", "input", kind="click", route="ui", **point)
            reload.join()
            eventually(lambda: not unity.state()["reloading"], interval=0.005)
            outcome = reply.json()["error"]["code"] if reply.is_error else "ok"
            allowed = {"ok": {1}, "dropped": {0}, "outcome-unknown": {0, 1}}
            assert len(unity.state()["clicks"]) - landed in allowed[outcome], (number, reply.text)
            outcomes.append(outcome)
            viewer.keep_up()
        assert outcomes.count("ok") > 20
        eventually(lambda: "line 99" in editor.messages())
        assert editor.messages(q="line ") == [f"line {number}" for number in range(100)]
        assert editor.post("pause")["paused"] and editor.get()["notices"] == []
