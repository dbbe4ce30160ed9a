from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support.browser import EditorPage, serious_findings
from tests.support.scripts import QUICK, edit
from tests.support.waiting import eventually


def tab_to(page, locator):
    for _ in range(60):
        page.keyboard.press("Tab")
        if locator.evaluate("wanted => wanted === document.activeElement"):
            return
    raise AssertionError(f"The keyboard does not reach {locator}")


def findings(page):
    """In both colour schemes. Only contrast can differ between them."""
    found = serious_findings(page)
    page.emulate_media(color_scheme="dark")
    found += serious_findings(page, "color-contrast", "link-in-text-block")
    page.emulate_media(color_scheme="light")
    return found


def test_axe_finds_nothing_serious_on_live_and_editors(view):
    page = view.page
    view.click("Level/Enemies/Slime", button="right")
    view.row("NullReferenceException").click()
    page.locator(".place").first.click()
    view.item("Player").click()
    expect(page.locator(".source")).to_be_visible()
    expect(view.inspector).to_contain_text("Jump Speed")
    view.button("Drive").click()
    page.get_by_label("More for the log").click()
    expect(view.picture).to_have_count(1)
    assert findings(page) == []

    view.picture_option("Size and device…")
    expect(page.get_by_label("Game tab")).to_be_visible()
    assert findings(page) == []
    view.button("Close").click()

    page.get_by_role("link", name="Editors").click()
    expect(page.get_by_role("article")).to_contain_text("1 error")
    assert findings(page) == []


@pytest.mark.slow
def test_axe_finds_nothing_serious_on_any_other_page(unity, panel, editor, view, invite):
    page, guest = view.page, invite("play")
    unity.configure(**QUICK)
    view.click("Level/Enemies/Slime")
    report = editor.post("save-report")["id"]
    editor.post("run-code", code="return (1;")
    edit(unity, "health = 3", "health = 4")
    editor.post("run-tests")
    ours = panel.url + editor.path
    for url, presses, shown in [
        (f"{ours}/files", [], ".tile"),
        (f"{ours}/report?{urlencode({'file': report})}", [], ".timeline"),
        (f"{ours}/tests", [], ".source"),
        (f"{ours}/code", [], ".diagnostic"),
        (f"{ours}/debug", [], "#first-scripts button"),
        (f"{ours}/tools#tool=announce", ["#run"], ".json"),
        (f"{ours}/activity", [], "[data-result]:visible"),
        (None, ["[data-opens=share]"], ".link"),
        (f"{panel.url}/diagnose", [], "#diagnosis li"),
        (f"{panel.url}/nowhere", [], ".empty"),
        (guest.link, [], ".large-play"),
    ]:
        if url:
            page.goto(url)
        for button in presses:
            page.click(button)
        page.locator(shown).first.wait_for()
        expect(page.locator("button[aria-busy]")).to_have_count(0)
        assert findings(page) == [], page.url


def test_the_keyboard_alone_plays_clicks_reads_and_inspects(new_page, panel, unity, editor):
    unity.set_playing(False)
    view = EditorPage(page := new_page())
    press = page.keyboard.press
    page.goto(panel.link)
    tab_to(page, page.get_by_role("link", name="Sky Garden"))
    press("Enter")
    expect(view.item("Player")).to_be_visible()
    tab_to(page, view.button("Play"))
    press("Enter")
    expect(view.status).to_have_text("Playing")
    expect(view.button("Stop")).to_be_focused()

    more = page.get_by_label("More for the picture")
    tab_to(page, more)
    press("Enter")
    tab_to(page, view.button("Size and device…"))
    press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    press("Escape")
    expect(more).to_be_focused()

    view.middle_of("Level/Enemies/Slime")
    tab_to(page, view.picture)
    eventually(lambda: press("ArrowRight") or "Slime" in page.locator(".hover-tip").text_content())
    press("Enter")
    expect(view.row("Slime took 1 damage")).to_be_visible()

    tab_to(page, view.log)
    press("ArrowUp")
    press("Enter")
    expect(view.log.locator(".trace")).to_be_visible()

    tab_to(page, view.tree)
    for _ in range(4):
        press("ArrowDown")
    press("ArrowRight")
    expect(view.item("Ground")).to_be_visible()
    press("ArrowRight")
    expect(view.inspector).to_contain_text("Level/Ground")
    press("ArrowLeft")
    press("ArrowLeft")
    expect(view.item("Ground")).to_be_hidden()
    expect(view.item("Level")).to_have_attribute("aria-selected", "true")
