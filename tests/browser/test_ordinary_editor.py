"""The Editor as most people have it: in the background, slow to tick, and with the Scene tab in front."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import EditorPage
from tests.support.waiting import eventually

SLIME, RESTART = "Level/Enemies/Slime", "Canvas/RestartButton"
COLOURS = """canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
}"""


@pytest.fixture
def unity(open_unity, bridge):
    started = open_unity(bridges=[bridge], playing=False)
    started.configure(focused=False, tick=0.1, game_tab="hidden", clear_on_play=True, animate=False, transparent=True)
    return started


@pytest.mark.parametrize("bridge", ["uloop", "unity-cli", "unity-mcp"])
def test_play_see_click_and_read_the_log_twice(unity, editor, visit, bridge):
    view = visit(editor)
    for run in (1, 2):
        view.button("Play").click()
        expect(view.status).to_have_text("Playing")
        # The second run's first line is the same as the first's, in the same place.
        expect(view.row("Sky Garden started")).to_have_count(run)
        view.shows_picture()
        assert view.picture.evaluate(COLOURS) > 100
        assert unity.state()["game_tab"] == "shown"
        if run == 2:
            click_in_the_game(unity, view, bridge)
        view.button("Stop").click()
        expect(view.status).to_have_text("Stopped")
        assert unity.state()["game_tab"] == "hidden"


def click_in_the_game(unity, view, bridge):
    # UnityMCP can click only UI.
    if bridge != "unity-mcp":
        before = view.pixels()
        view.click(SLIME)
        expect(view.row("Slime took 1 damage")).to_have_count(1)
        eventually(lambda: view.pixels() != before, 30)
    view.click(RESTART)
    expect(view.row(f"→ {RESTART}")).to_be_visible()
    assert unity.state()["clicks"][-1]["hit"].endswith("RestartButton")


@pytest.mark.parametrize("bridge", ["uloop"])
def test_a_game_that_an_agent_started_offers_its_hidden_tab(unity, editor, visit):
    unity.set_playing(True)
    view = visit(editor)
    expect(view.page.locator(".picture-message")).to_contain_text("Game tab is hidden")
    expect(view.notices).to_have_text("")
    view.button("Show the Game tab").dblclick()
    view.shows_picture()
    expect(view.page.locator(".picture-message")).to_be_hidden()


@pytest.mark.parametrize("bridge", ["uloop", "unity-mcp"])
def test_in_hands_off_a_card_says_that_its_facts_are_old(unity, panel, editor, new_page, bridge):
    unity.set_playing(True)
    unity.clear_console()
    page = new_page()
    page.goto(panel.link)
    card = page.locator(".facts")
    expect(card.get_by_text("No errors", exact=True)).to_be_visible()
    expect(card.locator(".pill")).to_have_text("Playing")
    editor.post("pace", pace="hands-off")
    expect(card).to_contain_text("No errors when last read")
    unity.set_playing(False)
    # uloop's status needs no main thread, so it is still followed.
    expect(card.locator(".pill")).to_contain_text("Stopped" if bridge == "uloop" else "Playing when last read")
    page.get_by_role("link", name="Sky Garden").click()
    editor.post("pace", pace="polite")
    expect(EditorPage(page).status).to_have_text("Stopped")
