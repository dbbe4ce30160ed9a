"""Unity's Console. A read walks all of it whatever the limit, so the cheap counts decide when to read."""

import re
import time
from itertools import takewhile
from typing import NamedTuple

from webpanel.bridges.console_window import ConsoleState
from webpanel.bridges.model import Level, LogLine, LogPage
from webpanel.bridges.snippets.console import ConsoleSnippet
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.client import TIMEOUT, McpClient
from webpanel.core.errors import Refused

READ = "console_read_logs"
LEVELS: dict[str, Level] = {"E": "error", "W": "warning"}
SERVER_PREFIX = "[McpHttpServer] "
OWN_REQUEST = f"{SERVER_PREFIX}POST /tools/{READ}"
FEEDS_ITSELF = (
    "UnityMCP logs every request, so watching fills Unity's Console and slows it. "
    "Turn off its detailed logs in Preferences > Unity MCP."
)
# A Console that was cleared and has regrown to the same counts looks unchanged, so it is read now and then anyway.
RECHECK_SECONDS, RECHECK_COST_FACTOR = 2.0, 50
STACK_START = re.compile(
    r"\n(?:(?:\(wrapper [\w -]+\) ?)?[\w.<>+`|/]+:[\w<>$|.`]+ ?\("  # Type:Method (
    r"|[\w.<>+`|/\[\],]+ \([^\n]*\) \(at "  # an exception's Type.Method () (at File.cs:1)
    r"|(?: *at )?(?:\(wrapper [\w -]+\) )?[\w.<>+`|/\[\],]+ ?\([^\n]*\) [\[<]0x"  # as Mono writes one
    r"| +\(\+\d+ frames via )"  # the server's note on frames that it cut
)


class Counts(wire.McpShape):
    total_count: int
    error_count: int = 0
    warning_count: int = 0
    hidden_by_console_filter: int = 0


class McpLogRow(wire.McpShape):
    t: str = ""
    m: str = ""


class McpLogRows(wire.McpShape):
    logs: list[McpLogRow]
    total: int
    errors: int = 0
    warnings: int = 0
    hidden_by_console_filter: int = 0


class CachedPage(NamedTuple):
    page: LogPage
    counts: Counts
    until: float
    outages: int  # a reload or a restart adds one


class McpConsole:
    blank_rows = 0

    def __init__(self, client: McpClient) -> None:
        self.notice: str | None = None
        self._client = client
        self._held: CachedPage | None = None
        self._snippet = ConsoleSnippet(client.run_snippet)

    def state(self) -> ConsoleState:
        # Whoever asks suspects a clear, after which other lines can come in the same numbers.
        self._held = None
        return self._snippet.state()

    def is_noise(self, level: Level, message: str) -> bool:
        return _is_noise(level, message)

    def newest(self, count: int) -> LogPage:
        held, count = self._held, max(1, count)
        if not held or not self._still_serves(held, count):
            before, held = held, self._read(count)
            grew = before and held.page.total > before.page.total
            self.notice = FEEDS_ITSELF if grew and _shows_own_request(held.page) else None
            self._held = held
        return LogPage(held.page.total, held.page.lines[-count:], held.page.hidden)

    def clear(self) -> None:
        self._held = None
        if wire.shaped(self._client.act("console_clear", {}), dict[str, object]).get("success") is False:
            raise Refused("Unity did not clear its Console. Clear it in Unity.")

    def _still_serves(self, held: CachedPage, count: int) -> bool:
        return (
            time.monotonic() < held.until
            and len(held.page.lines) >= min(count, held.page.total)
            and self._client.read("console_get_count", {}, Counts) == held.counts
            and held.outages == self._client.transport.outages
        )

    def _read(self, count: int) -> CachedPage:
        # Older versions always send the stack, and refuse the argument.
        stacks = {"stack_trace": True} if "stack_trace" in self._client.tool(READ).input_schema.properties else {}
        started = time.monotonic()
        found = self._client.read(READ, {"type": "all", "limit": count, **stacks}, McpLogRows, TIMEOUT)
        if len(found.logs) != min(count, found.total):
            raise wire.unreadable(f"it has {len(found.logs)} of {found.total} log lines")
        now, hidden = time.monotonic(), found.hidden_by_console_filter
        return CachedPage(
            LogPage(found.total, [line_of(row) for row in reversed(found.logs)], hidden),
            Counts(found.total, found.errors, found.warnings, hidden),
            now + max(RECHECK_SECONDS, min(30.0, (now - started) * RECHECK_COST_FACTOR)),
            self._client.transport.outages,
        )


def _shows_own_request(page: LogPage) -> bool:
    """Requests are logged just before the main thread takes the next one, so they are the very last lines."""
    return any(line.message == OWN_REQUEST for line in takewhile(lambda line: line.noise, reversed(page.lines)))


def line_of(row: McpLogRow) -> LogLine:
    level, start = LEVELS.get(row.t, "log"), STACK_START.search(row.m)
    message, stack = (row.m[: start.start()], row.m[start.start() + 1 :]) if start else (row.m, "")
    return LogLine(level, message.rstrip("\r\n"), stack.rstrip(), _is_noise(level, message))


def _is_noise(level: Level, message: str) -> bool:
    """The server's warnings and errors are for the user, so they stay."""
    return level == "log" and message.startswith(SERVER_PREFIX)
