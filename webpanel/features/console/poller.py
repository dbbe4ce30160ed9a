"""Polls Unity's Console for new lines. While they are streamed, it reads only to find what the stream cannot hear."""

import math
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Protocol

from webpanel.bridges.capabilities import Logs
from webpanel.bridges.console_window import ConsoleWindow
from webpanel.bridges.streamer.log import ConsoleSize
from webpanel.connection.attention import Interest
from webpanel.connection.budget import Rank
from webpanel.connection.chore import Chore
from webpanel.connection.connection import Ask, Connection
from webpanel.connection.scheduler import Due
from webpanel.connection.state import Snapshot
from webpanel.core.errors import Failure
from webpanel.features.console.history import LogHistory
from webpanel.features.console.overlap import IN_FLIGHT, Match, Overlap
from webpanel.features.console.repeats import Repeats
from webpanel.features.console.reruns import CLEARED_ON_RECOMPILE, IN_DOUBT, RESTARTED, RerunDetector
from webpanel.features.console.tail import Tail, Update

INTERVALS = {Interest.GLANCE: 1.0, Interest.CLOSE: 0.125}
STOPPED_INTERVAL = 0.22
STREAMED_INTERVAL = 1.0
STALE_SECONDS = 20.0
CLEARED = "Unity's Console was cleared, collapsed or filtered. Lines logged just before may be missing."
FILTERED = "Lines may be missing for as long as the search or the level buttons of Unity's own Console hide them."
COLLAPSED = "Repeats of older lines are missing while Collapse is on in Unity's Console: too many rows are collapsed."
UNCHECKED = (
    "Unity will not run the panel's C#, so lines may be missing unnoticed: "
    "those that its Console collapses or filters, and those of a run that repeats the last one."
)


class LineStream(Protocol):
    def held(self) -> AbstractContextManager[ConsoleSize]:
        """The Console's size now. Later lines wait meanwhile."""


