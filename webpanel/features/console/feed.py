"""Keeps an Editor's history up to date, with markers for what happened between the lines."""

import math
import time
from contextlib import suppress

from webpanel.bridges.capabilities import LogClearing, Logs
from webpanel.connection.attention import Interest
from webpanel.connection.budget import Rank
from webpanel.connection.chore import Chore
from webpanel.connection.connection import Connection
from webpanel.connection.scheduler import Due
from webpanel.connection.state import Snapshot, obstacle
from webpanel.core.errors import Failure
from webpanel.features.console.history import LogHistory
from webpanel.features.console.repeats import Repeats
from webpanel.features.console.reruns import RESTARTED, RerunDetector
from webpanel.features.console.tail import Tail, Update

INTERVALS = {Interest.GLANCE: 1.0, Interest.CLOSE: 0.125}
STOPPED_INTERVAL = 0.22
STALE_SECONDS = 20.0
CLEARED = "Unity's Console was cleared, collapsed or filtered. Lines logged just before may be missing."
FILTERED = "Lines may be missing: the search or the level buttons of Unity's own Console hide them. Reset those."
COLLAPSED = "Repeats of older lines are missing: too many rows are collapsed. Turn off Collapse in Unity's Console."
UNCHECKED = (
    "Unity will not run the panel's C#, so lines may be missing unnoticed: "
    "those that its Console collapses or filters, and those of a run that repeats the last one."
)


class ConsoleFeed(Chore):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self.history = LogHistory()
        self.cleared_at = 0  # the seq at which Unity's own Console now begins
        self.read_at: float | None = None
        self.lasting_gaps: list[str] = []  # why lines may be going missing now
        self._read_moment = -math.inf
        self._tail = Tail()
        self._source = connection.bridge
        self._reruns, self._repeats = RerunDetector(connection), Repeats(self.history)
        self._restart: str | None = None  # why the Console is to be read from its start
        self._read_cost = 0.0  # without the occasional C#, which would slow the reads after it
        self._urgent = self._has_closed = False
        connection.changing.connect(self._mark_transition)

    @property
    def has_read(self) -> bool:
        return self.read_at is not None

    @property
    def stale_since(self) -> float | None:
        """When the Console was last read, if that is too long ago to pass for now."""
        is_stale = self.connection.pace == "hands-off" or self._unread_seconds > STALE_SECONDS
        return self.read_at if is_stale else None

    @property
    def _unread_seconds(self) -> float:
        return time.monotonic() - self._read_moment

    def hurry(self) -> None:
        self._urgent = True

    def catch_up(self, deadline: float | None = None, *, on_request: bool = False) -> None:
        """`on_request` is for someone who will judge the game by this one read."""
        self.connection.ask("reading the Console", lambda: self.work(on_request=on_request), deadline=deadline)

    def catch_up_if_calm(self, *, on_request: bool = False) -> str | None:
        """Why not, if it could not. What is kept is still worth having while Unity cannot be read."""
        if not (now := self.connection.recent(1.5)).calm:
            return str(obstacle(now))
        try:
            self.catch_up(deadline=time.monotonic() + 0.5, on_request=on_request)
        except Failure as failure:
            return str(failure)
        return None

    def clear_unity(self) -> None:
        self.catch_up()
        self.connection.ask("clearing the Console", lambda: self.connection.get(LogClearing).clear())
        self.hurry()

    def plan(self) -> Due | None:
        now, cost = self.connection.state, self._read_cost
        # A fortieth of the Editor's time, yet once a second while that leaves enough for a moving picture.
        by_cost = min(max(min(cost * 40, 1.0), cost * (20 if now.playing and not now.paused else 8)), 10.0)
        usual = INTERVALS.get(self.connection.interest, 1.0)
        usual = usual if now.playing else max(usual, STOPPED_INTERVAL)
        interval = cost * 4 if self._urgent else max(usual, by_cost)
        return Due(Rank.PROMPT, self.after(interval))

    def work(self, *, on_request: bool = False) -> None:
        self._urgent = False
        bridge, reruns = self.connection.bridge, self._reruns
        logs = bridge.get(Logs)
        if bridge is not self._source:
            self._source = bridge
            self._tail.change_source()
        if self._has_closed:
            self._has_closed, self._restart = False, RESTARTED
        if has_looked := reruns.is_due(self._unread_seconds, on_request=on_request):
            self._restart = reruns.look() or self._restart
        if self._restart and self.has_read:
            self._tail.start_over()
        started = time.monotonic()
        update = self._tail.read(logs.newest)
        self.read_at, self._read_moment = time.time(), time.monotonic()
        self._read_cost = self._read_moment - started
        is_surprise = update.restarted and not self._restart
        self._keep(update)
        if is_surprise:
            # The lines have shown the clear, so the next look must not report it again.
            with suppress(Failure):
                reruns.look()
                has_looked = True
        self._note_gaps(update)
        if has_looked and reruns.state and reruns.state.repeats:
            self._repeats.add(reruns.state.repeats)

    def _keep(self, update: Update) -> None:
        if update.restarted:
            self.history.mark_gap(self._restart or CLEARED)
            self.cleared_at, self._repeats = self.history.last_seq, Repeats(self.history)
        self._restart = None
        if update.skipped:
            self.history.mark_gap(f"Gap: {update.skipped:,} lines were too many to read at once.")
        if lines := [line for line in update.lines if not line.noise]:
            self.history.add((line.level, line.message, line.stack) for line in lines)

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
                self.history.mark_gap(gap)

    def _mark_transition(self, before: Snapshot, after: Snapshot) -> None:
        if before.epoch == 0:
            return
        # A new Editor's first lines may be just like the last one's, and would pass for lines that were read.
        self._has_closed |= self.has_read and after.state == "not-running" and self.connection.process is not None
        if after.state != before.state and after.state in ("reloading", "not-running"):
            self.history.mark("Reloading scripts" if after.state == "reloading" else "Unity has closed")
        elif after.playing != before.playing:
            self.history.mark("Entered Play Mode" if after.playing else "Exited Play Mode")
            self.hurry()
