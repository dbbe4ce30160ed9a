import base64
import json

from tests.support.agent import Agent


def names(window):
    return [row["name"] for row in window["rows"]]


def values(found):
    return {
        (component["type"], item["name"]): (item["kind"], item["value"])
        for component in found["components"]
        for item in component["properties"]
    }


def test_reading_the_hierarchy_leaves_the_agents_file_alone(unity, editor):
    theirs = unity.project / Agent(unity).call("get-hierarchy", MaxDepth=0)["HierarchyFilePath"]
    content = theirs.read_bytes()
    [scene] = editor.get("hierarchy")["scenes"]
    level = next(node for node in scene["roots"] if node["name"] == "Level")
    assert "Level/Enemies" in [child["path"] for child in level["children"]]
    assert list(theirs.parent.iterdir()) == [theirs] and theirs.read_bytes() == content
    assert json.loads(content)["Hierarchy"]


def test_the_tree_opens_lazily_and_is_searched_by_name_component_tag_and_layer(editor):
    assert "Enemies" not in names(editor.post("tree"))
    revealed = editor.post("tree", reveal="Level/Enemies/Slime")
    assert revealed["rows"][revealed["revealed"]["row"]]["name"] == "Slime"
    assert names(editor.post("tree", toggled=revealed["toggled"], refresh=True)) == names(revealed)
    for query in ("slime", "t:Enemy", "layer:enemy", "slime boxcollider"):
        assert names(editor.post("tree", q=query)) == ["Slime", "Slime (1)"], query
    assert names(editor.post("tree", q="tag:MainCamera")) == ["Main Camera"]
    assert [row["active"] for row in editor.post("tree", q="slime")["rows"]] == [True, False]


def test_values_are_typed_and_inactive_objects_and_twins_can_be_inspected(editor):
    slime = values(editor.get("object", path="Level/Enemies/Slime"))
    assert {kind for kind, _ in slime.values()} >= {"number", "boolean", "vector", "color", "reference"}
    assert not editor.get("object", path="Level/Enemies/Slime (1)")["active"]
    twins = [values(editor.get("object", id=row["id"])) for row in editor.post("tree", q="tree")["rows"]]
    assert len({str(twin["Transform", "Local Position"]) for twin in twins}) == 2
    assert editor.refused("GET", "object", path="Level/Nobody")["status"] == 404


def test_unitys_selection(unity, editor):
    for paths in ([], ["Player"], ["Player", "Level/Gate"]):
        unity.configure(selection=paths)
        assert sorted(editor.get("selection")["paths"]) == sorted(paths)


def test_a_large_scene_comes_in_windows(unity, editor):
    unity.configure(extra_objects=50_000)
    found = editor.post("tree", q="t:transform", offset=10**6, limit=50)
    assert found["objects"] > 50_000 and len(found["rows"]) == 50 and found["offset"] == found["total"] - 50


def test_view_size_simulator_and_window_capture(unity, editor):
    assert editor.post("resize-view", width=800, height=600)["width"] == editor.get("view-size")["width"] == 800
    assert editor.post("reset-view")["width"] == unity.state()["view_size"][0] == 1920
    device = editor.get("view-mode")["devices"][0]
    assert editor.post("switch-view", device=device)["view"] == "simulator"
    assert editor.refused("POST", "resize-view", width=800, height=600)["code"] == "refused"
    assert editor.post("switch-view", view="game")["view"] == "game"
    [image] = editor.post("capture-window", name="insp", match="prefix")["images"]
    assert base64.b64decode(image).startswith(b"\x89PNG")
    assert editor.refused("POST", "capture-window", name="Nowhere")["code"] == "refused"
