"""Which calls need confirming: by anyone, only by a person on the Tools page, or not at all."""

from types import SimpleNamespace

import pytest

from webpanel.bridges.model import CUSTOM, CallPlan, Parameter, Tool
from webpanel.bridges.risks import judged
from webpanel.bridges.unity_cli.toolbox import CliToolbox

SCENE = "Assets/Main.unity"


def asked(plan):
    return "anyone" if plan.risk else "person" if plan.harm else None


@pytest.mark.parametrize(
    ("name", "arguments", "who"),
    [
        ("package_manager", {"action": "remove"}, "anyone"),
        ("package_manager", {"action": "Uninstall"}, "anyone"),
        ("package_manager", {"action": "search", "keyword": "remove"}, None),
        ("manage_tags", {"action": "remove"}, "anyone"),
        ("manage_tags", {"action": "add", "tagName": "delete"}, None),
        ("manage_layers", {"action": "remove"}, "anyone"),
        ("addressables_manage", {"action": "remove_entry"}, "anyone"),
        ("addressables_manage", {"action": "remove_label"}, "anyone"),
        ("addressables_manage", {"action": "remove_group"}, "anyone"),
        ("addressables_manage", {"action": "move_entry"}, None),
        ("registry_config", {"action": "remove"}, "anyone"),
        ("manage_control_schemes", {"assetPath": "a", "operation": "remove"}, "anyone"),
        ("create_prefab", {"prefabPath": "a", "overwrite": True}, "anyone"),
        ("create_prefab", {"prefabPath": "a", "overwrite": False}, None),
        ("create_material", {"materialPath": "a", "overwrite": True}, "anyone"),
        ("manage_asset_database", {"action": "delete_asset"}, "anyone"),
        ("manage_asset_database", {"action": "copy_asset", "toPath": SCENE}, "anyone"),
        ("manage_asset_database", {"action": "copy_asset", "toPath": "\0" + "x" * 5000}, None),
        ("manage_asset_database", {"action": "save"}, "person"),
        ("manage_asset_database", {"action": "find_assets"}, None),
        ("save_scene", {"scenePath": SCENE}, "anyone"),
        ("save_scene", {"scenePath": "Assets/New.unity"}, "person"),
        ("run_tests", {"exportPath": SCENE.replace("/", "\\")}, "anyone"),
        ("exit_prefab_mode", {}, "anyone"),
        ("exit_prefab_mode", {"saveChanges": False}, "person"),
        ("execute_menu_item", {"menuPath": "File/Save"}, "person"),
        ("execute_menu_item", {"action": "get_available_menus"}, None),
        ("delete_gameobject", {"path": "/Tree"}, "person"),
        ("manage_selection", {"action": "clear"}, None),
    ],
)
def test_unity_clis_commands(tmp_path, name, arguments, who):
    (tmp_path / "Assets").mkdir()
    (tmp_path / SCENE).touch()
    assert asked(CliToolbox(SimpleNamespace(project=tmp_path)).plan(name, arguments)) == who


@pytest.mark.parametrize(
    ("name", "arguments", "who"),
    [
        ("saves", {}, "anyone"),
        ("saves", {"OverwriteExisting": False}, None),
        ("saves", {"OverwriteExisting": False, "Action": "DeleteSlot"}, "anyone"),
        ("saves", {"Action": "DELETE_ALL", "DryRun": True}, None),
        ("delete-saves", {"OverwriteExisting": False}, "person"),
        ("undelete-saves", {"OverwriteExisting": False}, None),
    ],
)
def test_a_projects_own_tool_and_its_defaults(tmp_path, name, arguments, who):
    tool = Tool(name, [Parameter("OverwriteExisting", "boolean", default=True)], CUSTOM, "", dry_run="DryRun")
    assert asked(judged(CallPlan(tool, arguments), tmp_path)) == who
