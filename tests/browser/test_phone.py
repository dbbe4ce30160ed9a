import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, PHONE_ON_ITS_SIDE
from tests.support.waiting import eventually


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def edges(locator):
    return locator.evaluate_all("found => found.map(one => one.getBoundingClientRect().toJSON())")


def within(inner, outer):
    return all(
        outer[low] - 2 <= inner[low] and inner[high] <= outer[high] + 2
        for low, high in [("left", "right"), ("top", "bottom")]
    )


def test_touch_taps_holds_drags_and_scrolls(unity, visit, editor):
    view = visit(editor, **PHONE)
    slime = view.middle_of("Level/Enemies/Slime")
    view.page.touchscreen.tap(*slime)
    expect(view.row("Slime took 1 damage")).to_have_count(1)

    view.touch("Start", slime)
    view.page.wait_for_timeout(700)  # the length of the press
    view.touch("End")
    expect(view.outcome).to_contain_text("Long press")
    assert len(unity.state()["clicks"]) == 2
    assert view.picture.evaluate("canvas => !canvas.dispatchEvent(new Event('contextmenu', {cancelable: true}))")

    view.touch("Start", view.point(180 / 1920, 992 / 1080))
    for x in (300, 400, 505):
        view.touch("Move", view.point(x / 1920, 992 / 1080))
    view.touch("End")
    expect(view.row("Gate opened")).to_have_count(1)
    eventually(lambda: not unity.state()["dragging"])

    for phase, y in [("Start", 0.2), ("Move", 0.4), ("Move", 0.6)]:
        view.touch(phase, view.point(0.4, y), view.point(0.6, y))
    view.touch("End")
    eventually(lambda: unity.state()["zoom"] > 1)
    assert view.page.evaluate("scrollY") == 0


def test_on_screen_keys_are_held_together_chosen_and_remembered(unity, visit, editor):
    view = visit(editor, **PHONE)
    keys = view.page.get_by_role("group", name="On-screen keys").get_by_role("button")
    view.shows_picture()
    view.button("Drive").tap()
    view.touch("Start", middle(view.button("W")), middle(view.button("D")))
    eventually(lambda: unity.state()["held_keys"] == ["D", "W"])
    view.touch("End")
    eventually(lambda: unity.state()["held_keys"] == [])

    view.button("Keys…").tap()
    for name in ("Space", "Shift", "Close"):
        view.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).tap()
    expect(keys).to_have_text(["W", "A", "S", "D", "Shift"])
    view.page.reload()
    view.shows_picture()
    view.button("Drive").tap()
    keys.last.tap()
    expect(view.row("Key ShiftLeft")).to_have_count(1)
    eventually(lambda: unity.state()["held_keys"] == [])


@pytest.mark.parametrize("phone", [PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
def test_the_picture_comes_first_and_nothing_covers_it_or_leaves_the_screen(visit, editor, phone):
    view = visit(editor, **phone)
    page, size = view.page, phone["viewport"]
    screen = {"left": 0, "top": 0, "right": size["width"], "bottom": size["height"]}
    view.middle_of("Canvas/RestartButton")
    view.button("Drive").tap()
    [picture] = edges(view.picture)
    assert within(picture, screen) and page.evaluate("document.documentElement.scrollWidth") == size["width"]
    for key in edges(page.locator(".drive-bar button:visible")):
        beside = key["right"] <= picture["left"] or key["left"] >= picture["right"] or key["top"] >= picture["bottom"]
        assert beside and within(key, screen)
    labels = page.evaluate("[...document.querySelectorAll('.target span')].map(label => label.getBoundingClientRect())")
    assert labels and all(within(label, picture) for label in labels)
    for one_row in (".game-view > .toolbar:first-child > :is(.segments, .menu)", ".recorders > *", "[data-level]"):
        assert len({round(box["top"]) for box in edges(page.locator(one_row))}) == 1
    assert view.tree.bounding_box()["height"] == pytest.approx(view.inspector.bounding_box()["height"], abs=2)

    for menu in page.locator(".menu").all():
        menu.locator("summary").tap()
        eventually(lambda menu=menu: within(edges(menu.locator("> div"))[0], screen))
        page.keyboard.press("Escape")
