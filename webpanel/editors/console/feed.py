"""Keeps an Editor's history up to date, with markers for what happened between the lines."""

import math
import time

from webpanel.bridges.capabilities import LogClearing, Logs
from webpanel.bridges.errors import Failure
from webpanel.editors.attention import Interest
from webpanel.editors.budget import Rank
from webpanel.editors.chore import Chore
from webpanel.editors.console.history import History
from webpanel.editors.console.tail import Tail
from webpanel.editors.link import Link, obstacle
from webpanel.editors.scheduler import Due
from webpanel.editors.state import Snapshot

INTERVALS = {Interest.GLANCE: 1.0, Interest.CLOSE: 0.125}
STOPPED_INTERVAL = 0.22
STALE_SECONDS = 20.0


class Feed(Chore):
    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.history = History()
        self.cleared_at = 0  # the seq at which Unity's own Console now begins
        self.read_at: float | None = None
        self._read_moment = -math.inf
        self._tail = Tail()
        self._source = link.bridge
        self._urgent = self._is_filtered = False
        self._clear_expected = self._has_closed = False
        link.monitor.on_transition.append(self._mark_transition)

    @property
    def has_read(self) -> bool:
        return self.read_at is not None

    @property
    def stale_since(self) -> float | None:
        """When the Console was last read, if that is too long ago to pass for now."""
        is_stale = self.link.budget.pace == "hands-off" or self._unread_seconds > STALE_SECONDS
        return self.read_at if is_stale else None

    @property
    def _unread_seconds(self) -> float:
        return time.monotonic() - self._read_moment

    def hurry(self) -> None:
        self._urgent = True

    def catch_up(self, deadline: float | None = None) -> None:
        self.link.ask("reading the Console", self.work, deadline=deadline)

    def catch_up_if_calm(self) -> str | None:
        """Why not, if it could not. What is kept is still worth having while Unity cannot be read."""
        if not (now := self.link.snapshot(1.5)).calm:
            return str(obstacle(now))
        try:
            self.catch_up(deadline=time.monotonic() + 0.5)
        except Failure as failure:
            return str(failure)
        return None

    def clear_unity(self) -> None:
        self.catch_up()
        self.link.ask("clearing the Console", lambda: self.link.bridge.get(LogClearing).clear())
        self.hurry()

    def plan(self) -> Due | None:
        now = self.link.monitor.snapshot
        # A fortieth of the Editor's time, yet once a second while that leaves enough for a moving picture.
        by_cost = min(max(min(self.cost * 40, 1.0), self.cost * (20 if now.playing and not now.paused else 8)), 10.0)
        usual = INTERVALS.get(self.link.attention.interest, 1.0)
        usual = usual if now.playing else max(usual, STOPPED_INTERVAL)
        interval = self.cost * 4 if self._urgent else max(usual, by_cost)
        return Due(Rank.PROMPT, self.after(interval))

    def work(self) -> None:
        self._urgent = False
        bridge = self.link.bridge
        if bridge is not self._source:
            self._source = bridge
            self._tail.change_source()
        if self._has_closed:
            self._has_closed = False
            self._tail.start_over()
        update = self._tail.read(bridge.get(Logs).newest)
        if update.hidden and not self._is_filtered:
            self.history.mark("Lines are missing: the search or the level buttons of Unity's own Console hide them.")
        self._is_filtered = update.hidden > 0
        if update.restarted:
            self.history.mark(
                "Unity's Console was cleared, collapsed or filtered. Lines logged just before may be missing."
            )
            self.cleared_at = self.history.last_seq
        elif update.continued and self._clear_expected:
            self.history.mark("If Unity cleared its Console on Play, lines identical to the last run's are missing.")
        self._clear_expected = False
        self.read_at, self._read_moment = time.time(), time.monotonic()
        if update.skipped:
            self.history.mark(f"Gap: {update.skipped:,} lines were too many to read at once.")
        if lines := [line for line in update.lines if not line.noise]:
            self.history.add((line.level, line.message, line.stack) for line in lines)

    def _mark_transition(self, before: Snapshot, after: Snapshot) -> None:
        if before.epoch == 0:
            return
        # A new Editor's first lines may be just like the last one's, and would pass for lines that were read.
        self._has_closed |= self.has_read and after.state == "not-running" and self.link.monitor.process is not None
        if after.state != before.state and after.state in ("reloading", "not-running"):
            self.history.mark("Reloading scripts" if after.state == "reloading" else "Unity has closed")
        elif after.playing != before.playing:
            self.history.mark("Entered Play Mode" if after.playing else "Exited Play Mode")
            self._clear_expected = after.playing
            self.hurry()
