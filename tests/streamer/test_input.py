"""Streamed input, from the API to what the game sees."""

import json
import random
from contextlib import contextmanager

import pytest

from tests.support.waiting import eventually
from webpanel.bridges.errors import NeverRan
from webpanel.bridges.streamer.input import DEVICES, DevicesPart, wait

BRIDGE = ("unity-mcp",)  # which has no keys, no mouse device and no touch of its own
CLEAN = {"ours": [], "ignores_focus": False}


@pytest.fixture
def unity(open_streaming):
    return open_streaming(bridges=BRIDGE)


@contextmanager
def streaming(editor, parts=("devices", "ugui")):
    editor.post("stream", on=True)
    with editor.viewer() as viewer:
        eventually(lambda: {*parts} <= {*editor.get()["stream"]["parts"]}, 30)
        yield viewer


@pytest.fixture
def viewer(editor):
    with streaming(editor) as opened:
        yield opened


def seen(unity, kind):
    return [rest for _, each, *rest in unity.order("devices.seen") if each == kind]


def place(unity, name):
    return dict(zip("xy", unity.order("ugui.places")[name], strict=True))


def clicks(unity, editor):
    return unity.order("clicks") if unity.kind == "mono" else editor.messages().count("Level restarted")


def settle(unity, editor):
    """Until the game has seen all that was sent before."""
    before = len(seen(unity, "key"))
    editor.input("key", code="F12")
    eventually(lambda: len(seen(unity, "key")) >= before + 2)


def test_every_press_and_release_is_seen_in_a_frame_of_its_own(unity, editor, viewer):
    assert unity.order("devices.state") == CLEAN
    for _ in range(3):
        editor.input("key", code="KeyW", action="down")
        editor.input("key", code="KeyW", action="up")
        editor.input("click", x=0.1, y=0.5, button="right")
    settle(unity, editor)
    assert seen(unity, "key")[:6] == [["W", "down"], ["W", "up"]] * 3
    assert [buttons for buttons, *_ in seen(unity, "mouse")] == [2, 0] * 3
    frames = [frame for frame, kind, *_ in unity.order("devices.seen") if kind == "mouse"]
    assert len(set(frames)) == 6
    assert editor.refused("POST", "input", kind="key", code="IntlYen")["code"] == "unsupported-key"


def test_clicks_land_within_a_pixel_of_the_frame_that_was_clicked(unity, editor, viewer):
    header, _ = viewer.frame()
    width, height = header["geometry"]["width"], header["geometry"]["height"]
    chance = random.Random(4)
    points = [(0, 0), (1, 1), *((chance.random(), chance.random()) for _ in range(6))]
    for x, y in points:
        receipt = editor.input("click", x=x, y=y, frame=header["id"], route="device", button="middle")
        assert receipt["route"] == "device" and receipt["pixel"]["x"] == pytest.approx(x * width, abs=1)
    settle(unity, editor)
    landed = [(x, y) for buttons, x, y in seen(unity, "mouse") if buttons]
    assert landed == [pytest.approx((x * width, (1 - y) * height), abs=1) for x, y in points]
    assert all(0 <= x < width and 0 <= y < height for x, y in landed)


@pytest.mark.parametrize("module", ["input system", "standalone"])
def test_a_button_is_clicked_once_with_either_input_module(unity, editor, module):
    if module == "standalone":
        unity.order("ugui.standalone")
    with streaming(editor):
        button = place(unity, "Button")
        eventually(lambda: "targets" in editor.get()["stream"]["parts"] or unity.kind == "mono")
        receipt = editor.input("click", **button)
        assert unity.kind == "mono" or (receipt["route"], receipt["hit"]) == ("ui", "Canvas/RestartButton")
        editor.input("tap", **button, seconds=0.02)
        editor.input("button", **button, action="down")
        editor.input("button", **button, action="up")
        assert editor.input("click", **button, route="ui")["hit"]
        assert "no UI" in editor.input("click", x=0.02, y=0.5, route="ui")["warning"]
        settle(unity, editor)
        eventually(lambda: clicks(unity, editor) >= 4)
        assert clicks(unity, editor) == 4
        assert bool(seen(unity, "mouse")) == (module != "standalone")


