"""uloop's own rays see no 2D collider, so the panel asks in C#."""

import pytest

CODE = "execute-dynamic-code"


def surveys(unity):
    return [call for call in unity.calls(CODE) if call["params"]["Code"].startswith("// webpanel survey")]


def kinds(editor):
    return {target["kind"] for target in editor.get("targets")["targets"]}


@pytest.mark.parametrize("offset_y", [0, 303])
def test_2d_colliders_are_outlined_hovered_and_clicked(unity, editor, offset_y):
    unity.configure(offset_y=offset_y)
    solid = editor.target("Slime")
    assert surveys(unity) == []

    unity.configure(colliders_2d=True)
    flat = editor.target("Slime")
    assert len(surveys(unity)) == 1
    assert (flat["kind"], flat["path"], flat["layer"]) == ("collider", "Level/Enemies/Slime", "Enemy")
    assert flat["bounds"] == pytest.approx(solid["bounds"], abs=0.04)

    assert editor.get("probe", **flat["point"])["hit"]["path"] == flat["path"]
    assert editor.get("probe", x=0.5, y=0.01)["hit"] is None
    assert unity.calls("simulate-mouse-input") == []
    editor.input("click", **flat["point"])
    assert [click["hit"] for click in unity.state()["clicks"]] == [flat["path"]]


def test_uloops_own_ray_returns_with_3d_colliders(unity, editor):
    unity.configure(colliders_2d=True)
    assert kinds(editor) == {"ui", "collider"}
    unity.configure(colliders_2d=False)
    assert editor.get("probe", **editor.target("Slime")["point"])["hit"]["distance"] > 0
    assert len(surveys(unity)) == 1


@pytest.mark.parametrize(
    ("trouble", "runs"),
    [({"snippets_fail": True}, 1), ({"disabled_tools": [CODE]}, 0), ({"missing_tools": [CODE]}, 0)],
)
def test_without_the_snippet_the_ui_stays_and_unity_is_left_alone(unity, panel, trouble, runs):
    unity.configure(colliders_2d=True, **trouble)
    editor = panel.add(unity.project)
    assert [kinds(editor) for _ in range(3)] == [{"ui"}] * 3
    assert editor.get("probe", x=0.5, y=0.6)["hit"] is None
    assert len(surveys(unity)) == runs
