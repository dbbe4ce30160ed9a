"""Compiling. A compile has no id, so it is told from the one before it by its time."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from msgspec import field

from webpanel.bridges import verifying as model
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.client import McpClient, preparing

MAX_MESSAGES = 5000
# A compile that was requested and has not begun by then had nothing to do.
NOTHING_TO_DO_SECONDS = 5.0


class McpCompilerMessage(wire.McpShape):
    type: str = "error"
    message: str = ""
    file: str | None = None
    line: int = 0

    def __str__(self) -> str:
        return model.placed(self.message, self.file, self.line)


class CompileStatus(wire.McpShape):
    is_compiling: bool = False
    is_updating: bool = False
    succeeded: bool | None = None
    error_count: int = 0
    completed_at: str | None = None
    messages: list[McpCompilerMessage] = field(default_factory=list)


@dataclass
class McpCompilation:
    client: McpClient
    polls_off_thread: bool = False
    cancel: Callable[[], None] | None = None
    _before: str | None = None
    _requested_at: float = math.inf

    def start(self, timeout: float) -> None:
        with preparing():
            self._before = compile_status(self.client, limit=1).completed_at
        self.client.call("compile_request", {}, timeout, queue_for=0.0)
        self._requested_at = time.monotonic()

    def poll(self) -> model.Compilation | model.Pending:
        found = compile_status(self.client, include_warnings=True, limit=MAX_MESSAGES)
        if found.is_compiling or found.is_updating:
            return model.Pending()
        is_new = found.completed_at != self._before or time.monotonic() - self._requested_at > NOTHING_TO_DO_SECONDS
        if found.succeeded is None or not is_new:
            return model.Pending(unseen=True)
        lines = [
            model.diagnostic("error" if each.type == "error" else "warning", each.message, each.file, each.line)
            for each in found.messages
        ]
        warnings = sum(line.level == "warning" for line in lines)
        return model.Compilation(found.succeeded, found.error_count, warnings, lines)


def compile_status(client: McpClient, **arguments: int) -> CompileStatus:
    return client.read("compile_status", arguments, CompileStatus)