def test_look_wheel_fingers_and_gamepad(unity, editor, viewer):
    editor.input("look", dx=3.5, dy=2)
    editor.input("scroll", dy=1)
    one, two = {"id": 0, "x": 0.1, "y": 0.5}, {"id": 7, "x": 0.2, "y": 0.5}
    for fingers in ([one], [one, two], [one, {**two, "x": 0.3}], [{**two, "x": 0.3}], []):
        editor.input("touch", fingers=fingers)
    editor.input("gamepad", buttons=["south", "select"], left_y=-0.5, right_trigger=0.25)
    editor.input("release")
    settle(unity, editor)
    assert (seen(unity, "delta"), seen(unity, "scroll")) == ([[3.5, -2]], [[0, -1]])
    phases = [(id, phase) for id, phase, *_ in seen(unity, "touch")]
    assert phases == [(1, "Began"), (2, "Began"), (2, "Moved"), (1, "Ended"), (2, "Ended")]
    assert seen(unity, "gamepad") == [[1 << 6 | 1 << 13, 0, 0.5, 0, 0, 0, 0.25], [0] * 7]

    assert editor.input("swipe", x=0.1, y=0.5, to_x=0.2, to_y=0.5, seconds=0.05)["route"] == "touch"
    assert editor.input("pinch", x=0.2, y=0.5, start=0.1, end=0.2)["route"] == "touch"
    assert editor.input("drag", x=0.1, y=0.5, to_x=0.2, to_y=0.5)["route"] == "device"
    settle(unity, editor)
    swipe_end, *pinch_ends = [x for _, phase, x, _ in seen(unity, "touch") if phase == "Ended"][2:]
    assert sorted(pinch_ends) == pytest.approx([swipe_end / 2, swipe_end * 1.5], abs=1)
    assert [buttons for buttons, *_ in seen(unity, "mouse")][-3:] == [1, 1, 0]


def test_text_goes_to_the_focused_field_or_else_to_the_keyboard(unity, editor, viewer):
    assert "onTextInput" in editor.input("text", text="é")["warning"]
    eventually(lambda: seen(unity, "character") == [["é"]])
    unity.order("ugui.focus")
    assert editor.input("text", text='攻撃 \\t"') == {}
    assert "only a part" in editor.input("text", text="a\tb")["warning"]
    assert unity.order("ugui.text") == '攻撃 \\t"ab'


def test_input_that_meets_a_pause_or_a_stall_never_arrives_but_a_release_does(unity, editor, viewer):
    editor.input("key", code="KeyW", action="down")
    eventually(lambda: seen(unity, "key"))
    unity.set_paused(True)
    eventually(lambda: editor.get()["paused"] and seen(unity, "key"))
    assert editor.refused("POST", "input", kind="key", code="KeyA")["code"] == "paused"
    assert editor.input("key", code="KeyW", action="up") == {"pending": True}
    unity.set_paused(False)
    settle(unity, editor)
    unity.block(None)
    seen(unity, "key")  # after which Mono knows too
    editor.refused("POST", "input", kind="key", code="KeyD")
    unity.unblock()
    eventually(lambda: editor.request("POST", "input", kind="look").is_success)
    settle(unity, editor)
    assert [key for key in seen(unity, "key") if key[0] != "F12"] == [["W", "down"], ["W", "up"]]


def test_stopping_lets_go_and_puts_everything_back(unity, editor):
    unity.order("devices.leave_behind")
    with streaming(editor):
        assert unity.order("devices.state") == CLEAN
        editor.input("key", code="KeyW", action="down")
        eventually(lambda: seen(unity, "key"))
        assert unity.order("devices.state") == {"ours": ["webpanel Keyboard"], "ignores_focus": True}
        assert unity.kind == "acted" or unity.order("devices.real_keyboard")
        editor.post("stream", on=False)
        eventually(lambda: unity.order("held") == {})
        assert unity.order("devices.state") == CLEAN
        assert seen(unity, "key") == [["W", "down"], ["W", "up"]]
        assert editor.input("key", code="KeyW", action="up") == {}
        assert "Stream" in editor.refused("POST", "input", kind="gamepad", left_x=1)["message"]


