"""Rewrites the table in docs/bridges.md by asking each bridge for each capability."""

import importlib
import pkgutil
import tempfile
from pathlib import Path
from typing import Protocol

import webpanel.bridges
from webpanel.bridges import capabilities as can
from webpanel.bridges import debugging
from webpanel.bridges.console_window import ConsoleWindow
from webpanel.bridges.finders import finders
from webpanel.bridges.game_tab import GameTab
from webpanel.bridges.inputs import LiveDevices, LivePointer
from webpanel.bridges.jobs import EditorJobs
from webpanel.bridges.places import Places
from webpanel.bridges.scripting import CodeAllowance, CodeRunner, CodeStopping
from webpanel.bridges.verifying import Compiler, Task, TestRunner
from webpanel.core.errors import Unsupported

PAGE = Path(__file__).parent.parent / "docs" / "bridges.md"
HEADING = "## What each bridge can do\n\n"
WORDS = {
    can.PlayControl: "Play, pause and stop",
    can.Logs: "Console",
    can.LogClearing: "Clearing Unity's Console",
    can.Camera: "Live picture",
    ConsoleWindow: "Reading the Console's settings",
    GameTab: "Showing the Game tab",
    can.WindowCamera: "Editor windows",
    can.Targets: "Outlined targets",
    can.Raycast: "Hover and Inspect",
    can.UiPointer: "Clicks on UI",
    can.Mouse: "Mouse device",
    can.Dragging: "Drags",
    can.Keyboard: "Keyboard",
    can.Typing: "Text entry",
    can.Touch: "Touch and pinch",
    can.Hierarchy: "Hierarchy",
    can.Inspector: "Values",
    can.Editing: "Editing values",
    can.Selection: "Unity's selection",
    can.Platform: "Build platform",
    can.ViewSizing: "Game view size",
    can.ViewModes: "Device Simulator",
    can.Recorder: "Unity's video recorder",
    can.Replayer: "Replaying Unity's recordings",
    can.Dialogs: "Pressing a dialog's buttons",
    EditorJobs: "Other clients' jobs",
    debugging.PausePoints: "Pause points",
    debugging.Watches: "Watch expressions",
    debugging.HotReload: "Hot reload from disk",
    debugging.HotPreview: "Hot reload from unsaved text",
    debugging.Patching: "Listing and reverting patches",
    Compiler: "Compiling",
    TestRunner: "Running tests",
    can.Toolbox: "Calling any tool",
    CodeRunner: "[Running C#](code.md)",
    CodeStopping: "Cancelling a snippet",
    CodeAllowance: "Counting the snippets that are left",
}


def unlisted():
    found = pkgutil.iter_modules(webpanel.bridges.__path__, "webpanel.bridges.")
    members = [it for module in found for it in vars(importlib.import_module(module.name)).values()]
    protocols = {it for it in members if isinstance(it, type) and Protocol in it.__bases__}
    # The last two come from the streamer alone.
    return protocols - {*WORDS, can.Provider, can.Bridge, can.Finder, Task, LivePointer, LiveDevices}


def cell(bridge, capability):
    try:
        part = bridge.get(capability)
    except Unsupported:
        return "no"
    return "yes" if capability is not can.PlayControl else f"yes, {'with' if part.can_step else 'without'} Step"


def current():
    with tempfile.TemporaryDirectory() as folder:
        nowhere = Path(folder)
        bridges = [finder.connect(nowhere, nowhere) for finder in finders(Places.of(nowhere, {})).values()]
        rows = [["", *(f"`{bridge.id}`" for bridge in bridges)], ["---"] * (len(bridges) + 1)]
        rows += [[words, *(cell(bridge, capability) for bridge in bridges)] for capability, words in WORDS.items()]
    before, _, rest = PAGE.read_text("utf-8").partition(HEADING)
    return "".join([before, HEADING, *(f"| {' | '.join(row)} |\n" for row in rows), rest[rest.index("\n## ") :]])


if __name__ == "__main__":
    PAGE.write_text(current(), "utf-8", newline="\n")
