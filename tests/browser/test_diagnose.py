from playwright.sync_api import expect

from tests.support.browser import serious_findings


def test_diagnose_asks_first_and_shows_progress_and_the_table(new_page, panel, unity, editor):
    unity.set_playing(False)
    page = new_page()
    page.goto(f"{panel.url}/diagnose?token={panel.token}")
    start = page.get_by_role("button", name="Play and measure")

    questions = []
    page.once("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    start.click()
    expect(start).not_to_have_attribute("aria-busy", "true")
    assert "starts the game" in questions[0]
    assert editor.get("jobs")["jobs"] == []

    page.on("dialog", lambda dialog: dialog.accept())
    start.click()
    expect(page.get_by_role("progressbar", name="Play check")).to_be_visible()
    editor.get("wait", playing=True)
    page.reload()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("heading", name="Play check")).to_contain_text("Cancelled", timeout=60_000)
    expect(page.get_by_role("listitem").filter(has_text="Left Play Mode.")).to_contain_text("OK")
    assert not unity.state()["playing"] and serious_findings(page) == []
