"""Picking an object and editing it."""

import pytest
from playwright.sync_api import expect

from tests.support.waiting import eventually


@pytest.fixture
def unity(open_unity, bridge):
    started = open_unity(bridges=[bridge])
    started.configure(animate=False)
    return started


def select(view, name):
    view.page.get_by_label("Search objects").fill(name)
    view.item(name).click()
    expect(view.inspector.get_by_role("heading")).to_have_text(name)


@pytest.mark.parametrize("bridge", ["uloop", "unity-cli", "unity-mcp"])
def test_inspecting_the_right_hand_tree_shows_it_or_says_that_it_cannot_tell(editor, view, bridge):
    select(view, "Gem")
    view.button("Inspect").click()
    trees = [target["point"] for target in editor.get("targets")["targets"] if target["name"] == "Tree"]
    view.page.mouse.click(*view.point(**max(trees, key=lambda point: point["x"])))
    if bridge == "unity-mcp":
        expect(view.inspector.get_by_label("LocalPosition x")).to_have_value("6.9")
        expect(view.item("Tree").last).to_have_attribute("aria-selected", "true")
        expect(view.page.locator(".target.selected")).to_have_count(1)
    else:
        expect(view.inspector).to_contain_text("cannot tell which one you picked")
        expect(view.item("Tree")).to_have_count(2)
        expect(view.tree.get_by_role("treeitem", selected=True)).to_have_count(0)


@pytest.mark.parametrize("bridge", ["unity-cli"])
def test_quick_edits_all_stay_escape_cancels_and_a_refusal_is_never_lost(unity, view):
    select(view, "Gem")
    unity.configure(tick=0.1)
    x, y, z = (view.inspector.get_by_label(f"localScale {part}") for part in "xyz")
    y.fill("8")
    y.press("Escape")
    expect(y).to_have_value("1")
    x.fill("5")
    z.fill("7")
    z.press("Enter")
    writes = eventually(lambda: len(calls := unity.calls("modify_component")) > 1 and calls, 30)
    assert [call["params"]["properties"]["localScale"] for call in writes] == [
        {"x": 5, "y": 1, "z": 1},
        {"x": 5, "y": 1, "z": 7},
    ]

    x.fill("wide")
    y.fill("2")
    y.press("Enter")
    expect(view.inspector).to_contain_text("takes a number")
    eventually(lambda: len(unity.calls("modify_component")) == 3, 30)
    select(view, "Crate")
    expect(view.alert).to_contain_text("localScale x of Gem: localScale takes a number")


@pytest.mark.parametrize("bridge", ["unity-mcp"])
def test_editing_text_keeps_its_line_breaks(editor, view):
    text = {"path": "Canvas/Score", "component": "Text", "property": "Text"}
    editor.post("set-value", **text, value="\nOne\nTwo")
    select(view, "Score")
    field = view.inspector.get_by_role("textbox", name="Text")
    field.press("Control+End")
    field.press("!")
    with view.page.expect_request("**/set-value") as sent:
        field.blur()
    assert sent.value.post_data_json["value"] == "\nOne\nTwo!"
