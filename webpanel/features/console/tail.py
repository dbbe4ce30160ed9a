"""Tailing a Console whose lines have no ids: a line's identity is its position, checked against its neighbours."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from webpanel.bridges.model import LogLine, LogPage

OVERLAP = 8
MAX_READ_LINES = 200_000
MAX_READ_CHARACTERS = 40_000_000
COMPILER_MESSAGE = re.compile(r"\(\d+,\d+\): (?:error|warning) [A-Z]+\d+")


class TailPosition(NamedTuple):
    """A place in the Console: how many rows come before it, and the hashes of the last few."""

    total: int = 0
    last: tuple[int, ...] = ()

    def after(self, lines: list[LogLine], skipped: int) -> "TailPosition":
        last = (() if skipped else self.last) + tuple(map(hash, lines[-OVERLAP:]))
        return TailPosition(self.total + skipped + len(lines), last[-OVERLAP:])


class Update(NamedTuple):
    lines: list[LogLine]
    restarted: bool  # the Console no longer holds what was read before
    skipped: int  # lines before these that were too many to read
    continued: bool  # it still held the lines that were read before
    hidden: int = 0


class Tail:
    def __init__(self) -> None:
        self._mark = TailPosition()
        # The same place once Unity has dropped its compiler messages, as it does at each compile.
        self._recompiled = TailPosition()
        self._growth = 0
        self._is_new = False

    def start_over(self) -> None:
        """The Console is known to be another one, however like the last it may look."""
        self._mark, self._recompiled, self._is_new = TailPosition(), TailPosition(), True

    def change_source(self) -> None:
        """Another bridge words the same lines differently, so only their positions carry over."""
        self._mark, self._recompiled = TailPosition(self._mark.total), TailPosition(self._recompiled.total)

    def pass_over(self, rows: int) -> None:
        """The next rows are known from elsewhere."""
        self._mark, self._recompiled = self._mark.after([], rows), self._recompiled.after([], rows)

    def read(self, newest: Callable[[int], LogPage], end: Callable[[], float] = lambda: math.inf) -> Update:
        """Rows from `end` on, which is asked after the page has come, are left for a later read."""
        count = min(2 * OVERLAP + 2 * self._growth, 5000)
        while True:
            page = newest(count)
            first = page.total - len(page.lines)
            mark = next(mark for mark in (self._mark, self._recompiled, TailPosition()) if _may_hold(page, mark))
            needed = page.total - mark.total + len(mark.last)
            limit = _read_limit(page)
            if needed <= len(page.lines) or count >= limit:
                last = int(max(mark.total, min(page.total, end())))
                lines = page.lines[max(0, mark.total - first) : max(0, last - first)]
                update = self._advance(mark, lines, last - mark.total - len(lines))
                return update._replace(hidden=page.hidden)
            count = min(limit, max(needed + needed // 4, 2 * count))

    def _advance(self, mark: TailPosition, lines: list[LogLine], skipped: int) -> Update:
        restarted, self._is_new = self._is_new or (mark.total == 0 and self._mark.total > 0), False
        recompiled = self._recompiled if mark is self._mark else mark
        self._mark = mark.after(lines, skipped)
        self._recompiled = recompiled.after(
            [line for line in lines if not COMPILER_MESSAGE.search(line.message, 0, 1000)], skipped
        )
        self._growth = len(lines)
        return Update(lines, restarted, skipped, continued=mark.total > 0)


def _may_hold(page: LogPage, mark: TailPosition) -> bool:
    """False when the page shows that the Console does not lead up to the mark."""
    end = mark.total - (page.total - len(page.lines))
    overlap = page.lines[max(0, end - len(mark.last)) : max(0, end)]
    return page.total >= mark.total and tuple(map(hash, overlap)) == mark.last[len(mark.last) - len(overlap) :]


def _read_limit(page: LogPage) -> int:
    # The median, so that one enormous line does not shrink the read.
    sizes = sorted(len(line.message) + len(line.stack) for line in page.lines[-101:])
    return min(MAX_READ_LINES, MAX_READ_CHARACTERS // (sizes[len(sizes) // 2] + 50)) if sizes else MAX_READ_LINES
