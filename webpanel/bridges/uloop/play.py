"""Play Mode."""

from dataclasses import dataclass

from msgspec import field

from webpanel.bridges.errors import NeedsConsent
from webpanel.bridges.model import PlayCommand, Status
from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.client import UloopClient, succeeded
from webpanel.bridges.verifying import cannot_play, placed
from webpanel.core.errors import Refused

TOOL = "control-play-mode"
REPORT_TIMEOUT = 5.0
WOULD_SAVE = (
    "This uloop package saves any unsaved scenes when it starts Play Mode. "
    "Allow that with save_scenes, press Play in Unity, or update the package."
)


class CompileError(wire.UloopShape):
    message: str = ""
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        return placed(self.message, self.file, self.line)


class PlayResult(wire.UloopResult):
    is_playing: bool = False
    is_paused: bool = False
    blocked_by_compile_errors: bool = False
    blocked_by_unsaved_changes: bool = False
    compile_errors: list[CompileError] = field(default_factory=list)


@dataclass
class UloopPlay:
    client: UloopClient
    can_step: bool = True

    def send(self, command: PlayCommand) -> None:
        if command != "play":
            # Play also un-pauses, and unlike Resume every version has it.
            self._send(Action="Play" if command == "resume" else command.title())
        elif self.client.accepts(TOOL, "UnsavedChanges"):
            self._send(Action="Play", UnsavedChanges="keep")
        else:
            raise NeedsConsent(WOULD_SAVE, code="would-save-scenes", proceed=lambda: self._send(Action="Play"))

    def _send(self, **params: str) -> None:
        result = self.client.read(TOOL, params, PlayResult)
        if result.blocked_by_compile_errors:
            raise cannot_play(result.compile_errors)
        if result.blocked_by_unsaved_changes:
            raise Refused(f"Save or discard the unsaved changes in Unity. {result.message}", code="unsaved-changes")
        succeeded(TOOL, result)

    def report(self) -> Status:
        result = self.client.read(TOOL, {"Action": "Status"}, PlayResult, REPORT_TIMEOUT)
        return Status(playing=result.is_playing, paused=result.is_paused, warning=result.warning or None)
