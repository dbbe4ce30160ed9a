"""The Tests page runs what it shows, whatever other tabs and the browser's history hold."""

import pytest
from playwright.sync_api import expect

from tests.support.scripts import QUICK


@pytest.fixture
def page(unity, editor, visit):
    unity.set_playing(False)
    unity.configure(**QUICK)
    page = visit(editor).page
    page.get_by_role("link", name="Tests").click()
    page.get_by_label("Verify runs these tests too").check()
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def verdict(page):
    return page.get_by_role("region", name="Verdict")


def test_each_tab_runs_its_own_filter_and_the_verdict_names_it(page):
    second = page.context.new_page()
    second.goto(page.url)
    second.get_by_placeholder("All tests").fill("Gate")
    press(page, "Run tests")
    expect(verdict(page)).to_contain_text("1 skipped, 5 passed.")
    expect(verdict(page)).to_contain_text("All tests")

    press(second, "Run tests")
    expect(verdict(page)).to_contain_text('Filter: regex "Gate".')

    page.get_by_role("link", name="Files").click()
    press(page, "Verify")
    expect(page.locator("#toasts")).to_contain_text("1 skipped, 5 passed.")


@pytest.mark.parametrize("choice", ["save", "discard"])
def test_back_does_not_restore_the_choice_for_unsaved_scenes(page, unity, choice):
    unity.configure(dirty_scene=True)
    unsaved = page.get_by_label("Unsaved scenes")
    unsaved.select_option(choice)
    page.get_by_role("link", name="Files").click()
    page.go_back()
    press(page, "Verify")
    expect(verdict(page)).to_contain_text("unsaved scene or prefab changes")
    expect(unsaved).to_have_value("refuse")
    assert unity.state()["scenes_saved"] == 0

    # Playwright switches the back/forward cache off, so this stands in for a return from it.
    unsaved.select_option(choice)
    page.evaluate("setTimeout(() => dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true})))")
    expect(unsaved).to_have_value("refuse")
    expect(page.get_by_label("Verify runs these tests too")).to_be_checked()


def test_take_over_runs_what_is_on_screen_by_then(page, unity):
    unity.set_playing(True)
    unity.configure(snippets_fail=True)
    (unity.project / "Assets/InitTestScene1.unity").touch()
    page.get_by_placeholder("All tests").fill("Gate")
    press(page, "Run tests")
    expect(verdict(page)).to_contain_text("seems to be a test run")
    page.get_by_placeholder("All tests").fill("Slime")
    press(page, "Take over and run")
    expect(verdict(page)).to_contain_text('Filter: regex "Slime".')
