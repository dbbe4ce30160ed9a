from types import SimpleNamespace

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from webpanel.actions.named_images import named_images
from webpanel.bridges.model import Tool
from webpanel.bridges.schemas import Schema, checked
from webpanel.bridges.uloop.catalog import tool_of
from webpanel.bridges.uloop.client import UloopClient
from webpanel.bridges.uloop.toolbox import UloopToolbox
from webpanel.bridges.unity_cli import catalog
from webpanel.core.errors import BadInput

PROPERTIES = {
    "text": {"anyOf": [{"type": "string"}, {"type": "null"}]},
    "count": {"type": "integer", "minimum": 1, "maximum": 9},
    "tone": {"type": "string", "enum": ["Plain", "Alarm"]},
    "tags": {"type": "array", "items": {"type": "string"}},
    "id": {"type": ["integer", "string"]},
    "value": {},
}
TOOL = Tool("say", msgspec.convert({"properties": PROPERTIES, "required": ["text"]}, Schema).parameters, "custom", "")
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.sampled_from(["plain", "x"])


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"count": 0}, "at least 1"),
        ({"count": 10}, "at most 9"),
        ({"count": 1.5}, "type integer"),
        ({"count": True}, "type integer"),
        ({"count": None}, "type integer"),
        ({"tone": "Loud"}, "one of Plain, Alarm"),
        ({"tags": ["a", 1]}, "items of type string"),
        ({"id": []}, "integer or string"),
        ({"TEXT": "again"}, "given twice"),
        ({"txt": ""}, "no parameter txt"),
    ],
)
def test_a_wrong_argument_is_named(arguments, reason):
    with pytest.raises(BadInput, match=reason):
        checked(TOOL, {"text": None} | arguments, any_case=True)


@given(st.dictionaries(st.sampled_from(list(PROPERTIES)), SCALARS | st.lists(SCALARS, max_size=2), max_size=2))
def test_checking_adds_nothing_and_changes_only_the_spelling_of_a_choice(arguments):
    arguments = {"text": "hi"} | arguments
    try:
        spelt = checked(TOOL, arguments)
    except BadInput as refusal:
        assert refusal.details["parameter"] in arguments
    else:
        assert spelt == arguments | ({"tone": "Plain"} if "tone" in arguments else {})


def test_uloops_guesses_about_a_custom_tool_are_not_repeated():
    properties = {
        "At": {"Type": "string", "Description": "Parameter: At", "DefaultValue": {"x": 0}},
        "Size": {"Type": "string", "Enum": ["Small", "Large"], "DefaultValue": 1},
    }
    at, size = tool_of({"name": "mine", "parameterSchema": {"Properties": properties}}).parameters
    assert (at.type, at.description, size.default) == ("object", "", None)


def test_unity_clis_own_list_is_read_whole_and_its_defaults_pass_their_checks():
    tools = catalog.built_in()
    assert tools.keys() >= catalog.CAUTIONS.keys() | catalog.DESTRUCTIVE.keys()
    for tool in tools.values():
        optional = msgspec.structs.replace(tool, parameters=[each for each in tool.parameters if not each.required])
        defaults = {each.name: each.default for each in optional.parameters if each.default is not None}
        assert checked(optional, defaults) == defaults
    assert [tool.name for tool in tools.values() if tool.dry_run] == ["set_component_field"]


def test_only_real_images_in_the_project_or_where_the_caller_said_are_read(tmp_path):
    project, elsewhere = tmp_path / "game", tmp_path / "elsewhere"
    for folder in (project, elsewhere):
        folder.mkdir()
        (folder / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    (project / "text.png").write_text("words")
    outside = str(elsewhere / "a.png")
    result = {"paths": ["a.png", "text.png", "gone.png", "\0.png", "../elsewhere/a.png"], "more": [{"path": outside}]}
    assert list(named_images(result, project, {})) == ["a.png"]
    assert outside in named_images(result, project, {"folder": str(elsewhere)})


def test_uloops_defaults_that_touch_scenes_are_not_left_to_act(tmp_path):
    schemas = {
        "compile": {"ReloadExternalSceneChanges": {"Type": "boolean", "DefaultValue": True}},
        "run-tests": {"UnsavedChanges": {"Type": "string", "Enum": ["save", "fail", "discard"], "DefaultValue": 0}},
    }
    listed = {"Tools": [{"name": name, "parameterSchema": {"Properties": found}} for name, found in schemas.items()]}
    plan = UloopToolbox(UloopClient(tmp_path, SimpleNamespace(outages=0, call=lambda *_: listed))).plan
    assert plan("compile", {}).arguments == {"ReloadExternalSceneChanges": False}
    assert plan("compile", {"reloadexternalscenechanges": True}).arguments == {"ReloadExternalSceneChanges": True}
    assert "saves" in plan("run-tests", {}).risk and plan("run-tests", {"unsavedchanges": "fail"}).risk is None
