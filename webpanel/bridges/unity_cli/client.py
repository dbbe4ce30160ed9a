"""One project's two connections: the probe, which Unity answers off its main thread, and the queued commands."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from webpanel.bridges.errors import Busy, NoAnswer, Stalled, Unreachable, before_sending
from webpanel.bridges.model import Status
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.connection import CliConnection
from webpanel.bridges.unity_cli.lockfiles import Endpoint, Lockfiles
from webpanel.core.errors import Failure, Outdated, Refused, Unsupported

TIMEOUT, REPORT_TIMEOUT = 15.0, 5.0
# For input and toggles: left in the queue behind a dialog, they would fire long after they were meant.
BRIEF = 2.0
INPUT_SYSTEM = "Input through unity-cli needs Unity's Input System. Enable it under Active Input Handling."

T = TypeVar("T")


class CliClient:
    def __init__(self, project: Path, lockfiles: Lockfiles) -> None:
        self.project = project
        self.state: wire.EditorState | None = None  # from the last envelope
        self.trouble: str | None = None
        self._lockfiles = lockfiles
        self._probing, self._commanding = threading.Lock(), threading.Lock()
        self._probe: CliConnection | None = None
        self._commands: CliConnection | None = None
        self._losses = 0
        self._building = False
        self._missing: dict[str, str] = {}

    @property
    def life(self) -> Endpoint | None:
        """Changes at each script reload, where the bridge has a lockfile to tell by."""
        return self._lockfiles.endpoint_of(self.project)

    def why_missing(self, command: str) -> str | None:
        return self._missing.get(command)

    def status(self) -> Status:
        with self._probing:
            try:
                if not (self._probe and self._probe.is_usable()):
                    self._lose_probe()
                    self._probe = self._connect()
                self._check(self._probe)
            except Busy as busy:
                self._building = True
                return busy.status or Status(partial=True)
            except Unreachable as error:
                self.trouble = str(error) if error.code == "unauthorized" else None
                raise
            self.trouble = None
            return Status(partial=True, pid=self._probe.endpoint.pid)

    def call(self, command: str, params: dict[str, Any], shape: type[T], timeout: float = TIMEOUT) -> T:
        return wire.shaped(self.send(command, params, timeout), shape)

    def send(self, command: str, params: dict[str, Any], timeout: float = TIMEOUT) -> Any:
        with self._commanding:
            try:
                reply = self._confirmed(min(timeout, REPORT_TIMEOUT)).ask(command, params, timeout)
            except Busy:
                self._building = True
                raise
        self.state = reply.editor_state
        result = reply.result
        if reply.failed:
            raise self._refusal(command, str(reply.error), reply.code, reply.details)
        if reason := wire.complaint(result):
            raise self._refusal(command, reason, result.get("code"), result)
        return result

    def close(self) -> None:
        for connection in (self._probe, self._commands):
            if connection:
                connection.close()

    def play_state(self, timeout: float = BRIEF) -> wire.EditorState:
        """As it is now: unlike the state command's result, an envelope is never cached."""
        self.send("ping", {}, timeout)
        if not self.state:
            raise wire.unreadable("it has no editorState")
        return self.state

    def _check(self, probe: CliConnection) -> None:
        if self._building:
            # The probe itself is exempt from BUILD_BUSY. This is answered at once for as long as the build lasts.
            self._building = False
            with suppress(NoAnswer):
                probe.ask("ping", {}, BRIEF)
            return
        if probe.endpoint.token:
            # Only this project's Editor knows the token, so being let in says whose it is.
            if probe.ask("get_build_status", {}, BRIEF).code == "INVALID_BUILD_PARAMETERS":
                return
        else:
            probe.bare_ping(BRIEF)
        self._confirm(probe, BRIEF)

    def _lose_probe(self) -> None:
        # With no lockfile, this is the only sign of a reload that has left the other socket open and dead.
        if self._probe and self._probe.endpoint.pid is None:
            self._losses += 1
        self._probe = None

    def _confirmed(self, timeout: float) -> CliConnection:
        if not (self._commands and self._commands.is_usable()):
            self._commands = self._connect()
        with preparing():
            self._confirm(self._commands, timeout)
        return self._commands

    def _confirm(self, connection: CliConnection, timeout: float) -> None:
        if connection.project(timeout) != self.project:
            raise Unreachable("Another project's Editor is on that unity-cli port. Open this one in Unity.")

    def _connect(self) -> CliConnection:
        endpoint, losses = self.life, self._losses
        if endpoint is None:
            raise Unreachable("No Editor has this project open with the unity-cli bridge. Open it in Unity.")
        if endpoint.reloading:
            raise Unreachable("Unity is reloading its scripts. Try again in a moment.")
        # A reload may have brought the package that was missing.
        self._missing = {}
        return CliConnection(endpoint, lambda: self.life == endpoint and self._losses == losses)

    def _refusal(self, command: str, reason: str, code: Any, details: Any) -> Failure:
        if code == "RECORDER_PACKAGE_MISSING":
            missing = Unsupported(
                "unity-cli records with Unity's Recorder package. Install com.unity.recorder 4 or later."
            )
        elif code == "UNKNOWN_COMMAND":
            is_input = command.startswith("input_") or command == "get_current_input_state"
            missing = Unsupported(INPUT_SYSTEM) if is_input else Outdated(f"This unity-cli bridge has no {command}.")
        else:
            return Refused(f"Unity refused {command}: {reason}", details=details)
        self._missing[command] = str(missing)
        return missing


@contextmanager
def preparing() -> Iterator[None]:
    """Wraps harmless calls that come before the one that acts. Silence in them is this bridge's sign of a stall."""
    with before_sending("Unity went away before anything was sent. Try again in a moment."):
        try:
            yield
        except NoAnswer as error:
            raise Stalled("Unity is not answering. Look for a dialog in its window, then try again.") from error
