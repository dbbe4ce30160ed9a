"""Why the game is not running, in words for someone who cannot see Unity."""

from webpanel.bridges.model import PlayCommand
from webpanel.connection.connection import Connection
from webpanel.connection.state import Snapshot

# A change this soon after a command is put down to that command.
CAUSE_SECONDS = 10.0


class StopReason:
    def __init__(self, connection: Connection) -> None:
        self.stopped = "The game has not been started."
        self.reloading = ""
        self._command: tuple[PlayCommand, str, float] | None = None
        self._clock = connection.clock
        connection.changing.connect(self._follow)

    def commanded(self, command: PlayCommand, by: str) -> None:
        self._command = command, by, self._clock.now()

    def _follow(self, before: Snapshot, after: Snapshot) -> None:
        command, by, at = self._command or (None, "", 0.0)
        cause = command if self._clock.now() - at < CAUSE_SECONDS else None
        if after.state == "reloading" and before.state != "reloading":
            self.reloading = f"{by} pressed Play." if cause == "play" and not before.playing else ""
            self.reloading = self.reloading or ("Scripts have changed." if before.state == "compiling" else "")
        if before.playing and not after.playing:
            self.stopped = (
                f"{by} stopped the game." if cause == "stop" else "The game was stopped in Unity, or by an agent."
            )
