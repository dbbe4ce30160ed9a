"""The mouse on the picture."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.waiting import eventually

SLIME, RESTART = "Level/Enemies/Slime", "Canvas/RestartButton"


def test_hovering_names_what_a_click_would_hit_and_layers_can_be_hidden(unity, view):
    page, tip = view.page, view.page.locator(".hover-tip")
    page.mouse.move(*view.middle_of(SLIME))
    expect(tip).to_have_text(re.compile(rf"{SLIME}1\d\d\d, 5\d\d · layer Enemy · [\d.]+ m"))
    page.mouse.move(*view.middle_of(RESTART))
    expect(tip).to_have_text(re.compile(rf"{RESTART}.* · UI"))
    page.mouse.move(*view.point(0.5, 0.15))
    expect(tip).to_contain_text("No UI or 3D collider")
    assert unity.state()["clicks"] == []

    page.get_by_label("Layers").click()
    expect(tip).to_be_hidden()
    page.get_by_role("checkbox", name="Enemy").uncheck()
    expect(view.outline(SLIME)).to_be_hidden()
    expect(view.outline("Player")).to_be_visible()
    page.get_by_role("checkbox", name="Enemy").check()
    expect(view.outline(SLIME)).to_be_visible()
    view.button("Grid").click()
    expect(view.outline(SLIME)).to_be_hidden()
    expect(page.locator(".grid-lines")).to_be_hidden()


def test_each_button_and_each_route(unity, view):
    for button, said in [("left", "Click"), ("right", "Right click"), ("middle", "Middle click")]:
        view.click(SLIME, button=button)
        expect(view.outcome).to_have_text(re.compile(rf"^{said} \d+, \d+ → (about )?{SLIME} · mouse device"))
    expect(view.row("NullReferenceException")).to_be_visible()
    picture = view.picture.bounding_box()
    assert view.outcome.bounding_box()["y"] >= picture["y"] + picture["height"] - 1, "it hides none of the game"

    view.click(RESTART)
    expect(view.outcome).to_contain_text(f"{RESTART} · UI")
    view.page.keyboard.down("Alt")
    view.click(RESTART)
    view.page.keyboard.up("Alt")
    expect(view.outcome).to_contain_text("mouse device")
    view.picture_option("Mouse device only")
    view.click(RESTART)
    eventually(lambda: len(unity.state()["clicks"]) == 6)
    view.picture_option("UI only")
    view.click(SLIME)
    expect(view.outcome).to_have_text("There is no UI at that point.")
    assert [(click["button"].lower(), click["route"]) for click in unity.state()["clicks"]] == [
        *[(button, "device") for button in ("left", "right", "middle")],
        *[("left", route) for route in ("ui", "device", "device", "ui")],
    ]


def test_long_press_wheel_and_drag_and_drop(unity, view):
    mouse = view.page.mouse
    view.click("Level/Crate", delay=700)
    expect(view.outcome).to_contain_text("Long press")
    assert unity.state()["clicks"][0]["seconds"] >= 0.5
    mouse.wheel(0, -200)
    eventually(lambda: unity.state()["zoom"] == pytest.approx(1.1))

    seed, pot = view.middle_of("Canvas/Seed"), view.middle_of("Canvas/Pot")
    mouse.move(*seed)
    mouse.down()
    mouse.move(seed[0], seed[1] + 40, steps=3)
    eventually(lambda: unity.state()["dragging"])
    view.page.evaluate("dispatchEvent(new Event('blur'))")
    eventually(lambda: not unity.state()["dragging"])
    mouse.up()
    view.drag(seed, pot)
    expect(view.row("Seed planted")).to_be_visible()
    assert not unity.state()["dragging"]


def test_ui_that_covers_a_target_is_named(view):
    tree = view.middle_of("Level/Tree")
    view.page.mouse.move(*tree)
    # Zoomed in, a tree is behind the pot.
    view.page.mouse.wheel(0, -800)
    eventually(lambda: view.middle_of("Level/Tree") != tree)
    view.page.mouse.click(*view.point(260 / 1920, 140 / 1080))
    expect(view.outcome).to_contain_text("UI covers Tree")


def test_input_that_has_no_effect_says_why(unity, view):
    unity.configure(input_system=False)
    view.click(SLIME)
    expect(view.outcome).to_contain_text("Input System")
    expect(view.button("Drive")).to_be_disabled()
    expect(view.page.locator(".caveats")).to_contain_text("Input System")
    unity.configure(input_system=True)
    view.button("Pause").click()
    expect(view.status).to_have_text("Paused")
    view.click(SLIME)
    expect(view.outcome).to_contain_text("The game is paused")
    view.button("Stop").click()
    expect(view.status).to_have_text("Stopped")
    view.button("Drive").click()
    view.page.keyboard.press("w")
    expect(view.outcome).to_contain_text("The game is not playing")
    assert [(click["route"], click["hit"]) for click in unity.state()["clicks"]] == [("ui", None)]
