"""Hovering and Inspect while the stream runs."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.waiting import eventually


@pytest.fixture
def unity(open_unity):
    return open_unity(bridges=["unity-mcp"])


def test_hovering_quotes_text_and_inspect_picks_the_twin_under_the_pointer(editor, view):
    editor.post("stream", on=True)
    eventually(lambda: "targets" in editor.get()["stream"]["parts"], 30)
    page, tip, survey = view.page, view.page.locator(".hover-tip"), editor.get("targets")
    page.mouse.move(*view.middle_of("Canvas/RestartButton"))
    expect(tip.locator("q")).to_have_text("Restart")
    score = next(label for label in survey["labels"] if label["name"] == "Score")
    page.mouse.move(*view.point(**score["point"]))
    expect(tip).to_contain_text("Canvas/ScoreScore 0")

    view.button("Inspect").click()
    trees = sorted((it for it in survey["targets"] if it["name"] == "Tree"), key=lambda tree: tree["point"]["x"])
    for tree, x in [(trees[-1], "6.9"), (trees[0], "-7.4")]:
        page.mouse.click(*view.point(**tree["point"]))
        expect(view.inspector.get_by_label(re.compile("position x", re.IGNORECASE))).to_have_value(x)
        expect(page.locator(".target.selected")).to_have_attribute("data-ref", tree["ref"])
