"""Unity's Console. Its empty rows are counted but never returned, so positions here are among the other rows."""

import re
from functools import partial

from msgspec import field

from webpanel.bridges.console_window import ConsoleState
from webpanel.bridges.model import Level, LogLine, LogPage
from webpanel.bridges.snippets.console import ConsoleSnippet
from webpanel.bridges.unity_cli import evaluation, wire
from webpanel.bridges.unity_cli.client import CliClient

LEVELS: dict[str, Level] = {"Warning": "warning", "Error": "error", "Assert": "error", "Exception": "error"}
NOISE = "[unity-cli-bridge]"
# "Type:Method (args)" as Unity writes a frame, "Type.Method (args)" as exceptions do, or Mono's "  at Type.Method".
FRAME = re.compile(r"(?: +at |\(wrapper [^)]*\) )?[\w`<][^\s(.:]*[.:][^\s(]+ ?\(.*\)(?: \[0x| in |\s*$)")
OVERLAP = 16
# Among identical lines, only reading every row shows an empty one. A longer Console that has had none is spared that.
RECOUNT_LIMIT = 2000


class CliLogRow(wire.CliShape):
    message: str = ""
    log_type: str = ""


class CliLogRows(wire.CliShape):
    logs: list[CliLogRow]
    total_captured: int
    statistics: dict[str, int] = field(default_factory=dict)

    @property
    def walked(self) -> int:
        """The total is taken afterwards, when another thread may have logged. Old builds count what they return."""
        counted = sum(self.statistics.values())
        return counted if len(self.logs) < counted < self.total_captured else self.total_captured


class Cleared(wire.CliShape):
    settings_updated: bool = False


class CliConsole:
    def __init__(self, client: CliClient) -> None:
        self.rows = 0  # at the last read, empty ones included
        self._client = client
        self._total = 0
        self._last: list[CliLogRow] = []
        self._snippet = ConsoleSnippet(partial(evaluation.run, client))

    def state(self) -> ConsoleState:
        return self._snippet.state()

    @property
    def blank_rows(self) -> int:
        return self.rows - self._total

    def is_noise(self, level: Level, message: str) -> bool:
        return message.startswith(NOISE)

    def newest(self, count: int) -> LogPage:
        asked = max(count, OVERLAP)
        while True:
            found = self._read(asked)
            if (total := self._count(found, asked)) is not None:
                break
            enough = found.walked - self.rows + OVERLAP
            asked = enough if asked < enough else 2 * found.total_captured + 1
        self.rows, self._total, self._last = found.walked, total, found.logs[-OVERLAP:]
        return LogPage(total, [_line(row) for row in found.logs[max(0, len(found.logs) - count) :]])

    def clear(self) -> None:
        # The command also stores this flag as a preference. It tells when that was a change, so it can be put back.
        if self._client.call("clear_console", {"clearOnPlay": True}, Cleared).settings_updated:
            self._client.send("clear_console", {"clearOnPlay": False})

    def _read(self, count: int) -> CliLogRows:
        # Asking for stacks would cut each message to its first line. The default format holds each message twice.
        return self._client.call(
            "read_console", {"count": count, "sortOrder": "oldest", "format": "detailed"}, CliLogRows
        )

    def _count(self, found: CliLogRows, asked: int) -> int | None:
        """How many rows are not empty. None if it takes a longer read to know."""
        rows = found.logs
        if len(rows) < asked or len(rows) >= found.walked:
            return len(rows)
        # No count leaves out the empty rows. See how far the newest rows have moved.
        grown, size = found.walked - self.rows, len(self._last)
        if not size or grown + size > len(rows):
            return None
        moves = [move for move in range(grown + 1) if rows[len(rows) - move - size : len(rows) - move] == self._last]
        may_guess = found.walked > RECOUNT_LIMIT and self.rows == self._total
        if len(moves) == 1 or (moves and may_guess):
            return max(len(rows), self._total + moves[-1])
        return None


def _line(row: CliLogRow) -> LogLine:
    lines = row.message.split("\n")
    first = next((index for index in range(1, len(lines)) if FRAME.match(lines[index][:2000])), len(lines))
    message, stack = "\n".join(lines[:first]).rstrip("\r\n"), "\n".join(lines[first:]).rstrip()
    return LogLine(LEVELS.get(row.log_type, "log"), message, stack, noise=message.startswith(NOISE))