class ConsolePoller(Chore):
    def __init__(self, connection: Connection, history: LogHistory, is_source: Callable[[], bool]) -> None:
        super().__init__(connection)
        self._history, self._is_source, self._clock = history, is_source, connection.clock
        self.read_at: float | None = None
        self.lasting_gaps: list[str] = []
        self._read_moment = -math.inf
        self._tail = Tail()
        self.overlap = Overlap()
        self._stream: LineStream | None = None
        self._has_compiled = False
        self._bridge = connection.bridge
        self._reruns, self._repeats = RerunDetector(connection), Repeats(self._history)
        self._restart: str | None = None  # why the Console is to be read from its start
        self._read_cost = 0.0  # without the occasional C#, which would slow the reads after it
        self._urgent = self._has_closed = False
        connection.changing.connect(self._follow)

    @property
    def stale_since(self) -> float | None:
        is_stale = self.connection.pace == "hands-off" or self._unread_seconds > STALE_SECONDS
        return self.read_at if is_stale else None

    @property
    def _unread_seconds(self) -> float:
        return self._clock.now() - self._read_moment

    @property
    def needs_read(self) -> bool:
        """Though lines are streamed. A compiler message can take the place of another, and leave the size as it was."""
        return self._stream is None or self.overlap.needs_read or self._has_compiled

    def take_stream(self, stream: LineStream | None) -> None:
        if self.overlap.is_anchored:
            self.read_at, self._read_moment = time.time(), self._clock.now()
        self._stream, self.overlap.is_anchored, self._urgent = stream, False, True

    def hurry(self) -> None:
        self._urgent = True

    def catch_up(self, ask: Ask, deadline: float | None, *, on_request: bool) -> None:
        ask("reading the Console", lambda: self.work(on_request=on_request), deadline=deadline)

    def plan(self) -> Due | None:
        if self._stream:
            interval = max(STREAMED_INTERVAL, self._read_cost * 20) if self.overlap.is_anchored else 0
            return Due(Rank.PROMPT, self.after(interval)) if self.needs_read else None
        if not self._is_source():
            return None
        now, cost = self.connection.state, self._read_cost
        # A fortieth of the Editor's time, yet once a second while that leaves enough for a moving picture.
        by_cost = min(max(min(cost * 40, 1.0), cost * (20 if now.playing and not now.paused else 8)), 10.0)
        usual = INTERVALS.get(self.connection.interest, 1.0)
        usual = usual if now.playing else max(usual, STOPPED_INTERVAL)
        interval = cost * 4 if self._urgent else max(usual, by_cost)
        return Due(Rank.PROMPT, self.after(interval))

    def work(self, *, on_request: bool = False) -> None:
        self._urgent = False
        bridge, reruns, stream = self.connection.bridge, self._reruns, self._stream
        logs = self.connection.get(Logs)
        if bridge is not self._bridge:
            self._bridge = bridge
            self._tail.change_source()
        if self._has_closed:
            self._has_closed, self._restart = False, RESTARTED
        has_compiled = self._has_compiled
        if has_checked := bool(stream or self.overlap) or reruns.is_due(self._unread_seconds, on_request=on_request):
            self._restart = self._unless_streamed(reruns.check()) or self._restart
        with stream.held() if stream else nullcontext() as size:
            started = self._clock.now()
            update, match = self._read(logs, size)
            self.read_at, self._read_moment = time.time(), self._clock.now()
            self._read_cost = self._read_moment - started
            is_surprise = update.restarted and not self._restart
            self._keep(update._replace(lines=match.new))
            if reruns.state and reruns.state.collapses:
                self._repeats.note_streamed(match)
            awaited = match.unmatched if self._is_plain else []
            self.overlap.start_again(size, is_plain=self._is_plain, awaited=awaited)
            self.overlap.is_anchored &= self._stream is stream
            if has_compiled:
                self._has_compiled = False
            if is_surprise:
                # The lines have shown the clear, so the next check must not report it again.
                with suppress(Failure):
                    reruns.check()
                    has_checked = True
            self._note_gaps(update)
            if has_checked and reruns.state and reruns.state.repeats:
                self._repeats.add(reruns.state.repeats)

    @property
    def _is_plain(self) -> bool:
        """The bridge reads a row for each line."""
        state = self._reruns.state
        return state is not None and not (state.collapses or state.hides_lines)

    def _unless_streamed(self, restart: str | None) -> str | None:
        """A stream sees each clear as it happens, and loses nothing by it."""
        overlap = self.overlap
        return None if overlap.is_anchored or (overlap.was_cleared and restart == CLEARED_ON_RECOMPILE) else restart

    def _read(self, logs: Logs, size: ConsoleSize | None) -> tuple[Update, Match]:
        """The rows up to that size, or to the end, and which of them were streamed."""
        overlap, state = self.overlap, self._reruns.state

        def end() -> float:
            if size is None:
                return math.inf
            return (size.all if self._is_plain else size.shown) - self.connection.get(ConsoleWindow).blank_rows

        if overlap.was_cleared:
            self._tail, self._repeats = Tail(), Repeats(self._history)
        if overlap.passed and not self._is_plain:
            self._restart = self._restart or CLEARED
        self._tail.pass_over(overlap.passed)
        overlap.was_cleared, overlap.passed = False, 0
        if not self._restart or self.read_at is None:
            update = self._tail.read(logs.newest, end)
            if update.restarted or not overlap:
                return update, Match(update.lines, [], [])
            match = overlap.match(update.lines, collapses=bool(state and state.collapses))
            is_missing = len(match.unmatched) > IN_FLIGHT or any(line.is_certain for line in match.unmatched)
            if not (is_missing and self._is_plain) or update.skipped:
                return update, match
            # This is not the Console that the streamed lines went to, so rows that look like them are new.
            self._restart = IN_DOUBT
        self._tail.start_over()
        update = self._tail.read(logs.newest, end)
        return update, Match(update.lines, [], [])

    def _keep(self, update: Update) -> None:
        if update.restarted:
            self._history.mark_gap(self._restart or CLEARED)
            self._history.cleared_at, self._repeats = self._history.last_seq, Repeats(self._history)
        self._restart = None
        if update.skipped:
            self._history.mark_gap(f"Gap: {update.skipped:,} lines were too many to read at once.")
        if lines := [line for line in update.lines if not line.noise]:
            self._history.add((line.level, line.message, line.stack) for line in lines)

    def _note_gaps(self, update: Update) -> None:
        state = self._reruns.state
        applies = {
            FILTERED: update.hidden or (state and state.hides_lines),
            COLLAPSED: state and state.omitted,
            UNCHECKED: state is None,
        }
        before, self.lasting_gaps = self.lasting_gaps, [gap for gap, is_so in applies.items() if is_so]
        for gap in self.lasting_gaps:
            if gap not in before or update.restarted:
                self._history.mark_gap(gap)

    def _follow(self, before: Snapshot, after: Snapshot) -> None:
        # A new Editor's first lines may be just like the last one's, and would pass for lines that were read.
        if self.read_at is not None and after.state == "not-running" and self.connection.process is not None:
            self._has_closed = True
        if before.state == "compiling" and after.state != "compiling":
            self._has_compiled = True
