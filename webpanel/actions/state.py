"""How an Editor stands, and how the panel reaches it."""

from typing import Any

from msgspec.structs import asdict

from webpanel.actions.table import Arguments, Reference, action
from webpanel.bridges.capabilities import Dialogs, Platform
from webpanel.connection.budget import Pace
from webpanel.core.callers import Role
from webpanel.core.errors import BadInput, Refused
from webpanel.editor import Editor, Summary
from webpanel.system.focus import focus


class Extras(Arguments, frozen=True):
    platform: bool = False
    selection: bool = False


class BridgeChoice(Arguments, frozen=True):
    bridge: Reference | None = None


class DialogAnswer(Arguments, frozen=True):
    button: str
    title: str | None = None  # of the dialog that was seen, so that the next one is not answered by mistake


class PaceChoice(Arguments, frozen=True):
    pace: Pace


class StreamChoice(Arguments, frozen=True):
    on: bool


@action("GET", "state", Role.OWNER)
def state(editor: Editor, arguments: Extras) -> dict[str, Any]:
    """The Editor, as it was at most 250 ms ago, with its build `platform` and its `selection` if asked for."""
    editor.connection.fresh(0.25)
    found = asdict(editor.summary())
    if arguments.platform:
        found["platform"] = editor.connection.ask("reading the platform", editor.connection.get(Platform).platform)
    if arguments.selection:
        found["selection"] = editor.scene.selection()
    return found


@action("GET", "health", Role.OWNER)
def health(editor: Editor) -> dict[str, Any]:
    """The Editor, with its bridge's version, the calls that wait for their turn, and the panel's running jobs."""
    editor.connection.fresh(0.25)
    return {
        **asdict(editor.summary()),
        "bridge_version": editor.connection.bridge.version(),
        "queue_depth": editor.connection.queue_depth,
        "running_jobs": sum(job.is_running for job in editor.jobs.all),
    }


@action("POST", "bridge", Role.OWNER)
def choose_bridge(editor: Editor, arguments: BridgeChoice) -> Summary:
    """Uses this bridge whenever it answers. Without one, the most capable that answers."""
    editor.bridges.choose(arguments.bridge)
    editor.connection.fresh(patience=3)
    editor.changed.fire()
    return editor.summary()


@action("POST", "press-dialog", Role.OWNER, Dialogs)
def press_dialog(editor: Editor, arguments: DialogAnswer) -> Summary:
    """Presses a button of the dialog that blocks Unity."""
    dialog = editor.connection.fresh(exact=False).dialog
    if dialog is None or arguments.title not in (None, dialog.title):
        raise Refused("That dialog is no longer open.", code="no-dialog")
    if arguments.button not in dialog.buttons:
        raise BadInput(f"The dialog's buttons are: {', '.join(dialog.buttons)}.")
    # Not through the scheduler, whose turn may be stuck behind this very dialog.
    editor.connection.get(Dialogs).press(dialog, arguments.button)
    editor.connection.fresh(exact=False)
    return editor.summary()


@action("POST", "pace", Role.OWNER)
def pace(editor: Editor, arguments: PaceChoice) -> Summary:
    """Sets how much of the Editor's time the panel takes."""
    editor.connection.pace = arguments.pace
    return editor.summary()


@action("POST", "stream", Role.OWNER)
def stream(editor: Editor, arguments: StreamChoice) -> Summary:
    """Switches streaming on or off, and remembers that for the project. Off and on retries what has failed."""
    editor.stream.choose(arguments.on)
    return editor.summary()


@action("POST", "focus", Role.OWNER)
def focus_unity(editor: Editor) -> Summary:
    """Brings Unity's window to the front, on Windows and macOS."""
    process = editor.connection.process
    if process is None:
        raise Refused("Unity's process was not found. Switch to it by hand.")
    focus(process.pid)
    return editor.summary()
