"""A path is not an identity: what is shown or edited is the object that was picked, or the panel refuses."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from webpanel.bridges.model import MAX_LEVELS

ENEMY = "Enemy(Clone)"
BRIDGES = ["uloop", "unity-cli", "unity-mcp"]
every_bridge = pytest.mark.parametrize("bridge", BRIDGES)
editing_bridges = pytest.mark.parametrize("bridge", BRIDGES[1:])


@pytest.fixture
def unity(open_unity, bridge):
    return open_unity(bridges=[bridge])


def spawn(unity, *places):
    unity.configure(spawned=[(x, [ENEMY]) for x in places])


def ids(editor, query):
    return [row["id"] for row in editor.post("tree", q=query, refresh=True)["rows"]]


def transform(found, word):
    return next(it for it in found["components"][0]["properties"] if word in it["name"].lower())


def scaling(found, **value):
    owner = found["components"][0]["owner"]
    return {"component": "Transform", "property": transform(found, "scale")["key"], "value": value, "owner": owner}


@every_bridge
def test_a_pick_on_the_picture_reveals_that_twin_or_none(editor, bridge):
    trees = [target for target in editor.get("targets")["targets"] if target["name"] == "Tree"]
    hit = editor.get("probe", **max(trees, key=lambda tree: tree["point"]["x"])["point"])["hit"]
    revealed = editor.post("tree", reveal=hit["path"], ref=hit["ref"])["revealed"]
    if bridge != "unity-mcp":
        assert (revealed["id"], revealed["matches"]) == (None, 2)
        return
    shown = editor.get("object", id=revealed["id"])
    assert transform(shown, "position")["value"]["x"] == 6.9
    editor.post("set-value", id=shown["id"], **scaling(shown, x=9))
    assert [transform(editor.get("object", id=id), "scale")["value"]["x"] for id in ids(editor, "tree")] == [2.2, 9]


@every_bridge
def test_a_shared_path_is_refused_with_the_ids_to_choose_from(editor):
    refusal = editor.refused("GET", "object", path="Level/Tree")
    assert (refusal["code"], refusal["details"]["ids"]) == ("ambiguous", ids(editor, "tree"))


@pytest.mark.parametrize("bridge", ["uloop", "unity-mcp"])
def test_a_destroyed_twins_id_never_means_the_next(unity, editor):
    spawn(unity, 1, 2, 3)
    first, second, _ = ids(editor, "clone")
    assert transform(editor.get("object", id=second), "position")["value"]["x"] == 2
    spawn(unity, 2, 3)
    assert editor.refused("GET", "object", id=first)["status"] == 404
    ids(editor, "clone")
    assert editor.refused("GET", "object", id=first)["status"] == 404


@every_bridge
def test_a_twin_that_was_spawned_since_the_reading_is_not_shown_instead(unity, editor, bridge):
    spawn(unity, 2)
    [id] = ids(editor, "clone")
    spawn(unity, 1, 2)
    if bridge == "unity-mcp":
        assert transform(editor.get("object", id=id), "position")["value"]["x"] == 2
    else:
        assert "cannot tell" in editor.refused("GET", "object", id=id)["message"]


@editing_bridges
def test_an_edit_does_not_reach_an_object_that_took_the_path(unity, editor):
    spawn(unity, 1)
    shown = editor.get("object", path=ENEMY)
    spawn(unity, 2)
    assert editor.refused("POST", "set-value", id=shown["id"], **scaling(shown, x=9))["status"] == 404
    successor = editor.get("object", path=ENEMY)
    assert [transform(successor, word)["value"]["x"] for word in ("position", "scale")] == [2, 1]
    spawn(unity, 2, 3)
    assert editor.refused("POST", "set-value", path=ENEMY, **scaling(successor, x=9))["code"] == "ambiguous"


@every_bridge
def test_a_slash_in_a_name_is_no_step_of_a_path(unity, editor, bridge):
    unity.configure(spawned=[(1, ["HP ", " MP"]), (2, ["HP / MP"]), (3, ["On/Off", "Knob"])])
    found = ids(editor, "mp")[-2:] + ids(editor, "knob")
    if bridge == "unity-cli":
        assert {editor.refused("GET", "object", id=id)["code"] for id in found} == {"not-addressable"}
        return
    shown = [editor.get("object", id=id) for id in found]
    assert [(it["name"], transform(it, "position")["value"]["x"]) for it in shown] == [
        (" MP", 1),
        ("HP / MP", 2),
        ("Knob", 3),
    ]


@editing_bridges
def test_edits_to_two_parts_of_a_vector_both_stay(unity, editor):
    shown = editor.get("object", path="Level/Gem")
    unity.configure(tick=0.05)
    with ThreadPoolExecutor() as pool:
        list(
            pool.map(lambda it: editor.post("set-value", id=shown["id"], **scaling(shown, **it)), [{"x": 5}, {"z": 7}])
        )
    assert transform(editor.get("object", id=shown["id"]), "scale")["value"] == {"x": 5, "y": 1, "z": 7}


@every_bridge
def test_a_very_deep_branch_is_cut_and_marked_and_the_rest_is_listed(unity, editor):
    unity.configure(spawned=[(1, [f"Bone {n} of a long rope" for n in range(490)])])
    assert "Player" in [root["name"] for root in editor.get("hierarchy")["scenes"][0]["roots"]]
    bones = editor.post("tree", q="bone", limit=500)["rows"]
    assert [row["cut"] for row in bones] == [False] * (MAX_LEVELS - 1) + [True]
    assert editor.get("object", id=bones[-1]["id"])["name"] == bones[-1]["name"]
