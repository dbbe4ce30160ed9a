"""How work ended is told truly, on whichever page the user has reached, and by one clock."""

from datetime import datetime, timedelta, timezone

import pytest
from playwright.sync_api import expect

from tests.support.scripts import QUICK, edit
from tests.support.waiting import eventually


def go_to(page, tab):
    page.get_by_role("navigation", name="This Editor").get_by_role("link", name=tab).click()
    expect(page.get_by_role("link", name=tab, exact=True)).to_have_attribute("aria-current", "page")


@pytest.mark.parametrize("bridge", ["uloop", "unity-mcp", "unity-cli"])
def test_activity_gives_each_verdict_and_its_result(open_unity, panel, visit, bridge):
    unity = open_unity(bridges=[bridge], playing=False)
    unity.configure(animate=False, **{**QUICK, "compile_seconds": 0.6})
    editor = panel.add(unity.project)
    for old, new in [("health = 3;", "health = 3"), ("health = 3", "health = 3;")]:
        edit(unity, old, new)
        editor.post("verify")
    page = visit(editor).page
    go_to(page, "Activity")
    rows = page.locator(".activity-entry")
    expect(rows.locator(".pill")).to_have_text(["Passed", "Failed"])
    expect(page.locator("#job-lists .pill")).to_have_text(["Passed", "Failed"])
    rows.last.locator("summary").click()
    rows.last.get_by_role("button", name="Result").click()
    expect(page.get_by_role("dialog")).to_contain_text("CS1002")
    assert all(entry["ms"]["editor"] > entry["ms"]["waiting"] for entry in editor.get("activity")["entries"])


def test_a_call_is_named_by_its_tool_and_merged_only_with_the_same_result(unity, editor, visit):
    for message in ("one", None, "two"):
        if message:
            unity.log(message)
        editor.post("call", name="get-logs")
    edit(unity, "health = 3", "health = 4")
    unity.configure(**QUICK)
    editor.post("run-tests")
    editor.post("run-code", code="return (1;")
    page = visit(editor).page
    go_to(page, "Activity")
    rows = page.locator(".activity-entry")
    expect(rows.locator("strong")).to_have_text(["run-code", "run-tests", "get-logs", "get-logs"])
    expect(rows.locator(".pill")).to_have_text(["Compile error", "Failed", "Done", "Done"])
    expect(rows.last).to_contain_text("×2")


@pytest.mark.parametrize("is_answered", [True, False])
def test_a_verify_that_ends_between_two_pages_is_announced_once(unity, editor, view, is_answered):
    page, live = view.page, view.page.url
    unity.configure(**{**QUICK, "compile_seconds": 1})
    edit(unity, "health = 3;", "health = 3")
    if not is_answered:
        page.evaluate("() => { const send = fetch; fetch = (...given) => new Promise(() => send(...given)); }")
    view.button("Verify").click()
    page.locator("#running .job").wait_for()
    page.goto("about:blank")
    eventually(lambda: editor.get("jobs")["jobs"][0]["ended"])
    page.goto(f"{live}/files")
    expect(view.alert).to_contain_text("Verify failed. The compile failed with 1 error.")
    go_to(page, "Activity")
    expect(page.locator("#job-lists .pill")).to_have_text("Failed")
    expect(page.locator("#toasts")).to_be_empty()


def test_a_tool_call_that_was_left_links_to_its_result(unity, editor, view):
    page = view.page
    page.goto(f"{page.url}/tools#tool=get-logs")
    editor.post("pace", pace="hands-off")
    unity.delay_reply("get-logs", 2)
    page.locator("#run").click()
    go_to(page, "Files")
    view.alert.get_by_role("link", name="Details").click()
    expect(page.get_by_role("dialog", name="Result")).to_contain_text("Copy JSON")


def test_recordings_and_replays_are_announced_on_any_page(unity, editor, view):
    page, live = view.page, view.page.url
    editor.post("start-recording")
    editor.input("key", code="KeyW")
    go_to(page, "Activity")
    file = editor.post("stop-recording")["file"]
    expect(view.alert).to_contain_text("The input recording was saved.")
    for _ in range(2):
        page.goto("about:blank")
        unity.garble_reply("simulate-keyboard", "noise")
        editor.post("start-replay", file=file)
        eventually(lambda: editor.get("takes")["replay"]["failed"])
        page.goto(live)
        expect(view.alert).to_contain_text("The replay stopped at input 1")


def test_a_new_error_marks_the_title_until_the_console_is_seen(unity, view):
    page, title = view.page, view.page.title()
    unity.log("Seen at once", level="Error")
    expect(view.row("Seen at once")).to_be_visible()
    go_to(page, "Activity")
    expect(page.get_by_text("Verify, tests, code and tool calls")).to_be_visible()
    expect(page).to_have_title(f"Activity · {title}")
    unity.log("NullReferenceException", level="Error")
    expect(page).to_have_title(f"(Error) Activity · {title}")
    go_to(page, "Files")
    expect(page).to_have_title(f"(Error) Files · {title}")
    go_to(page, "Live")
    expect(view.row("NullReferenceException")).to_be_visible()
    expect(page).to_have_title(title)

    page.evaluate("document.hasFocus = () => false")
    unity.log("Behind Unity", level="Error")
    expect(page).to_have_title(f"(Error) {title}")
    page.evaluate("delete document.hasFocus; dispatchEvent(new Event('focus'))")
    expect(page).to_have_title(title)


def test_times_are_the_browsers(unity, editor, visit):
    def there(moment):
        return f"{datetime.fromtimestamp(moment, timezone(timedelta(hours=5, minutes=45))):%H:%M}"

    editor.post("save-screenshot")
    unity.configure(**QUICK)
    editor.post("verify")
    (file,), (job,) = editor.get("files")["files"], editor.get("jobs")["jobs"]
    page = visit(editor, timezone_id="Asia/Kathmandu").page
    go_to(page, "Files")
    expect(page.get_by_role("main")).to_contain_text(there(file["modified"]))
    go_to(page, "Tests")
    expect(page.locator("#verdict")).to_contain_text(there(job["started"]))
    go_to(page, "Activity")
    expect(page.locator("#job-lists")).to_contain_text(there(job["ended"]))
    expect(page.locator(".activity-entry").first).to_contain_text(there(editor.get("activity")["entries"][-1]["time"]))
