"""The streamed lines that the Console holds past the poller's place, so that the next read does not show them again.

A line is known by its level and its start, which every bridge words alike. Lines that are alike are counted.
"""

from collections import Counter, deque
from typing import NamedTuple

from webpanel.bridges.console_window import head_of
from webpanel.bridges.model import LogLine
from webpanel.bridges.streamer.log import ConsoleSize, StreamedLine
from webpanel.features.console.history import LogEntry

MAX_LINES = 200_000
CHECKED_LINES = 32  # at least so many are read again, to see that the Console is still the one that they went to
IN_FLIGHT = 16  # lines of other threads, which can be heard a moment before the Console has them


def likeness(line: LogLine | StreamedLine | LogEntry) -> int:
    return hash((line.level, head_of(line.message)))


class Heard(NamedTuple):
    likeness: int | None  # None if it was dropped
    whole: int = 0
    is_certain: bool = False  # a read that comes later cannot miss it


class Match(NamedTuple):
    new: list[LogLine]
    streamed: list[LogLine]
    unmatched: list[Heard]


class Overlap:
    def __init__(self) -> None:
        self.was_cleared = False  # since the poller last moved: its place is now the Console's start
        self.passed = 0  # rows after its place that are known to be streamed lines, and need no reading
        self.is_anchored = False  # a read has met this stream
        self._lines: deque[Heard] = deque(maxlen=MAX_LINES)
        self._is_plain = False  # each line made one row
        self._rows = self._since_size = self._balanced = 0
        self._surplus = 0  # rows that came without a line
        self._has_shrunk = False

    def __bool__(self) -> bool:
        return bool(self._lines or self.passed or self.was_cleared)

    @property
    def needs_read(self) -> bool:
        return not self.is_anchored or self._surplus > 0 or self._has_shrunk

    def add(self, line: StreamedLine) -> None:
        is_blank = not (line.message or line.stack)  # one bridge leaves such rows out
        self._is_plain &= not is_blank and len(self._lines) < MAX_LINES
        is_certain = line.on_main_thread and not is_blank
        self._lines.append(Heard(likeness(line), hash((line.message, line.stack)), is_certain))
        self._since_size += 1

    def add_dropped(self, count: int) -> None:
        self._is_plain &= len(self._lines) + count <= MAX_LINES
        self._lines.extend([Heard(None)] * min(count, MAX_LINES))
        self._since_size += count

    def measure(self, size: ConsoleSize) -> bool:
        """Whether the Console has just been cleared."""
        grown, heard = size.all - self._rows, self._since_size
        self._rows, self._since_size = size.all, 0
        if not self.is_anchored:
            return False
        if grown < 0 and size.all <= heard:
            self._forget(len(self._lines) - size.all)
            self.was_cleared, self.passed, self._balanced, self._surplus, self._has_shrunk = True, 0, 0, 0, False
            return True
        self._has_shrunk |= grown < 0
        self._surplus += grown - heard
        if not self._is_plain:
            self._surplus = max(0, self._surplus)
        elif not (self._surplus or self._has_shrunk) and len(self._lines) - self._balanced >= CHECKED_LINES:
            self._forget(self._balanced)
            self.passed, self._balanced = self.passed + self._balanced, len(self._lines)
        return False

    def match(self, rows: list[LogLine], *, collapses: bool) -> Match:
        """Sorts the rows that follow those passed."""
        # Under Collapse, a line that is said again makes no row.
        heard = {line[:2]: line for line in self._lines}.values() if collapses else self._lines
        expected, found = Counter(line.likeness for line in heard), Counter[int | None]()
        match = Match([], [], [])
        for row in rows:
            key: int | None = likeness(row)
            if found[key] >= expected[key] and self._is_plain and row.level != "error":
                key = None  # its gap is marked already
            if found[key] < expected[key]:
                found[key] += 1
                match.streamed.append(row)
            else:
                match.new.append(row)
        for line in self._lines:
            found[line.likeness] -= 1
            if found[line.likeness] < 0 and line.likeness is not None:
                match.unmatched.append(line)
        return match

    def start_again(self, size: ConsoleSize | None, *, is_plain: bool, awaited: list[Heard]) -> None:
        """After a read as far as that size, or to the Console's end if the stream is over."""
        self._lines = deque(awaited[-IN_FLIGHT:] if size else (), MAX_LINES)
        self.is_anchored, self._is_plain, self._has_shrunk = size is not None, is_plain, False
        self._rows, self._since_size = size.all if size else 0, 0
        self._surplus, self._balanced = -len(self._lines), 0

    def _forget(self, count: int) -> None:
        for _ in range(count):
            self._lines.popleft()
