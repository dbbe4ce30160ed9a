"""A control that cannot be used says why to a finger and to the keyboard, and does nothing."""

from playwright.sync_api import expect

from tests.support.browser import PHONE


def test_a_tap_or_the_focus_shows_the_reason_until_it_ends(unity, visit, editor):
    unity.configure(disabled_tools=["simulate-keyboard"])
    view = visit(editor, **PHONE)
    page, drive, tip = view.page, view.button("Drive"), view.page.get_by_role("tooltip")
    expect(drive).to_be_disabled()
    drive.tap(force=True)
    expect(tip).to_contain_text("simulate-keyboard is disabled")
    expect(tip).to_be_in_viewport(ratio=1)
    view.button("Click").tap()
    expect(tip).to_be_hidden()

    view.button("Inspect").focus()
    page.keyboard.press("Tab")
    expect(tip).to_contain_text("simulate-keyboard is disabled")
    page.keyboard.press("Enter")
    expect(drive).to_have_attribute("aria-pressed", "false")
    unity.configure(disabled_tools=[])
    expect(tip).to_be_hidden()
    page.keyboard.press("Enter")
    expect(drive).to_have_attribute("aria-pressed", "true")


def test_no_page_has_a_reason_that_only_a_pointer_can_reach(unity, panel, editor, visit):
    unity.set_playing(False)
    view = visit(editor)
    for tab in ["", "/files", "/code", "/debug", "/tools#tool=announce", "/activity"]:
        view.page.goto(panel.url + editor.path + tab)
        expect(view.button("Pause")).to_be_disabled()
        view.button("Pause").focus()
        expect(view.page.get_by_role("tooltip")).to_have_text("The game is not playing.")
        expect(view.page.locator("button:disabled, button[aria-disabled=true]:not([title])")).to_have_count(0)


def test_disabled_fields_keep_their_values(open_unity, panel, visit):
    page = visit(panel.add(open_unity("Other", bridges=["unity-mcp"]).project)).page
    page.get_by_role("link", name="Debug").click()
    for label, key in [("Expires", "ArrowDown"), ("Keep on reload", "Space"), ("Line", "7")]:
        field = page.get_by_label(label, exact=True)
        expect(field).to_be_disabled()
        field.press(key)
        expect(page.get_by_role("tooltip")).to_have_text(field.get_attribute("title"))
    kept = page.locator("#arming").evaluate("form => Object.fromEntries(new FormData(form))")
    assert kept == {"mode": "single-shot", "seconds": "600", "keep": "on", "line": ""}
