"""Hot reload, which here is a preview of one file's methods from text in memory."""

from dataclasses import dataclass
from typing import Any

from webpanel.bridges.debugging import MethodOutcome, Patches
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.client import TIMEOUT, CliClient, preparing
from webpanel.core.errors import Refused, Unsupported

# Unity holds every client's commands until each changed method has run, or for this long.
VERIFY_SECONDS = 10
REVERT_FIRST = "Revert, which stops Play Mode and recompiles, then try again."
ONLY_REVERT = f"No other preview is possible now. {REVERT_FIRST}"
NEEDS_RECOVERY = ("HOT_RELOAD_BASELINE_UNPROVEN", "HOT_RELOAD_RECOVERY_REQUIRED", "HOT_RELOAD_SESSION_EXISTS")


class HotReloadSession(wire.CliShape):
    supported: bool = True
    state: str = ""
    code: str | None = None
    message: str | None = None
    reason: str | None = None
    limitation: str | None = None
    path: str | None = None
    applied_revision: str | None = None
    recovery_required: bool = False
    applied: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()
    unverified: tuple[str, ...] = ()

    def patches(self, file: str, message: str, *, ok: bool = True) -> Patches:
        warnings = (ONLY_REVERT,) if self.recovery_required else ()
        names = dict.fromkeys((*self.failed, *self.unverified, *self.applied))
        return Patches(ok, message, tuple(self._outcome(name, file) for name in names), warnings)

    def _outcome(self, name: str, file: str) -> MethodOutcome:
        if name in self.failed:
            return MethodOutcome(name, "Failed", False, "Its new body was not installed.", file)
        if name in self.unverified:
            return MethodOutcome(name, "Unverified", False, "The game was not seen to run it in time.", file)
        if self.recovery_required:
            return MethodOutcome(name, "Unverified", False, "The preview failed, so do not rely on it.", file)
        return MethodOutcome(name, "Applied", True, file=file)


@dataclass
class CliHotReload:
    client: CliClient
    revert_stops_play: bool = True

    def patches(self) -> Patches:
        session = self._session()
        # Its lists are then of the last preview, not of what is in place.
        if session.recovery_required:
            return Patches(message="The last preview has ended or failed.", warnings=(ONLY_REVERT,))
        return session.patches(session.path or "", f"Previewing {session.path}." if session.path else "")

    def revert(self) -> Patches:
        self._send({"action": "recover"})
        return Patches(message="The preview is discarded, and the scripts on disk are compiled again.")

    def preview(self, file: str, source: str) -> Patches:
        with preparing():
            session, state = self._session(), self.client.play_state()
        if session.recovery_required or session.path not in (None, file):
            raise Refused(f"An earlier preview of {session.path or 'a script'} is in the way. {REVERT_FIRST}")
        # While paused, the preview would wait for the game and hold up the command that resumes it.
        if state.is_paused or not state.is_playing:
            raise Refused("A preview needs a running game. Press Play or Resume.", code="not-playing")
        if session.path is None:
            session = self._send({"action": "begin", "path": file})
        change = {"source": source, "expectedRevision": session.applied_revision, "timeoutSeconds": VERIFY_SECONDS}
        result = self._send({"action": "apply", **change})
        if result.code:
            return result.patches(file, result.message or "The preview failed.", ok=False)
        unchanged = result.state == "unchanged"
        return result.patches(file, "No method has changed." if unchanged else "Applied. The file is as it was.")

    def _session(self) -> HotReloadSession:
        session = self.client.call("hot_reload_status", {}, HotReloadSession)
        if not session.supported:
            raise Unsupported(session.reason or session.limitation or "This Editor cannot hot reload.")
        return session

    def _send(self, params: dict[str, Any]) -> HotReloadSession:
        try:
            return self.client.call("hot_reload", params, HotReloadSession, TIMEOUT + VERIFY_SECONDS)
        except Refused as refusal:
            # The methods' outcomes are in its details.
            result = wire.shaped(refusal.details or {}, HotReloadSession)
            if result.code == "HOT_RELOAD_VERIFICATION_FAILED":
                return result
            if not result.message:
                raise
            advice = f" {REVERT_FIRST}" if result.code in NEEDS_RECOVERY else ""
            raise Refused(f"Unity refused the preview: {result.message}{advice}") from refusal
