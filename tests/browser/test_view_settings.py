from playwright.sync_api import expect

from tests.support.waiting import eventually


def shape(view):
    box = view.picture.bounding_box()
    return round(box["width"] / box["height"], 2)


def test_size_presets_custom_reset_and_the_simulator(unity, view):
    dialog = view.page.get_by_role("dialog")
    view.picture_option("Size and device…")
    expect(dialog).to_contain_text("Now 1920×1080")
    view.button("1080×1920").click()
    expect(dialog).to_contain_text("Now 1080×1920")
    eventually(lambda: shape(view) == 0.56)
    dialog.get_by_label("Width").fill("800")
    dialog.get_by_label("Height").fill("400")
    view.button("Set").click()
    eventually(lambda: shape(view) == 2)
    assert unity.state()["view_size"] == [800, 400]
    view.button("Reset").click()
    expect(dialog).to_contain_text("Now 1920×1080")

    dialog.get_by_role("combobox", name="Device").select_option(index=1)
    expect(dialog.get_by_label("Device Simulator")).to_be_checked()
    eventually(lambda: shape(view) < 1)
    dialog.get_by_label("Game tab").click()
    eventually(lambda: shape(view) == 1.78)
    expect(dialog.get_by_label("Game tab")).to_be_checked()


def test_a_window_is_captured_and_cannot_be_clicked(unity, view):
    dialog = view.page.get_by_role("dialog")
    view.picture_option("Capture an Editor window…")
    dialog.get_by_label("Tab title").fill("Insp")
    view.button("Capture").click()
    expect(dialog.locator(".problem")).to_contain_text("Insp")
    dialog.get_by_label("Match").select_option("Starts with")
    view.button("Capture").click()
    window = dialog.get_by_role("img", name="Editor window 1")
    window.click()
    assert window.evaluate("image => image.naturalWidth") > 0 and unity.state()["clicks"] == []


def test_clicks_land_and_messages_show_in_full_screen(unity, view):
    view.button("Full screen").click()
    eventually(lambda: view.page.evaluate("document.fullscreenElement?.ariaLabel") == "Game")
    expect(view.page.locator(".game-view").get_by_role("alert")).to_be_attached()
    view.click("Level/Enemies/Slime")
    eventually(lambda: unity.state()["score"] == 10)
    view.button("Full screen").click()
    eventually(lambda: view.page.evaluate("!document.fullscreenElement"))