def test_without_the_input_system_it_sends_ugui_events_and_says_so(open_streaming, panel):
    unity = open_streaming(input_system=False)
    editor = panel.add(unity.project)
    with streaming(editor, ["ugui"]):
        assert editor.input("click", **place(unity, "Button"))["route"] == "ui"
        eventually(lambda: clicks(unity, editor) == 1)
        slider = place(unity, "Slider")
        editor.input("drag", **slider, phase="start")
        editor.input("drag", x=slider["x"] + 0.05, y=slider["y"], phase="move")
        eventually(lambda: unity.order("ugui.dragging"))
        assert "uGUI events alone" in editor.refused("POST", "input", kind="gamepad", left_x=1)["message"]
        editor.post("stream", on=False)
        eventually(lambda: not unity.order("ugui.dragging"))


@pytest.mark.only("acted")
def test_a_key_held_through_the_bridge_is_released_through_it(open_streaming, panel):
    unity = open_streaming()
    editor = panel.add(unity.project)
    editor.input("key", code="KeyW", action="down")
    with streaming(editor) as viewer:
        assert "error" not in viewer.input(kind="key", code="KeyW", action="down")
        editor.input("key", code="KeyW", action="up")
        assert unity.state()["held_keys"] == ["W"]
        viewer.input(kind="release")
        assert unity.state()["held_keys"] == [] and seen(unity, "key") == []


@pytest.mark.only("acted")
def test_a_recording_is_version_2_only_with_the_new_kinds_and_replays(unity, editor, viewer):
    def record(**given):
        editor.post("start-recording")
        editor.post("input", **given)
        file = editor.post("stop-recording")["file"]
        newest = max(
            (unity.project / ".webpanel/outputs/InputRecordings").glob("*.json"), key=lambda it: it.stat().st_mtime_ns
        )
        return file, json.loads(newest.read_bytes())["metadata"]["webpanel"]

    assert record(kind="key", code="KeyW")[1]["version"] == 1
    file, ours = record(kind="gamepad", left_x=1)
    assert ours["version"] == 2 and [it["input"].get("left_x") for it in ours["inputs"]] == [1, None]
    editor.input("release")
    editor.post("stream", on=False)
    assert "Stream" in editor.refused("POST", "start-replay", file=file)["message"]
    viewer.picture.close()
    viewer.live.close()
    editor.post("stream", on=True)
    editor.post("start-replay", file=file)
    eventually(lambda: [state[1] for state in seen(unity, "gamepad")] == [1, 0, 1, 0])


@pytest.mark.only("acted")
def test_guests_need_the_controls_and_bad_input_is_refused(unity, editor, viewer, invite):
    finger = {"id": 0, "x": 0.5, "y": 0.5}
    for bad in ({"fingers": [finger, finger]}, {"fingers": [{**finger, "id": 10}]}):
        assert editor.refused("POST", "input", kind="touch", **bad)["status"] == 400
    assert editor.refused("POST", "input", kind="gamepad", left_x=2)["status"] == 400
    editor.input("gamepad", left_x=1)
    guest = invite("play")
    for given in (
        {"kind": "move", "x": 0, "y": 0},
        {"kind": "touch", "fingers": [finger]},
        {"kind": "gamepad", "left_y": 1},
    ):
        assert guest.http.post(f"/api{editor.path}/input", json=given).json()["error"]["code"] == "no-control"
    assert guest.http.post(f"/api{editor.path}/input", json={"kind": "gamepad"}).is_success
    assert len(seen(unity, "gamepad")) == 1


def test_a_rest_puts_the_settings_back_even_during_a_pause(unity, stream):
    session = stream.open()
    devices = DevicesPart(session, unity.project)
    session.start()
    stream.run(DEVICES)
    session.keep_awake(True)
    assert devices.probe(15)
    with pytest.raises(NeverRan):
        wait(devices.key(-1, "KeyW"), 15)
    assert unity.order("devices.state") == {"ours": ["webpanel Mouse"], "ignores_focus": True}
    unity.set_paused(True)
    devices.rest()
    eventually(lambda: unity.order("devices.state") == CLEAN)
