"""One compile."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from msgspec import field

from webpanel.bridges import verifying as model
from webpanel.bridges.errors import Busy
from webpanel.bridges.model import Status
from webpanel.bridges.uloop import play, wire
from webpanel.bridges.uloop.client import UloopClient
from webpanel.bridges.uloop.console import LogsResult
from webpanel.bridges.uloop.stored import Stored, new_id
from webpanel.core.errors import Unsupported

COMPILE = "compile"


class CompileResult(wire.UloopResult):
    error_code: str = ""
    error_count: int | None = None
    warning_count: int = 0
    errors: list[play.CompileError] = field(default_factory=list)
    warnings: list[play.CompileError] = field(default_factory=list)


@dataclass
class UloopCompilation:
    client: UloopClient
    force: bool
    polls_off_thread: bool = False
    cancel: Callable[[], None] | None = None
    _id: str = ""
    _reply: CompileResult | None = None

    def start(self, timeout: float) -> None:
        self._id = new_id()
        params = {"ForceRecompile": self.force, "WaitForDomainReload": True, "RequestId": self._id}
        # Left on, it reloads or saves an open scene whose file has changed.
        params |= self.client.optional(COMPILE, {"ReloadExternalSceneChanges": False})
        reply = self.client.read(COMPILE, params, CompileResult, timeout)
        if reply.error_code in ("COMPILE_ALREADY_IN_PROGRESS", "COMPILE_EDITOR_UPDATING"):
            raise Busy("Unity is already compiling. Try again when it has finished.", Status(compiling=True))
        self._reply = reply

    def poll(self) -> model.Compilation | model.Pending:
        stored = self.client.rpc.read("get-compile-status", {"RequestId": self._id}, Stored)
        found = wire.shaped(stored.result, CompileResult) if stored.has_result else self._reply
        # No reload follows a failure, and a refusal may not be stored.
        if not (stored.ready and found and (stored.has_result or not found.success)):
            return model.Pending(unseen=stored.ready)
        # Older packages have no code for it, and leave even Success null.
        if found.error_code == "COMPILE_RESULT_UNKNOWN" or (found.success and found.error_count is None):
            return self._read_back()
        lines = _diagnostics("error", found.errors) + _diagnostics("warning", found.warnings)
        note = found.warning if found.success or found.errors else found.advised(found.message)
        return model.Compilation(found.success, found.error_count or 0, found.warning_count, lines, note)

    def _read_back(self) -> model.Compilation:
        """A forced compile usually loses its result in the reload."""
        state = self.client.read(play.TOOL, {"Action": "Status"}, play.PlayResult)
        errors, warnings = _diagnostics("error", state.compile_errors), []
        with suppress(Unsupported):
            rows = self.client.call("get-logs", {"SearchText": "): warning ", "MaxCount": 1000}, LogsResult).logs
            warnings = model.diagnostics_among(row.message for row in reversed(rows))
        # Unity can know that the compile failed, and have kept none of its errors.
        note = "Unity kept no details. See its Console." if state.blocked_by_compile_errors and not errors else ""
        return model.Compilation(not (errors or note), len(errors), len(warnings), errors + warnings, note)


def _diagnostics(level: Literal["error", "warning"], found: list[play.CompileError]) -> list[model.CompileDiagnostic]:
    return [model.diagnostic(level, each.message, each.file, each.line) for each in found]
