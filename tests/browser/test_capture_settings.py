"""What the picture's toolbar saves follows what was chosen there."""

from PIL import Image, ImageColor
from playwright.sync_api import expect

from webpanel.outputs.drawing import INKS


def test_video_settings_are_remembered(view):
    page = view.page
    page.get_by_label("Video settings").click()
    page.get_by_label("The live picture").check()
    page.get_by_label("Frames a second").select_option("10")
    page.get_by_label("Quality").select_option("low")
    page.goto(page.url)
    view.shows_picture()
    with page.expect_request("**/start-video") as started:
        view.button("Record video").click()
    assert started.value.post_data_json == {"source": "live", "fps": 10, "quality": "low"}


def test_the_grid_screenshot_leaves_out_hidden_layers(unity, view):
    page = view.page
    page.get_by_label("Layers").click()
    page.locator(".layers").get_by_label("UI", exact=True).uncheck()
    page.get_by_label("More screenshots").click()
    view.button("Screenshot with the grid and targets").click()
    expect(view.alert).to_contain_text("The screenshot was saved.")
    [saved] = (unity.project / ".webpanel/outputs/Screenshots").iterdir()
    with Image.open(saved) as image:
        colours = {colour for _, colour in image.getcolors(1 << 24)}
    assert [kind for kind, ink in INKS.items() if ImageColor.getrgb(ink) in colours] == ["collider"]
