"""The page on each bridge, and what only some of them have."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, serious_findings
from tests.support.waiting import eventually

SLIME = "Level/Enemies/Slime"


@pytest.fixture
def unity(open_unity, bridge):
    started = open_unity(bridges=bridge.split())
    started.configure(animate=False)
    return started


@pytest.mark.parametrize("bridge", ["uloop", "unity-cli", "unity-mcp"])
def test_play_see_click_read_and_inspect(unity, editor, visit, bridge):
    unity.set_playing(False)
    view = visit(editor)
    view.button("Play").click()
    view.page.mouse.move(*view.middle_of(SLIME))
    expect(view.page.locator(".hover-tip")).to_contain_text(SLIME)
    before = view.pixels()
    view.click(SLIME)
    if bridge == "unity-mcp":
        expect(view.outcome).to_contain_text("no UI at that point")
        expect(view.button("Drive")).to_be_disabled()
    else:
        expect(view.row("Slime took 1 damage")).to_be_visible()
        eventually(lambda: view.pixels() != before)
    view.click("Canvas/RestartButton")
    expect(view.row("→ Canvas/RestartButton")).to_be_visible()
    expect(view.page.locator(".caveats")).to_be_visible(visible=bridge != "uloop")
    expect(view.button("Step")).to_be_enabled(enabled=bridge != "unity-cli")
    assert not any("[unity-cli-bridge]" in row for row in view.rows())

    view.button("Inspect").click()
    view.click(SLIME)
    expect(view.inspector).to_contain_text("BoxCollider")
    view.button("Pause").click()
    view.button("Resume").click()
    expect(view.status).to_have_text("Playing")
    view.button("Stop").click()
    expect(view.status).to_have_text("Stopped")


@pytest.mark.parametrize("bridge", ["unity-cli", "unity-mcp"])
def test_a_value_is_edited_or_refused_beside_its_field(unity, view):
    view.button("Inspect").click()
    view.click(SLIME)
    health = view.inspector.get_by_label("Health")
    health.fill("many")
    health.press("Enter")
    expect(health.locator("..")).to_contain_text("takes a whole number")
    assert serious_findings(view.page) == []
    health.fill("2")
    health.press("Enter")
    expect(health).to_have_attribute("aria-invalid", "false")
    assert unity.state()["slime_health"] == 2


@pytest.mark.parametrize("bridge", ["unity-cli"])
def test_text_touch_and_pinch(unity, editor, visit):
    view = visit(editor, **PHONE)
    view.picture_option("Type text…")
    view.page.get_by_label("Text", exact=True).fill('攻撃 "now"')
    view.button("Send").click()
    expect(view.outcome).to_contain_text("Click one first")
    unity.tell("unity-cli", "focus_field")
    view.picture_option("Type text…")
    view.button("Send").click()
    eventually(lambda: unity.tell("unity-cli", "seen")["field"] == '攻撃 "now"')

    view.picture_option("Touch screen")
    view.page.touchscreen.tap(*view.middle_of(SLIME))
    eventually(lambda: unity.state()["score"] == 10)
    view.touch("Start", view.point(0.4, 0.2), view.point(0.6, 0.2))
    view.touch("Move", view.point(0.3, 0.2), view.point(0.7, 0.2))
    view.touch("End")
    view.touch("Start", view.point(0.2, 0.2))
    view.touch("Move", view.point(0.8, 0.2))
    view.touch("End")
    _, pinch, swipe = eventually(
        lambda: len(calls := unity.calls("input_touch")) == 3 and [it["params"] for it in calls]
    )
    assert (pinch["startDistance"], pinch["endDistance"]) == pytest.approx((384, 768), abs=10)
    assert (swipe["startX"], swipe["endX"], swipe["endY"]) == pytest.approx((384, 1536, 864), abs=10)


@pytest.mark.parametrize("bridge", ["unity-mcp"])
def test_a_dialog_is_shown_and_answered(unity, view):
    unity.tell("unity-mcp", "dialog", title="Scene <changed>", message="Reload it?", buttons=["Reload", "Ignore"])
    cover = view.page.locator(".picture-message")
    expect(cover).to_contain_text("Scene <changed>")
    expect(cover).to_contain_text("Reload it?")
    view.button("Ignore").click()
    expect(view.status).to_have_text("Playing")
    assert unity.tell("unity-mcp", "pressed") == ["Ignore"]


@pytest.mark.parametrize("bridge", ["unity-cli"])
def test_when_the_snippet_fails_the_grid_stays_and_clicks_still_land(unity, editor, visit):
    unity.configure(snippets_fail=True)
    view = visit(editor)
    expect(view.notices).to_contain_text("argets")
    expect(view.page.locator(".grid-lines")).to_contain_text("960")
    view.page.mouse.click(*view.point(1311 / 1920, 553 / 1080))
    expect(view.row("Slime took 1 damage")).to_be_visible()


@pytest.mark.parametrize("bridge", ["uloop unity-mcp"])
def test_switching_and_diagnose(view):
    page = view.page
    page.get_by_label("Bridge").select_option("unity-mcp")
    expect(view.button("Drive")).to_be_disabled()
    page.get_by_role("link", name="Editors").click()
    page.get_by_role("link", name="Diagnose").click()
    expect(page.get_by_role("main")).to_contain_text("Where the panel looked")
    view.button("Run the self-check").click()
    expect(page.locator("#diagnosis-text")).to_contain_text("targets ok")
    assert serious_findings(page) == []
