"""The Editor's catalog, with what it leaves out: it gives a tool no description, group or warning."""

from typing import Any

from webpanel.bridges.model import CLEARS_CONSOLE, CUSTOM, Parameter, Tool
from webpanel.bridges.schemas import dry_run_among, type_name
from webpanel.bridges.uloop import wire

GROUPS = {
    "code": {
        "compile": "Refreshes assets and compiles scripts.",
        "execute-dynamic-code": "Runs C# statements in the Editor.",
        "hot-reload": "Applies edited method bodies without a compile, or lists or reverts them.",
        "run-tests": "Runs Edit Mode or Play Mode tests.",
    },
    "debugging": {
        "clear-pause-point": "Removes one pause point, or all.",
        "clear-watch": "Removes one watch expression, or all.",
        "enable-pause-point": "Pauses the game at a line and captures its variables.",
        "enable-watch": "Adds an expression that is evaluated on each paused step.",
        "get-watch-values": "Reads the history of watch expressions.",
    },
    "diagnostics": {
        "clear-console": "Clears Unity's Console.",
        "find-game-objects": "Finds objects and reads their components.",
        "get-hierarchy": "Writes the scene's tree to a file.",
        "get-logs": "Reads the Console, newest first.",
    },
    "input": {
        "replay-input": "Replays an input recording.",
        "simulate-keyboard": "Presses, holds or releases a key.",
        "simulate-mouse-input": "Clicks, moves or scrolls the Input System's mouse. A dry run only casts a ray.",
        "simulate-mouse-ui": "Clicks or drags UI.",
    },
    "play": {
        "control-play-mode": "Starts, pauses, steps or stops Play Mode.",
        "game-view-mode": "Switches between the Game view and the Device Simulator.",
        "record-video": "Records the Game view or a window.",
        "screenshot": "Captures the game or an Editor window.",
        "set-game-view-size": "Reads or sets the Game view's resolution.",
    },
}
BUILT_IN = {name: (group, words) for group, tools in GROUPS.items() for name, words in tools.items()}
READ_ONLY = {"find-game-objects", "get-logs", "get-watch-values"}
DESTRUCTIVE = {
    "clear-console": CLEARS_CONSOLE,
    "clear-pause-point": "It also removes other clients' pause points, and resumes a game that one of them paused.",
    "clear-watch": "It also removes other clients' watches.",
}
CAUTIONS = DESTRUCTIVE | {
    "compile": "It drops hot-reload patches and pause points, and can stop Play Mode. "
    "With ReloadExternalSceneChanges it saves or reloads open scenes whose files have changed.",
    "control-play-mode": "With no Action it starts Play Mode.",
    "hot-reload": "With no arguments it applies every edit since the last compile.",
    "record-video": "With no Action it starts a recording. Stop ends anyone's.",
    "replay-input": "With no Action it replays the newest recording.",
    "run-tests": "It saves unsaved scenes unless UnsavedChanges says otherwise, and clears all pause points.",
    "screenshot": "A window capture, the default outside Play Mode, brings that tab to the front in Unity. "
    "With no OutputDirectory, uloop deletes all but its newest 20 screenshots.",
}

# Accepted, though the catalog hides them.
UNLISTED = {
    "compile": [Parameter("RequestId", "string")],
    "run-tests": [Parameter("RequestId", "string")],
    "control-play-mode": [Parameter("StatusOnly", "boolean")],
}
# The panel's own default, where uloop's could overwrite a scene.
SAFER = {("compile", "ReloadExternalSceneChanges"): False}


class PropertySchema(wire.UloopShape):
    type: str = ""
    description: str = ""
    default_value: Any = None
    enum: list[str] | None = None


def tool_of(entry: Any) -> Tool:
    name = wire.shaped(wire.field(entry, "name"), str)
    properties = wire.field(wire.field(entry, "parameterSchema") or {}, "Properties") or {}
    if not isinstance(properties, dict):
        raise wire.unreadable("a tool's parameters are not an object")
    parameters = [_parameter(name, key, wire.shaped(found, PropertySchema)) for key, found in properties.items()]
    group, description = BUILT_IN.get(name, (CUSTOM, ""))
    return Tool(
        name,
        parameters,
        group,
        description,
        read_only=name in READ_ONLY,
        destructive=name in DESTRUCTIVE,
        caution=CAUTIONS.get(name, ""),
        dry_run=dry_run_among(parameters),
    )


def _parameter(tool: str, name: str, found: PropertySchema) -> Parameter:
    default = SAFER.get((tool, name), found.default_value)
    if found.enum and isinstance(default, int):
        # It is the member's number, which in a project's own enum need not be its place in the list.
        default = dict(enumerate(found.enum)).get(default) if tool in BUILT_IN or default == 0 else None
    # The Editor calls whatever it has no name for, such as a Vector3, a string.
    kind = "object" if isinstance(default, dict) else type_name([found.type])
    description = "" if found.description == f"Parameter: {name}" else found.description
    return Parameter(name, kind, description, found.enum, default)
