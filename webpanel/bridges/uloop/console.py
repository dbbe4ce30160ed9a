"""Unity's Console."""

from functools import partial

from msgspec import field

from webpanel.bridges.console_window import ConsoleState
from webpanel.bridges.model import Level, LogLine, LogPage
from webpanel.bridges.snippets.console import ConsoleSnippet
from webpanel.bridges.uloop import code, wire
from webpanel.bridges.uloop.client import UloopClient

LEVELS: dict[str, Level] = {"error": "error", "warning": "warning"}


class UloopLogRow(wire.UloopShape):
    type: str = ""
    message: str = ""
    stack_trace: str = ""


class LogsResult(wire.UloopResult):
    total_count: int = 0
    logs: list[UloopLogRow] = field(default_factory=list)


class UloopConsole:
    blank_rows = 0

    def __init__(self, client: UloopClient) -> None:
        self.client = client
        self._snippet = ConsoleSnippet(partial(code.run, client), reads_past_filters=True)

    def state(self) -> ConsoleState:
        return self._snippet.state()

    def is_noise(self, level: Level, message: str) -> bool:
        return False

    def newest(self, count: int) -> LogPage:
        result = self.client.call(
            "get-logs", {"LogType": "All", "MaxCount": count, "IncludeStackTrace": True}, LogsResult
        )
        if len(result.logs) != min(count, result.total_count):
            raise wire.unreadable(f"it has {len(result.logs)} of {result.total_count} log lines")
        lines = [LogLine(LEVELS.get(row.type.lower(), "log"), row.message, row.stack_trace) for row in result.logs]
        return LogPage(result.total_count, lines[::-1])

    def clear(self) -> None:
        self.client.call("clear-console", {"AddConfirmationMessage": False}, wire.UloopResult)
