import re
import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import EditorPage
from tests.support.waiting import eventually

AWKWARD = "My Game [v2] #1 100%25 & 攻撃" + ("" if sys.platform == "win32" else " <b>")


@pytest.fixture
def page(new_page, panel):
    opened = new_page()
    opened.goto(panel.link)
    return opened


def test_a_card_is_live_until_its_editor_closes_and_is_removed(page, panel, unity, editor):
    card = page.get_by_role("article")
    expect(card).to_contain_text("Playing")
    expect(page.locator("#running-count")).to_have_text("1 running")
    eventually(lambda: card.locator("img").evaluate("image => image.naturalWidth"))
    unity.log("Boom", level="Error", count=2)
    expect(card).to_contain_text(re.compile(r"2 errors\s+1 warning"))

    # The card changes between press and release, and the click still counts.
    card.get_by_role("button", name="Stop").hover()
    page.mouse.down()
    with panel.socket("/editors") as other:
        unity.log("Boom", level="Error")
        eventually(lambda: "3 errors" in other.recv(15))
    page.mouse.up()
    expect(card).to_contain_text("Stopped")
    card.get_by_role("button", name="Play").click()
    expect(card).to_contain_text("Playing")
    assert unity.state()["playing"]

    unity.close()
    expect(card).to_contain_text("Not running")
    card.get_by_role("button", name="Remove").click()
    expect(page.get_by_role("heading", name="No Unity Editor is running")).to_be_visible()
    assert panel.editors() == []


def test_with_no_editor_the_page_offers_the_demo(page):
    page.get_by_role("button", name="Try the demo").click()
    view = EditorPage(page)
    expect(view.status).to_have_text("Playing")
    expect(page.get_by_text("Simulated", exact=True)).to_be_visible()
    view.shows_picture()


def test_projects_with_one_name_are_two_cards_that_each_reach_their_own(page, panel, open_unity):
    first, second = open_unity("a/Game"), open_unity("b/Game")
    for unity in (first, second):
        panel.add(unity.project)
    expect(page.get_by_role("link", name="Game")).to_have_count(2)
    card = page.get_by_role("article").filter(has_text=str(second.project))
    card.get_by_role("button", name="Stop").click()
    expect(card).to_contain_text("Stopped")
    assert (first.state()["playing"], second.state()["playing"]) == (True, False)


def test_adding_a_project_with_an_ime_a_bad_path_and_an_awkward_one(page, sandbox):
    submitted = []
    page.on("request", lambda request: request.method == "POST" and submitted.append(request.post_data_json["path"]))
    page.get_by_role("button", name="Add project").click()
    field, devtools = page.get_by_label("Project folder"), page.context.new_cdp_session(page)
    field.fill(f"{sandbox}/")
    devtools.send("Input.imeSetComposition", {"text": "攻撃", "selectionStart": 2, "selectionEnd": 2})
    devtools.send("Input.insertText", {"text": "攻撃"})
    # As Safari sends it: after the composition has ended.
    enter = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}
    devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": "\r", **enter})
    devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", **enter})
    page.keyboard.type("2\n")
    expect(page.get_by_role("dialog")).to_contain_text("攻撃2 does not exist")
    assert submitted == [f"{sandbox}/攻撃2"]

    project = sandbox / AWKWARD
    for folder in ("Assets", "ProjectSettings"):
        (project / folder).mkdir(parents=True)
    field.fill(f'"{project}"')
    field.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(AWKWARD)
    expect(page).to_have_title(f"{AWKWARD} · webpanel")
    expect(page.locator(".picture-message")).to_contain_text("Open this project in Unity")
    expect(EditorPage(page).button("Play")).to_be_disabled()
    page.get_by_role("link", name="Editors").click()
    expect(page.get_by_role("link", name=AWKWARD, exact=True)).to_be_visible()
    expect(page.get_by_text(str(project), exact=True)).to_be_visible()
