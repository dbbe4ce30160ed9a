"""Play Mode. The bridge has a pause toggle, no resume and no step, and says yes to a Play that cannot start."""

import math
import time

from webpanel.bridges.model import PlayCommand, Status
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.client import BRIEF, REPORT_TIMEOUT, CliClient, preparing
from webpanel.bridges.unity_cli.compiling import compiler_state, still_compiling
from webpanel.bridges.unity_cli.console import CliConsole
from webpanel.bridges.verifying import cannot_play
from webpanel.core.errors import Refused, Unsupported

STATE_INTERVAL, WORKING_INTERVAL = 1.0, 0.25
# The state command walks the whole Console, so each this many rows add a second to its interval.
ROWS_PER_SECOND = 20_000


class State(wire.EditorState):
    is_compiling: bool = False
    is_updating: bool = False


class StateResult(wire.CliShape):
    state: State


class CliPlay:
    can_step = False

    def __init__(self, client: CliClient, console: CliConsole) -> None:
        self._client, self._console = client, console
        self._state = State()
        self._state_due = -math.inf

    def send(self, command: PlayCommand) -> None:
        match command:
            case "play":
                self._play()
            case "stop":
                self._client.send("stop_game", {}, BRIEF)
            case "pause" | "resume":
                self._set_paused(command == "pause")
            case "step":
                raise Unsupported("unity-cli has no command to step one frame. Use the Step button in Unity.")

    def report(self) -> Status:
        if time.monotonic() < self._state_due:
            flags = self._client.play_state(REPORT_TIMEOUT)
        else:
            self._state = self._client.call("get_editor_state", {}, StateResult, REPORT_TIMEOUT).state
            flags = self._client.state or self._state
            working = self._state.is_compiling or self._state.is_updating
            interval = WORKING_INTERVAL if working else STATE_INTERVAL + self._console.rows / ROWS_PER_SECOND
            self._state_due = time.monotonic() + interval
        return Status(flags.is_playing, flags.is_paused, self._state.is_compiling, self._state.is_updating)

    def _play(self) -> None:
        with preparing():
            found = compiler_state(self._client, messages=True, timeout=REPORT_TIMEOUT)
        if found.is_compiling:
            raise still_compiling()
        if not (compiled := found.outcome()).ok:
            raise cannot_play([line for line in compiled.diagnostics if line.level == "error"])
        self._client.send("play_game", {}, BRIEF)

    def _set_paused(self, paused: bool) -> None:
        with preparing():
            before = self._client.play_state()
        if not before.is_playing:
            raise Refused("Unity is not in Play Mode. Press Play first.", code="not-playing")
        if before.is_paused != paused:
            after = self._client.call("pause_game", {}, StateResult, BRIEF).state
            if (self._client.state or after).is_paused != paused:
                raise Refused("Another client toggled the pause at the same moment, which undid this. Try again.")
