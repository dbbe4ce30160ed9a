"""Play Mode."""

import time
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict

from webpanel.actions.table import Arguments, action
from webpanel.bridges.capabilities import PlayControl
from webpanel.bridges.errors import NeverRan, OutcomeUnknown
from webpanel.bridges.game_tab import GameTab
from webpanel.bridges.model import PlayCommand
from webpanel.connection.state import Snapshot
from webpanel.core.callers import Role
from webpanel.core.errors import Forbidden
from webpanel.editor import Editor, Summary
from webpanel.features.jobs.waiting import Timing, wait_for_state
from webpanel.sharing.rights import Rights

Interval = Annotated[float, Meta(ge=0.01, le=60)]
USUAL = Timing()
ALREADY = {"play": "Already playing.", "stop": "Already stopped.", "pause": "Already paused.", "resume": "Not paused."}


class Wait(Arguments, frozen=True):
    timeout: Annotated[float, Meta(gt=0, le=1800)] = USUAL.timeout
    poll_interval: Interval = USUAL.poll_interval
    reconnect_delay: Annotated[float, Meta(ge=0, le=60)] = USUAL.reconnect_delay
    reconnect_interval: Interval = USUAL.reconnect_interval

    @property
    def timing(self) -> Timing:
        return Timing(self.timeout, self.poll_interval, self.reconnect_delay, self.reconnect_interval)


class Goal(Wait, frozen=True):
    playing: bool | None = None
    paused: bool | None = None


class Start(Wait, frozen=True):
    save_scenes: bool = False  # only for packages that cannot start without saving


def _reach(rights: Rights, command: PlayCommand, wait: Wait, *, may_save: bool = False) -> dict[str, Any]:
    editor, started = rights.editor, time.monotonic()
    if may_save and not rights.may_save_scenes:
        raise Forbidden("Only the owner can let Unity save scenes. Ask them to press Play.")
    rights.presence.check_free(rights.caller)
    editor.stop_reason.commanded(command, rights.name or "The owner")
    timing = wait.timing if rights.may_choose_timing else USUAL
    try:
        sent = editor.play_mode.command(command, timing, may_save=may_save, may_end_any_pause=rights.may_end_any_pause)
    except (NeverRan, OutcomeUnknown) as failure:
        failure.details = _state(rights, started)
        raise
    editor.picture.hurry()
    if sent:
        rights.presence.saw_command(rights.caller, command)
    return {**_state(rights, started), "already": not sent, "message": "" if sent else ALREADY[command]}


def _state(rights: Rights, since: float) -> dict[str, Any]:
    return {**asdict(rights.summary()), "waited_ms": round((time.monotonic() - since) * 1000)}


@action("POST", "play", Role.PLAY, PlayControl)
def play(rights: Rights, arguments: Start) -> dict[str, Any]:
    """Enters Play Mode and waits through the reload. A paused game stays paused."""
    return _reach(rights, "play", arguments, may_save=arguments.save_scenes)


@action("POST", "pause", Role.PLAY, PlayControl)
def pause(rights: Rights, arguments: Wait) -> dict[str, Any]:
    """Pauses the game. Safe to repeat."""
    return _reach(rights, "pause", arguments)


@action("POST", "resume", Role.PLAY, PlayControl)
def resume(rights: Rights, arguments: Wait) -> dict[str, Any]:
    """Resumes a paused game. Safe to repeat."""
    return _reach(rights, "resume", arguments)


@action("POST", "step", Role.PLAY, PlayControl)
def step(rights: Rights, arguments: Wait) -> dict[str, Any]:
    """Advances one frame and leaves the game paused."""
    return _reach(rights, "step", arguments)


@action("POST", "stop", Role.PLAY, PlayControl)
def stop(rights: Rights, arguments: Wait) -> dict[str, Any]:
    """Leaves Play Mode."""
    return _reach(rights, "stop", arguments)


@action("POST", "show-game-tab", Role.OWNER, GameTab)
def show_game_tab(editor: Editor) -> Summary:
    """Brings Unity's Game tab in front of the tabs that it is docked with. Unity does not take the focus."""
    editor.picture.tab.show()
    return editor.summary()


@action("GET", "wait", Role.OWNER)
def wait(editor: Editor, arguments: Goal, rights: Rights) -> dict[str, Any]:
    """Waits until the Editor answers, and is `playing` or `paused` as given. A timeout carries the state then."""
    started = time.monotonic()

    def reached(now: Snapshot) -> bool:
        return now.answering and arguments.playing in (None, now.playing) and arguments.paused in (None, now.paused)

    if not reached(last := wait_for_state(editor.connection, reached, arguments.timing)):
        message = f"Timed out after {arguments.timeout:g} s. Unity's state: {last.headline}. {last.detail}".strip()
        raise OutcomeUnknown(message, code="timed-out", details=_state(rights, started))
    return _state(rights, started)
