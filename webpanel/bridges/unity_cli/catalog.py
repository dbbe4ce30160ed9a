"""The built-in commands of `commands.txt`, and what to beware of in them."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from webpanel.bridges.model import CLEARS_CONSOLE, DELETES, RUNS_A_MENU_ITEM, Parameter, Tool
from webpanel.bridges.schemas import dry_run_among

TYPES = {"b": "boolean", "i": "integer", "n": "number", "a": "array", "s": "array", "o": "object", "*": "any"}
ENTRY = re.compile(r"^\[(.+)]$|^(\w+)(\??): (.+)((?:\n  .+)*)", re.MULTILINE)
PARAMETER = re.compile(r"(\w+)(!?)(?::(.))?(?:=([\w|]+))?(?:\((.+)\))?")
DISCARDS = "It closes the open scenes and discards their unsaved changes"
COPIES = "On a mesh filter, renderer or collider, it can swap the shared mesh or material for a copy"
SAVES_ASSETS = "It saves every asset that has unsaved changes."
DESTRUCTIVE = {
    "clear_console": CLEARS_CONSOLE,
    "execute_menu_item": RUNS_A_MENU_ITEM,
    "save_prefab": "It writes the prefab to disk.",
    "save_scene": "It writes the scene to disk.",
}
# These save their one asset by saving them all.
SAVING = (
    "add_input_action",
    "add_input_binding",
    "create_action_map",
    "create_composite_binding",
    "create_material",
    "manage_control_schemes",
    "modify_material",
    "update_project_settings",
)
CAUTIONS = dict.fromkeys(SAVING, SAVES_ASSETS) | {
    "capture_screenshot": "With includeUI, Unity's Game view must have the focus. A capture of the Scene view, "
    "or of the game outside Play Mode, takes the focus. The file stays in the project.",
    "create_scene": f"{DISCARDS}, unless loadScene is false.",
    "eval_csharp": "Each new snippet uses one of the 128 that all clients share until the next reload.",
    "exit_prefab_mode": "It saves the prefab's changes, unless saveChanges is false.",
    "get_component_values": f"{COPIES}.",
    "get_test_status": "Asking makes the bridge give up on a run that has gone quiet, also another client's.",
    "list_components": f"{COPIES}, if includeProperties is true.",
    "load_scene": f"{DISCARDS}, unless loadMode is Additive.",
    "run_tests": "It takes over the tracking of any run in progress.",
}
# These save or discard a person's work unless this argument has one of these values.
HARMLESS: dict[str, tuple[str, list[Any]]] = {
    "create_scene": ("loadScene", [False]),
    "exit_prefab_mode": ("saveChanges", [False, True]),
    "load_scene": ("loadMode", ["Additive"]),
}
# These save or discard it when this argument has this value.
HARMS: dict[tuple[str, str, object], str] = {
    ("exit_prefab_mode", "saveChanges", True): "It writes the prefab to disk.",
    ("exit_prefab_mode", "saveChanges", False): "It closes the prefab without saving its changes.",
    ("manage_asset_database", "action", "save"): SAVES_ASSETS,
}
# The argument that names a file which the command writes without looking.
DESTINATIONS = {"manage_asset_database": "toPath", "run_tests": "exportPath", "save_scene": "scenePath"}


@cache
def built_in() -> dict[str, Tool]:
    tools, group = {}, ""
    text = Path(__file__).with_name("commands.txt").read_text("utf-8")
    for heading, name, reads, description, words in ENTRY.findall(text):
        group = heading or group
        if name:
            parameters = [_parameter(word) for word in words.split()]
            harm = DELETES if name.startswith(("delete_", "remove_")) else DESTRUCTIVE.get(name, "")
            caution = harm or CAUTIONS.get(name, "")
            tools[name] = Tool(
                name, parameters, group, description, bool(reads), bool(harm), caution, dry_run_among(parameters)
            )
    return tools


def risk_of(name: str, arguments: dict[str, Any]) -> str | None:
    if name in HARMLESS and arguments.get(HARMLESS[name][0]) not in HARMLESS[name][1]:
        return CAUTIONS[name]
    return None


def harm_of(tool: Tool, arguments: dict[str, Any]) -> str | None:
    if tool.destructive:
        return None if arguments.get("action") == "get_available_menus" else tool.caution
    chosen = (words for (name, key, value), words in HARMS.items() if (name, arguments.get(key)) == (tool.name, value))
    return next(chosen, None)


def _parameter(word: str) -> Parameter:
    [(name, required, kind, choices, default)] = PARAMETER.findall(word)
    return Parameter(
        name,
        TYPES.get(kind, "string"),
        choices=choices.split("|") if choices else None,
        default=json.loads(default or "null"),
        required=bool(required),
        items="string" if kind == "s" else "any",
    )
