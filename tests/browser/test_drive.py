"""The keyboard goes to the game."""

import pytest
from playwright.sync_api import expect

from tests.support.agent import Agent
from tests.support.waiting import eventually


@pytest.fixture
def keyboard(view):
    view.button("Drive").click()
    return view.page.keyboard


def holds(unity, *keys):
    return eventually(lambda: unity.state()["held_keys"] == sorted(keys))


def sent(unity):
    calls = [call for call in unity.calls("simulate-keyboard") if call["outcome"] != "busy"]
    return [(call["params"]["Action"], call["params"]["Key"]) for call in calls]


def test_no_key_stays_held_and_another_clients_key_is_left_alone(unity, view, keyboard):
    Agent(unity).call("simulate-keyboard", Action="KeyDown", Key="Q")
    keyboard.down("Meta")
    keyboard.down("v")
    assert holds(unity, "LeftMeta", "Q", "V")
    keyboard.up("Meta")
    assert holds(unity, "Q")

    keyboard.down("Shift")
    keyboard.down("w")
    assert holds(unity, "LeftShift", "Q", "W")
    # A page under automation always counts as focused.
    view.page.evaluate("dispatchEvent(new Event('blur'))")
    assert holds(unity, "Q")

    keyboard.down("a")
    assert holds(unity, "A", "Q")
    view.page.close()
    assert holds(unity, "Q")


def test_keys_go_by_position_and_escape_leaves(unity, view, keyboard):
    def press(code, key):
        for type in ("keyDown", "keyUp"):
            view.devtools.send("Input.dispatchKeyEvent", {"type": type, "code": code, "key": key})

    for code, key in [("IntlYen", "¥"), ("IntlRo", "ろ")]:
        press(code, key)
        expect(view.outcome).to_contain_text(code)
    press("KeyW", "z")  # AZERTY
    eventually(lambda: len(sent(unity)) == 2)
    view.page.get_by_label("Search the log").press_sequentially("wasd")
    view.button("Send Escape").click()
    keyboard.down("d")
    assert holds(unity, "D")
    keyboard.press("Escape")
    expect(view.button("Click")).to_have_attribute("aria-pressed", "true")
    assert holds(unity)
    keyboard.press("a")
    view.picture_option("Send Escape")
    eventually(lambda: len(sent(unity)) == 6)
    escape = ("Press", "Escape")
    assert sent(unity) == [("KeyDown", "W"), ("KeyUp", "W"), escape, ("KeyDown", "D"), ("KeyUp", "D"), escape]


def test_mouse_look_turns_the_camera_and_clicks_in_the_middle(unity, view, keyboard):
    view.button("Mouse look").click()
    eventually(lambda: view.page.evaluate("document.pointerLockElement?.ariaLabel") == "Game view")
    # Automation has no relative mouse.
    view.picture.evaluate("canvas => canvas.dispatchEvent(new PointerEvent('pointermove', {movementX: 100}))")
    eventually(lambda: any(call["params"].get("DeltaX") for call in unity.calls("simulate-mouse-input")))
    view.page.mouse.down()
    view.page.mouse.up()
    [click] = eventually(lambda: unity.state()["clicks"])
    assert (click["x"], click["y"], click["route"]) == (960, 540, "device")
    view.page.evaluate("document.exitPointerLock()")
    expect(view.button("Click")).to_have_attribute("aria-pressed", "true")


def test_an_unfocused_editor_is_explained_with_its_cure_and_nothing_is_resent(unity, view, keyboard):
    unity.configure(focused=False, run_in_background=False)
    keyboard.press("w")
    expect(view.outcome).to_contain_text("unfocused")
    expect(view.outcome).to_contain_text("restart the game with webpanel")
    expect(view.notices).to_contain_text("Run In Background")
    assert sent(unity) == [("KeyDown", "W"), ("KeyUp", "W")]
    unity.configure(run_in_background=True, animate=True)
    expect(view.notices).to_have_text("")
