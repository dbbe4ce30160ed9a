"""The Game view's size and kind, and Unity's other windows."""

from typing import Annotated

from msgspec import Meta

from webpanel.actions.table import Arguments, action
from webpanel.bridges import capabilities as can
from webpanel.bridges.model import ViewKind, ViewMode, ViewSize, WindowMatch
from webpanel.core.callers import Role
from webpanel.editor import Editor

Pixels = Annotated[int, Meta(ge=16, le=8192)]
Name = Annotated[str, Meta(min_length=1, max_length=200)]


class Size(Arguments, frozen=True):
    width: Pixels
    height: Pixels


class ViewChoice(Arguments, frozen=True):
    view: ViewKind = "simulator"
    device: Name | None = None


class WindowName(Arguments, frozen=True):
    name: Name
    match: WindowMatch = "exact"


@action("GET", "view-size", Role.OWNER, can.ViewSizing)
def view_size(editor: Editor) -> ViewSize:
    """The Game view's size."""
    return editor.connection.ask("reading the view's size", editor.connection.get(can.ViewSizing).size)


@action("POST", "resize-view", Role.OWNER, can.ViewSizing)
def resize_view(editor: Editor, arguments: Size) -> ViewSize:
    """Sets the Game view's size. Unity keeps it in its preferences until `reset-view`."""
    sizing = editor.connection.get(can.ViewSizing)
    return editor.connection.ask("resizing the view", lambda: sizing.resize(arguments.width, arguments.height))


@action("POST", "reset-view", Role.OWNER, can.ViewSizing)
def reset_view(editor: Editor) -> ViewSize:
    """Removes the size that was set."""
    return editor.connection.ask("resetting the view", editor.connection.get(can.ViewSizing).reset)


@action("GET", "view-mode", Role.OWNER, can.ViewModes)
def view_mode(editor: Editor) -> ViewMode:
    """Whether the Game view or the Device Simulator is shown, and the devices."""
    return editor.connection.ask("listing devices", editor.connection.get(can.ViewModes).mode)


@action("POST", "switch-view", Role.OWNER, can.ViewModes)
def switch_view(editor: Editor, arguments: ViewChoice) -> ViewMode:
    """Switches between the Game view and the Device Simulator."""
    modes = editor.connection.get(can.ViewModes)
    return editor.connection.ask("switching the view", lambda: modes.switch(arguments.view, arguments.device))


@action("POST", "capture-window", Role.OWNER, can.WindowCamera)
def capture_window(editor: Editor, arguments: WindowName) -> dict[str, list[bytes]]:
    """Base64 PNGs of the Editor windows whose titles match. Their tabs come to the front in Unity."""
    camera = editor.connection.get(can.WindowCamera)
    return {
        "images": editor.connection.ask(
            "a window capture", lambda: camera.capture_windows(arguments.name, arguments.match)
        )
    }
