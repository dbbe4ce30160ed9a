"""From the printed link to a click that lands."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import EditorPage
from tests.support.waiting import eventually

SLIME = "Level/Enemies/Slime"


def last_click(unity, count):
    click = eventually(lambda: unity.state()["clicks"][count - 1 :])[0]
    return click["x"], click["y"]


def sharp_pixels(view, ratio):
    """Only of a frame with a pixel for each of the screen's, since a change of size is no change in the game."""
    wanted = min(1920, view.picture.bounding_box()["width"] * ratio)
    width, pixels = view.picture.evaluate("canvas => [canvas.width, canvas.toDataURL()]")
    return pixels if abs(width - wanted) < 4 else None


def fit_stage(view, width, height):
    """Sizes the window so that the box around the picture has this size."""
    stage = view.page.locator(".picture-area")

    def fits():
        box, window = stage.bounding_box(), view.page.viewport_size
        short = {"width": round(width - box["width"]), "height": round(height - box["height"])}
        view.page.set_viewport_size({side: window[side] + short[side] for side in short})
        return not any(short.values()) and box

    return eventually(fits)


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
def test_play_see_and_hit_the_enemy(new_page, panel, open_unity, ratio):
    unity = open_unity(playing=False)
    unity.configure(animate=False, view_size=[1920, 1122], offset_y=42)
    editor = panel.add(unity.project)
    page = new_page(device_scale_factor=ratio)
    page.goto(panel.link)
    expect(page).to_have_url(f"{panel.url}/")
    page.get_by_role("link", name="Sky Garden").click()
    expect(page).to_have_url(panel.url + editor.path)

    view = EditorPage(page)
    expect(view.status).to_have_text("Stopped")
    view.button("Play").click()
    expect(view.status).to_have_text("Playing")
    expect(view.outline(SLIME)).to_have_text("Slime")
    expect(page.locator(".grid-lines .column").first).to_have_text("240")

    before = eventually(lambda: sharp_pixels(view, ratio), 30)
    view.click(SLIME)
    expect(view.outcome).to_contain_text(f" {SLIME} · mouse device")
    expect(view.row("Slime took 1 damage")).to_have_count(1)
    eventually(lambda: sharp_pixels(view, ratio) not in (None, before), 30)
    assert len(unity.state()["clicks"]) == 1

    box = fit_stage(view, 960, 540)
    assert view.picture.bounding_box() == pytest.approx(box, abs=0.5)
    page.mouse.click(box["x"] + 240, box["y"] + 135)
    assert last_click(unity, 2) == pytest.approx((480, 270 + 42), abs=1)


@pytest.mark.parametrize("ratio", [1, 1.5, 2])
def test_clicks_land_in_a_half_size_picture_and_in_a_letterbox(unity, visit, editor, ratio):
    view = visit(editor, device_scale_factor=ratio)
    view.shows_picture()
    box = fit_stage(view, 960, 540)
    view.page.mouse.click(box["x"] + 240, box["y"] + 135)
    assert last_click(unity, 1) == pytest.approx((480, 270), abs=1)

    box = fit_stage(view, 800, 800)
    view.page.mouse.click(box["x"] + 400, box["y"] + 100)
    view.page.mouse.click(box["x"] + 200, box["y"] + 265)
    assert last_click(unity, 2) == pytest.approx((480, 216), abs=1)
    assert len(unity.state()["clicks"]) == 2


def test_the_level_is_finished_with_clicks_a_drag_and_keys(unity, view):
    unity.configure(animate=True)
    for hits in (1, 2, 3):
        view.click(SLIME)
        expect(view.row("Slime took 1 damage")).to_have_count(hits)
    view.drag(view.point(180 / 1920, 992 / 1080), view.point(505 / 1920, 992 / 1080))
    expect(view.row("Gate opened")).to_be_visible()
    view.button("Drive").click()
    view.page.keyboard.down("w")
    expect(view.row("Level complete")).to_be_visible()
    view.page.keyboard.up("w")
    eventually(lambda: not unity.state()["held_keys"])
    assert unity.state()["score"] == 130
