"""The Activity page, and the keyboard shortcuts."""

import json

from playwright.sync_api import expect

from tests.support.browser import serious_findings
from tests.support.scripts import QUICK, edit
from tests.support.waiting import eventually


def test_a_script_and_an_agent_are_followed_live(unity, editor, view):
    page = view.page
    page.get_by_role("link", name="Activity").click()
    editor.refused("POST", "pace", pace="<b>fast</b>")
    row = page.locator(".activity-entry").filter(has_text="<b>fast</b>")
    row.get_by_text("Bad input").click()
    expect(row.get_by_text("pace must be")).to_be_visible()
    for _ in range(3):
        editor.get("targets")
    expect(page.locator(".activity-entry").first).to_contain_text("targets ×3")
    expect(page.locator(".activity-entry")).to_have_count(2)

    unity.hold_slot("run-tests", 60)
    expect(page.locator(".activity-entry").first).to_contain_text("Another client")
    page.on("dialog", lambda question: question.accept())
    cancel = page.get_by_role("region", name="Jobs", exact=True).get_by_role("button", name="Cancel")
    expect(cancel).to_be_visible()
    assert serious_findings(page) == []
    cancel.click()
    expect(page.get_by_text("Nothing long is running")).to_be_visible()


def test_a_result_is_shown_as_on_its_own_page_and_a_closed_unity_is_explained(unity, editor, visit):
    unity.configure(**QUICK)
    edit(unity, "health = 3", "health = 4")
    editor.post("run-tests")
    view = visit(editor, permissions=["clipboard-read", "clipboard-write"])
    page = view.page
    page.get_by_role("link", name="Activity").click()
    editor.post("call", name="announce", arguments={"Text": "攻撃"})

    page.get_by_role("listitem").filter(has_text="Test run").get_by_role("button").click()
    result = page.get_by_role("dialog", name="Test run")
    expect(result.locator(".here")).to_have_css("white-space", "pre")
    expect(result.get_by_role("button")).to_have_count(1)
    view.button("Close").click()

    page.get_by_role("listitem").filter(has_text="announce").get_by_role("button").click()
    view.button("Copy JSON").click()
    expect(view.button("Copied")).to_be_visible()
    assert json.loads(page.evaluate("navigator.clipboard.readText()"))["Lines"] == ["攻撃"]

    unity.close()
    expect(page.locator("#editor-problem")).to_contain_text("Open this project in Unity")


def test_shortcuts_rest_while_typing_or_driving(unity, view):
    page = view.page
    page.keyboard.press("Shift+U")
    expect(view.status).to_have_text("Paused")
    expect(view.button("Resume")).to_be_enabled()
    page.keyboard.press("Shift+U")
    expect(view.status).to_have_text("Playing")

    page.keyboard.press("Shift+D")
    page.keyboard.press("Shift+P")
    eventually(lambda: any(call["params"].get("Key") == "P" for call in unity.calls("simulate-keyboard")))
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.keyboard.press("Shift+P")
    expect(page.get_by_label("Search the log")).to_have_value("P")
    assert unity.state()["playing"]

    view.picture.focus()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keyboard shortcuts")).to_contain_text("Play or stop")
    page.keyboard.press("Escape")
    page.keyboard.press("7")
    expect(page.get_by_role("heading", name="What was done")).to_be_visible()
