"""Verify and the Tests page, on each bridge."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_findings
from tests.support.scripts import QUICK, edit


@pytest.fixture(params=["uloop", "unity-cli", "unity-mcp"])
def bridge(request):
    return request.param


@pytest.fixture
def unity(open_unity, bridge):
    started = open_unity(bridges=[bridge])
    started.configure(animate=False, **QUICK)
    return started


def test_a_compile_error_and_a_failed_test_are_fixed_until_verify_is_green(unity, editor, visit, bridge):
    view = visit(editor)
    page, verdict = view.page, view.page.get_by_role("region", name="Verdict")
    edit(unity, "int health = 3;", "int health = 4")
    view.button("Verify").click()
    expect(view.alert).to_contain_text("Verify failed. The compile failed with 1 error.")
    page.get_by_role("link", name="Details").click()
    expect(verdict).to_contain_text("CS1002: ; expected")
    expect(verdict.locator(".here")).to_contain_text("public int health = 4")
    expect(view.button("Force a full compile")).to_be_enabled(enabled=bridge == "uloop")

    edit(unity, "health = 4", "health = 4;")
    page.get_by_label("Verify runs these tests too").check()
    view.button("Verify").click()
    page.locator("#running .job, #rerun-failed").first.wait_for()
    page.reload()
    expect(verdict).to_contain_text("Compiled. Tests: 1 failed, 1 skipped, 4 passed.")
    expect(verdict.get_by_text("But was:")).to_be_visible()
    expect(verdict.locator(".here")).to_contain_text("Assert.AreEqual(3, enemy.health);")
    if bridge == "uloop":
        assert serious_findings(page) == []

    edit(unity, "health = 4;", "health = 3")
    view.button("Rerun failed").click()
    expect(verdict).to_contain_text("The compile failed")
    page.reload()
    expect(page.locator("#last-failures")).to_contain_text("SlimeFallsAfterThreeHits")
    edit(unity, "health = 3", "health = 3;")
    view.button("Rerun failed").click()
    expect(verdict).to_contain_text("Compiled. Tests: 1 passed.")
    view.button("Verify").click()
    expect(verdict).to_contain_text("Compiled. Tests: 1 skipped, 5 passed.")
    expect(verdict.get_by_role("heading")).to_have_text("Passed")

    if bridge == "uloop":
        page.get_by_label("Open a result file").select_option(index=1)
        expect(verdict.get_by_role("heading")).to_have_text("Failed")
        expect(verdict.get_by_text("SlimeFallsAfterThreeHits", exact=True)).to_be_visible()


@pytest.mark.parametrize("bridge", ["uloop"])
def test_a_saved_play_mode_result_is_rerun_in_play_mode(unity, editor, panel, new_page):
    (script,) = (unity.project / "Assets/Tests/PlayMode").glob("*.cs")
    good = script.read_text("utf-8")
    script.write_text(good.replace("Assert.", 'Assert.Fail("No");\nAssert.', 1), "utf-8")
    file = editor.post("run-tests", mode="play")["tests"]["file"]
    assert editor.get("test-results", file=file)["tests"]["mode"] == "play"
    # Of a copy, as of an agent's result, the panel does not know the mode.
    editor.post("keep", file=file)
    page = new_page()
    page.goto(f"{panel.url}{editor.path}/tests?token={panel.token}")
    verdict = page.get_by_role("region", name="Verdict")
    expect(verdict).to_contain_text("1 failed")
    page.get_by_label("Open a result file").select_option(file.replace("uloop/", "panel/"))
    expect(verdict).to_contain_text("does not record")
    script.write_text(good + "{", "utf-8")
    page.get_by_role("button", name="Rerun failed").click()
    expect(verdict).to_contain_text("Earlier failures")
    script.write_text(good, "utf-8")
    page.get_by_role("button", name="Rerun failed").click()
    expect(verdict).to_contain_text("Tests: 1 passed.")
    expect(verdict).to_contain_text("Play Mode")
