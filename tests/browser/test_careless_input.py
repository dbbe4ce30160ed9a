"""Double clicks, slips of the hand, and keys pressed with the focus elsewhere."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.waiting import eventually

SLIME, RESTART = "Level/Enemies/Slime", "Canvas/RestartButton"


@pytest.fixture
def bridge():
    return "uloop"


@pytest.fixture
def unity(open_unity, bridge):
    started = open_unity(bridges=[bridge])
    started.configure(animate=False)
    return started


def double_click(page, button, becomes):
    """Its second half comes once the first has changed the button."""
    button.click()
    expect(becomes).to_be_enabled()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def slip(view, x, y, pixels):
    """All at one moment, or a busy machine would make it a long press."""
    event = {"y": y, "button": "left", "clickCount": 1, "timestamp": time.time()}
    for type, at, buttons in [("Pressed", x, 1), ("Moved", x + pixels, 1), ("Released", x + pixels, 0)]:
        view.devtools.send("Input.dispatchMouseEvent", {**event, "type": f"mouse{type}", "x": at, "buttons": buttons})


def posts(page):
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url.rpartition("/")[2]))
    return sent


def test_a_double_click_acts_once_unless_the_button_stays_what_it_was(panel, view):
    page, sent = view.page, posts(view.page)
    double_click(page, view.button("Record input"), view.button("Stop input"))
    double_click(page, view.button("Pause"), view.button("Resume"))
    with page.expect_response("**/step"):
        view.button("Step").click()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    with page.expect_response("**/step"):
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
    double_click(page, view.button("Stop"), view.button("Play"))
    page.goto(panel.url)
    double_click(page, view.button("Play"), view.button("Stop"))
    view.button("Stop").click()
    expect(view.button("Play")).to_be_visible()
    commands = [name for name in sent if not name.startswith("tree")]
    assert commands == ["start-recording", "pause", "step", "step", "stop", "play", "stop"]


@pytest.mark.parametrize("bridge", ["uloop", "unity-cli", "unity-mcp"])
def test_a_click_that_slips_is_a_click_and_ends_an_old_warning(unity, view, bridge):
    x, y = view.middle_of(RESTART)
    view.picture_option("UI only")
    view.click(SLIME)
    expect(view.outcome).to_contain_text("no UI at that point")
    slip(view, x, y, 7)
    expect(view.outcome).to_have_text(re.compile(rf"^Click .* → {RESTART} · UI"))
    slip(view, x, y, 20)
    if bridge == "unity-cli":
        expect(view.outcome).to_have_text(re.compile(rf"^Drag .* → {RESTART} · mouse device"))
    else:
        expect(view.row(re.compile(f"Click .* → {RESTART}"))).to_have_count(2)


def test_keys_go_where_the_page_says(unity, editor, view):
    page, pace = view.page, view.page.get_by_label("Pace")
    expect(view.status).to_have_text("Playing")
    page.keyboard.press("w")
    expect(view.outcome).to_contain_text("only in Drive")
    view.button("Drive").click()
    pace.focus()
    page.keyboard.down("s")
    eventually(lambda: unity.state()["held_keys"] == ["S"])
    page.keyboard.up("s")
    expect(pace).to_have_value("polite")
    page.get_by_label("Search the log").focus()
    expect(view.outcome).to_contain_text("goes to the text field")
    view.picture.focus()
    expect(view.outcome).to_be_empty()
