from playwright.sync_api import expect

from tests.support.browser import serious_findings
from tests.support.waiting import eventually

BROKEN = 'Debug.Log("<i>攻撃</i>");\nvar path = (@"C:\\new";\nreturn path;'
MENDED = BROKEN.replace("(@", "@")


def test_a_snippet_is_mended_run_saved_deleted_and_restored(panel, open_unity, new_page):
    unity = open_unity(bridges=["unity-cli"], playing=False)
    page = new_page()
    editor = panel.add(unity.project)
    eventually(lambda: not editor.get("logs")["unread"])  # Reading the Console takes one snippet.
    page.goto(f"{panel.url}{editor.path}/code?token={panel.token}")
    text, result = page.get_by_label("C# code"), page.get_by_role("region", name="Result")
    history, saved = page.get_by_role("region", name="History"), page.get_by_role("region", name="Saved snippets")
    expect(page.get_by_text("127 of 128 snippets left")).to_be_visible()

    text.fill(BROKEN)
    page.reload()
    expect(text).to_have_value(BROKEN)
    text.dispatch_event("keydown", {"key": "Enter", "ctrlKey": True, "isComposing": True})
    text.press("Control+Enter")
    result.get_by_role("button", name="Line 2").click()
    expect(page.locator("#gutter .marked")).to_have_text("2")
    assert text.evaluate("text => text.selectionStart") == BROKEN.index(";\nreturn")
    assert serious_findings(page) == []

    text.fill(MENDED)
    expect(page.locator("#gutter .marked")).to_have_count(0)
    text.press("Meta+Enter")
    expect(result).to_contain_text(f"It received:\n{MENDED}")
    expect(result.get_by_role("listitem")).to_have_text("Log<i>攻撃</i>")
    expect(page.get_by_text("126 of 128 snippets left")).to_be_visible()
    assert [call["params"]["code"] for call in unity.calls("eval_csharp")] == [BROKEN, MENDED]

    page.get_by_role("button", name="Save…").click()
    page.get_by_role("dialog").get_by_label("Name").fill("道 <1>")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("A name needs")
    page.get_by_role("dialog").get_by_label("Name").fill("道 & path")
    page.keyboard.press("Enter")
    saved.get_by_label("Delete 道 & path").click()
    page.get_by_role("button", name="Undo").click()

    history.get_by_role("button", name="Compile error").click()
    expect(text).to_have_value(BROKEN)
    expect(page.locator("#gutter .marked")).to_have_text("2")

    text.fill("// not kept anywhere")
    page.once("dialog", lambda question: question.dismiss())
    with page.expect_event("dialog"):
        saved.get_by_role("button", name="道 & path", exact=True).click()
    expect(text).to_have_value("// not kept anywhere")
    page.once("dialog", lambda question: question.accept())
    saved.get_by_role("button", name="道 & path", exact=True).click()
    expect(text).to_have_value(MENDED)


def test_a_snippet_that_is_still_running_says_so_after_a_reload(panel, editor, new_page):
    id = editor.begin("run-code", code="await Task.Delay(600000);")
    eventually(lambda: editor.get("job", id=id)["job"]["step"] == "Running in Unity")
    page = new_page()
    page.goto(f"{panel.url}{editor.path}/code?token={panel.token}")
    result, history = page.get_by_role("region", name="Result"), page.get_by_role("region", name="History")
    history.get_by_role("button", name="Running").click()
    expect(result.locator(".pill")).to_have_text("Running")
    page.get_by_role("button", name="Cancel").click()
    expect(history.locator(".pill")).to_have_text("Cancelled")
