"""The mouse, fingers and a gamepad on a streamed picture, through a bridge that has none of them."""

import pytest
from playwright.sync_api import expect

from tests.support.streaming import open_with_streamer
from tests.support.waiting import eventually
from webpanel.features.input.streamed import NO_LEGACY_INPUT

GAMEPAD = """() => {
  const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === 0, value: index === 7 ? 0.5 : 0 }));
  navigator.getGamepads = () => [null, { mapping: "standard", buttons, axes: [0, -1, 0.02, 0] }];
  dispatchEvent(new Event("gamepadconnected"));
}"""


@pytest.fixture
def unity(open_unity):
    return open_with_streamer(open_unity, "acted", bridges=("unity-mcp",), animate=False)


@pytest.fixture
def streamed(editor, view):
    expect(view.button("Drive")).to_be_disabled()
    editor.post("stream", on=True)
    eventually(lambda: {"devices", "ugui"} <= {*editor.get()["stream"]["parts"]})
    expect(view.button("Drive")).to_be_enabled()
    expect(view.page.locator(".caveats")).to_contain_text(NO_LEGACY_INPUT)
    expect(view.page.locator(".caveats")).not_to_contain_text("by left click")
    return view


def seen(unity, kind):
    return [rest for _, each, *rest in unity.order("devices.seen") if each == kind]


def test_buttons_are_held_while_they_are_down_and_the_mouse_moves_only_then_or_in_drive(unity, streamed):
    mouse = streamed.page.mouse
    mouse.move(*streamed.point(0.2, 0.3))
    mouse.down()
    mouse.down(button="right")
    eventually(lambda: [buttons for buttons, *_ in seen(unity, "mouse")] == [1, 3])
    expect(streamed.outcome).to_contain_text("mouse device")
    mouse.move(*streamed.point(0.3, 0.3), steps=3)
    eventually(lambda: seen(unity, "mouse")[-1][:2] == [3, pytest.approx(0.3 * 1920, abs=3)])
    mouse.up()
    streamed.page.evaluate("dispatchEvent(new Event('blur'))")
    eventually(lambda: [buttons for buttons, *_ in seen(unity, "mouse")[-2:]] == [2, 0])
    mouse.up(button="right")

    streamed.button("Drive").click()
    mouse.move(*streamed.point(0.6, 0.3))
    eventually(lambda: seen(unity, "mouse")[-1][:2] == [0, pytest.approx(0.6 * 1920, abs=3)])
    streamed.page.evaluate(GAMEPAD)
    eventually(lambda: seen(unity, "gamepad") == [[1 << 6, 0, 1, 0, 0, 0, 0.5]])
    streamed.page.keyboard.press("Escape")
    eventually(lambda: seen(unity, "gamepad")[-1] == [0] * 7)


def test_a_click_that_slips_does_not_move_the_games_mouse(unity, streamed):
    x, y = streamed.point(0.2, 0.3)
    streamed.drag((x, y), (x + 7, y))
    eventually(lambda: len(seen(unity, "mouse")) > 1 and seen(unity, "mouse")[-1][0] == 0)
    assert len({(x, y) for _, x, y, *_ in seen(unity, "mouse")}) == 1


def test_two_fingers_move_before_they_are_lifted(unity, streamed):
    page = streamed.page
    page.get_by_label("More for the picture").click()
    page.get_by_role("radio", name="Touch screen").check()
    page.keyboard.press("Escape")
    tools = page.context.new_cdp_session(page)

    def touch(type, *places):
        points = [dict(zip("xy", streamed.point(x, 0.6), strict=True), id=id) for id, x in enumerate(places)]
        tools.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})

    def phases():
        return {(id, phase) for id, phase, *_ in seen(unity, "touch")}

    touch("touchStart", 0.3, 0.4)
    touch("touchMove", 0.2, 0.5)
    eventually(lambda: phases() == {(1, "Began"), (2, "Began"), (1, "Moved"), (2, "Moved")})
    touch("touchEnd")
    eventually(lambda: phases() >= {(1, "Ended"), (2, "Ended")})
