"""The Debug page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.agent import Agent
from tests.support.browser import PHONE, EditorPage, serious_findings
from tests.support.debugging import DAMAGE, ENEMY, HEIGHT, JUMP, PLAYER, edited, in_debug, save_edit
from tests.support.panel import Panel
from tests.support.scripts import QUICK


class DebugPage(EditorPage):
    def __init__(self, page):
        super().__init__(page)
        self.points, self.hit, self.watches = map(page.locator, ("#points", "#hit", "#watches"))
        self.reloaded, self.patches = map(page.locator, ("#reloaded", "#patches"))

    def open(self, file):
        self.page.locator("#choose-script").click()
        self.page.get_by_label("Search scripts").fill(file.rpartition("/")[2].lower())
        self.page.get_by_role("dialog").get_by_role("button", name=file).click()
        expect(self.page.locator("#lines")).to_have_attribute("data-script", file)

    def line(self, number):
        return self.page.locator(f'#lines [data-line="{number}"]')

    def watch(self, expression):
        self.page.get_by_label("Watch expression").fill(expression)
        self.page.get_by_label("Watch expression").press("Enter")


@pytest.fixture
def debug(new_page, panel):
    def open_page(unity, **options):
        page = new_page(**options)
        page.goto(f"{panel.url}{panel.add(unity.project).path}/debug?token={panel.token}")
        return DebugPage(page)

    return open_page


def test_a_key_press_hits_a_pause_point_and_watches_follow_each_step(unity, debug):
    view = debug(unity)
    view.button(PLAYER).click()
    view.line(JUMP).click()
    expect(view.page.locator("#needs-debug")).to_contain_text("need Debug code optimisation")
    assert unity.calls("set-code-optimization-debug") == []
    view.button("Switch to Debug and arm").click()
    expect(view.points).to_contain_text("expires in 10 min")
    expect(view.line(JUMP)).to_have_attribute("data-state", "armed")

    view.watch("nonsense <b>")
    expect(view.alert).to_contain_text("does not compile")
    view.watch(HEIGHT)
    value = view.watches.locator(".value")
    expect(value).to_have_text("0.9000")

    view.button("Drive").click()
    view.page.keyboard.press("Space")
    expect(view.status).to_contain_text("Paused")
    expect(view.hit.get_by_role("row", name="jumpSpeed")).to_contain_text("7")
    expect(view.hit.get_by_role("group", name="History").get_by_role("button")).to_have_count(1)
    expect(view.line(JUMP)).to_have_class("here")
    view.shows_picture()
    for _ in range(2):
        before = value.text_content()
        view.button("Step").click()
        expect(value).not_to_have_text(before)
        assert float(value.text_content()) > float(before)
    assert serious_findings(view.page) == []
    view.hit.get_by_role("button", name="PlayerController.Update").click()
    expect(view.page.locator("#lines .sought")).to_contain_text("Move(Keyboard.current)")
    save_edit(unity, PLAYER, ("20f", "19f"))
    view.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(view.page.locator("#lines")).to_contain_text("19f")
    expect(view.page.locator("#lines .sought")).to_have_count(1)
    expect(view.line(JUMP)).to_have_class("here")

    view.button(f"Remove {HEIGHT}").click()
    expect(value).to_have_count(0)
    view.button("Resume").click()
    expect(view.status).to_contain_text("Playing")
    assert unity.state()["held_keys"] == []
    expect(view.page.locator("#lines .here")).to_have_count(0)
    unity.set_paused(True)
    view.page.reload()
    expect(view.status).to_contain_text("Paused")
    expect(view.line(JUMP)).to_have_attribute("data-state", "hit")
    expect(view.page.locator("#lines .here")).to_have_count(0)


def test_the_panels_points_stay_its_own_after_a_restart(unity, new_page, sandbox, panel):
    agent, editor = Agent(in_debug(unity)), panel.add(unity.project)
    editor.post("arm-pause-point", file=PLAYER, line=JUMP)
    editor.post("arm-pause-point", file=ENEMY, line=DAMAGE)
    panel.stop()
    agent.call("enable-pause-point", File=ENEMY, Line=DAMAGE, TimeoutSeconds=600)
    with Panel(sandbox, forked=True) as restarted:
        view = DebugPage(new_page())
        view.page.goto(f"{restarted.url}{restarted.add(unity.project).path}/debug?token={restarted.token}")
        rows = view.points.get_by_role("listitem")
        expect(rows).to_have_count(2)
        expect(rows.filter(has_text="Someone else's")).to_contain_text(["Enemy.cs"])
        view.button(f"Remove PlayerController.cs:{JUMP}").click()
        expect(rows).to_contain_text(["Enemy.cs"])
        expect(rows).to_have_count(1)
    assert [call["params"]["Id"] for call in unity.calls("clear-pause-point")] == [f"{PLAYER}:{JUMP}"]


def test_points_expire_are_rearmed_and_may_be_someone_elses(unity, debug):
    agent = Agent(in_debug(unity))
    view = debug(unity, color_scheme="dark", **PHONE)
    view.open(ENEMY)
    agent.call("enable-pause-point", File=ENEMY, Line=DAMAGE, TimeoutSeconds=600, Mode="trace")
    theirs = view.points.get_by_role("listitem").filter(has_text="Someone else's")
    expect(theirs.get_by_role("button")).to_have_text([f"Enemy.cs:{DAMAGE}"])
    view.line(DAMAGE).click()
    expect(view.alert).to_contain_text("left alone")
    view.picture.scroll_into_view_if_needed()
    for _ in range(2):
        view.click("Level/Enemies/Slime")
    history = view.hit.get_by_role("group", name="History").get_by_role("button")
    expect(history).to_have_count(2)
    expect(view.hit.get_by_role("row", name="health")).to_contain_text("health 2")
    history.last.click()
    expect(view.hit.get_by_role("row", name="health")).to_contain_text("health 3")
    assert serious_findings(view.page) == []
    assert view.page.evaluate("document.querySelector('#debug').scrollWidth") <= 390

    view.page.get_by_label("Keep on reload").uncheck()
    view.page.get_by_label("Line", exact=True).fill(str(DAMAGE + 1))
    view.button("Arm").click()
    mine = view.points.get_by_role("listitem").filter(has_text=f"Enemy.cs:{DAMAGE + 1}")
    expect(mine).to_contain_text("Armed")
    unity.reload(0.2)
    expect(mine).to_contain_text("Lost in a reload")
    view.button("Re-arm").click()
    expect(mine).to_contain_text("Armed")
    assert unity.calls("clear-pause-point") == []
    view.line(DAMAGE + 1).click()
    expect(mine).to_have_count(0)

    view.page.get_by_label("Expires").evaluate("select => select.selectedOptions[0].value = 1")
    view.line(DAMAGE + 1).click()
    expect(mine).to_contain_text("Expired")
    expect(view.button("Re-arm")).to_be_visible()


def test_hot_reload_gives_each_methods_outcome_and_reason(unity, debug):
    view = debug(unity)
    expect(view.patches).to_contain_text("No method is patched")
    expect(view.button("Preview…")).to_be_disabled()
    changes = ("20f", "9f"), ("return jumpSpeed;", "return jumpSpeed"), ('"Player ready"', "base.name")
    save_edit(unity, PLAYER, *changes)
    view.button("Apply").click()
    rows = view.reloaded.get_by_role("listitem")
    expect(rows).to_contain_text(["Skipped PlayerController.Start", "Patched PlayerController.Move", "Failed"])
    expect(rows).to_contain_text(["base member", "", "; expected"])
    expect(view.patches.get_by_role("listitem")).to_contain_text(["Active PlayerController.Move"])
    view.page.reload()
    expect(rows).to_have_count(3)
    view.button("Revert").click()
    expect(view.reloaded).to_contain_text("Reverted 1")
    expect(view.patches).to_contain_text("No method is patched")


def test_a_compile_ends_what_was_patched(unity, editor, debug):
    unity.configure(**QUICK)
    view = debug(unity)
    save_edit(unity, PLAYER, ("20f", "9f"))
    view.button("Apply").click()
    expect(view.patches).to_contain_text("Active PlayerController.Move")
    expect(view.reloaded).to_contain_text("Patched PlayerController.Move")
    editor.post("compile")
    for _ in range(2):
        expect(view.reloaded).to_contain_text("No longer patched PlayerController.Move")
        expect(view.reloaded).not_to_contain_text("Patched")
        view.page.reload()


def test_a_previews_text_outlasts_the_page_and_a_change_on_disk(open_unity, debug):
    unity = open_unity(bridges=["unity-cli"])
    view, edit = debug(unity), edited(unity, PLAYER, ("20f", "9f"))
    text = view.page.get_by_label("Edited script")
    view.open(PLAYER)
    view.button("Preview…").click()
    text.fill(edit)
    save_edit(unity, PLAYER, ("20f", "19f"))
    view.page.reload()
    expect(view.line(1)).to_be_visible()
    view.button("Preview…").click()
    expect(text).to_have_value(edit)
    expect(view.page.get_by_role("dialog")).to_contain_text("has changed on disk")
    view.page.once("dialog", lambda question: question.accept())
    view.button("Discard the edit").click()
    expect(text).to_have_value(re.compile("19f"))

    key = view.page.evaluate("Object.keys(localStorage).find(key => key.includes('.preview.'))")
    view.page.evaluate("key => localStorage.setItem(key, '{\"version\":2}')", key)
    text.fill(edit)
    expect(view.page.get_by_role("dialog")).to_contain_text("Upgrade webpanel")
    assert view.page.evaluate("key => localStorage.getItem(key)", key) == '{"version":2}'


def test_unity_cli_previews_an_edit_and_reverts_by_stopping(open_unity, debug):
    unity = open_unity(bridges=["unity-cli"])
    view, on_disk = debug(unity), edited(unity, PLAYER)
    expect(view.points).to_contain_text("unity-cli has no pause points")
    expect(view.button("Apply")).to_be_disabled()
    view.open(PLAYER)
    view.button("Preview…").click()
    view.page.get_by_label("Edited script").fill(edited(unity, PLAYER, ("20f", "9f")))
    view.button("Apply the preview").click()
    expect(view.reloaded).to_contain_text("Applied Move")
    expect(view.patches).to_contain_text(f"Previewing {PLAYER}")
    assert edited(unity, PLAYER) == on_disk
    unity.reload(0.5)
    expect(view.reloaded).to_contain_text("No longer patched Move")
    expect(view.patches).not_to_contain_text("Applied")
    view.page.on("dialog", lambda question: question.accept())
    view.button("Revert").click()
    expect(view.status).to_contain_text("Stopped")
    expect(view.patches).to_contain_text("No method is patched")


def test_unity_mcp_says_why_it_cannot(open_unity, debug):
    view = debug(open_unity(bridges=["unity-mcp"]))
    expect(view.points).to_contain_text("UnityMCP has no pause points")
    expect(view.watches).to_contain_text("UnityMCP has no watch expressions")
    expect(view.patches).to_contain_text("UnityMCP has no hot reload")
    for name in ("Arm", "Add", "Apply", "Preview…", "Revert"):
        expect(view.button(name)).to_be_disabled()
