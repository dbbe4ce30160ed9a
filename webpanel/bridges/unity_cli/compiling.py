"""The compiler's state, and waiting for a compile."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from msgspec import field

from webpanel.bridges import verifying as model
from webpanel.bridges.errors import Busy
from webpanel.bridges.model import Status
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.client import REPORT_TIMEOUT, TIMEOUT, CliClient

# Nothing says that a refresh will lead to a compile, so Unity must stay idle for this long.
SETTLE_SECONDS = 1.0
MAX_MESSAGES = 1000


class CliCompilerMessage(wire.CliShape):
    message: str = ""


class CompilerState(wire.CliShape):
    is_compiling: bool
    error_count: int
    is_updating: bool = False
    warning_count: int = 0
    console_error_count: int | None = None
    messages: list[CliCompilerMessage] = field(default_factory=list)

    def outcome(self) -> model.Compilation:
        lines = model.diagnostics_among(row.message for row in self.messages)
        errors, warnings = self.error_count, self.warning_count
        # Builds without the second count put every error of the Console in the first.
        if self.console_error_count is None:
            errors = sum(line.level == "error" for line in lines)
            warnings = len(lines) - errors
        return model.Compilation(not errors, errors, warnings, lines)


def compiler_state(client: CliClient, *, messages: bool, timeout: float = TIMEOUT) -> CompilerState:
    params = {"includeMessages": True, "maxMessages": MAX_MESSAGES} if messages else {}
    return client.call("get_compilation_state", params, CompilerState, timeout)


def still_compiling() -> Busy:
    return Busy("Unity is compiling scripts. Try again when it has finished.", Status(compiling=True))


@dataclass
class CliCompilation:
    client: CliClient
    polls_off_thread: bool = False
    cancel: Callable[[], None] | None = None
    _idle_since: float | None = None
    _refreshed: bool = False

    def start(self, timeout: float) -> None:
        self.client.send("refresh_assets", {}, timeout)
        self._refreshed = True

    def poll(self) -> model.Compilation | model.Pending:
        if not self._refreshed:
            # Its reply was lost, and only a refresh shows that nothing is left to import. A second does no harm.
            self.start(REPORT_TIMEOUT)
        now = time.monotonic()
        is_settled = self._idle_since is not None and now - self._idle_since >= SETTLE_SECONDS
        found = compiler_state(self.client, messages=is_settled)
        self._idle_since = None if found.is_compiling or found.is_updating else self._idle_since or now
        return found.outcome() if is_settled and self._idle_since else model.Pending()
