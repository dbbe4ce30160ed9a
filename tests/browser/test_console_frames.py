"""Finding an error in the Console, and its place in the code."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def unity(open_unity, bridge):
    started = open_unity(bridges=[bridge])
    started.configure(animate=False)
    return started


@pytest.mark.parametrize("bridge", ["uloop", "unity-cli", "unity-mcp"])
def test_errors_alone_have_no_input_markers_and_monos_frames_are_links(unity, view):
    script = unity.project / "Assets/Enemy.cs"
    script.write_text("class Enemy {\nvoid Hit() {}\n}")
    frame = f"  at Enemy.Hit () [0x00001] in {script}:2 "
    unity.log("Boom", level="Error", stack=frame)
    unity.log(f"As text\n{frame}", level="Error", stack="UnityEngine.Debug:LogError (object)")
    view.click("Canvas/RestartButton")
    expect(view.row("→ Canvas/RestartButton")).to_be_visible()
    view.page.locator("[data-level=log]").click()
    expect(view.row("→ Canvas/RestartButton")).to_have_count(0)
    for row in map(view.row, ("Boom", "As text")):
        row.locator(".head").click()
        row.get_by_role("button", name="Enemy.cs:2").click()
        expect(row.locator(".here")).to_contain_text("void Hit")
