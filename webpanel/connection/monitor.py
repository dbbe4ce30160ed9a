"""Polls an Editor's status without waiting for its main thread, and publishes its state."""

import math
import threading
import time
from collections.abc import Callable
from pathlib import Path

import psutil
from msgspec.structs import replace

from webpanel.bridges.model import Status
from webpanel.connection import derivation
from webpanel.connection.attention import Attention, Interest
from webpanel.connection.bridge_selector import BridgeSelector
from webpanel.connection.budget import Rank
from webpanel.connection.derivation import Absent, Answered, Observation
from webpanel.connection.probe import Probe
from webpanel.connection.scheduler import Workload
from webpanel.connection.state import Snapshot
from webpanel.core.clock import Clock
from webpanel.core.errors import Failure
from webpanel.core.signals import Changed, Signal
from webpanel.core.threads import start_thread, surviving
from webpanel.system.paths import loss_of
from webpanel.system.pids import is_alive, process_of

INTERVALS = {Interest.NONE: math.inf, Interest.GLANCE: 1.0, Interest.CLOSE: 0.25}
PROBE_PATIENCE = 0.8


class Monitor:
    def __init__(
        self,
        project: Path,
        bridges: BridgeSelector,
        attention: Attention,
        probe: Probe,
        workload: Callable[[], Workload],
        is_hands_off: Callable[[], bool],
        clock: Clock,
    ) -> None:
        self.state = Snapshot("not-responding", "Connecting to Unity.", since=time.time())
        self.changing: Signal[Snapshot, Snapshot] = Signal()  # before anyone can see the new state
        self.changed = Changed()
        self.polled = Changed()
        self.process: psutil.Process | None = None
        self._project, self._bridges, self._attention, self._probe = project, bridges, attention, probe
        self._workload, self._is_hands_off, self._clock = workload, is_hands_off, clock
        self._polls = threading.Condition()
        self._polled_at = self._wanted_after = -math.inf
        # The same two, for bridges that need the main thread to say whether the game plays.
        self._flags_at = self._flags_wanted_after = -math.inf
        self._stuck_since = self._gone_since = math.inf
        self._has_answered = self._closed = False
        attention.changed.connect(self.wake)

    def start(self) -> None:
        start_thread("status", self._run)

    def close(self) -> None:
        self._closed = True
        self.wake()

    def wake(self) -> None:
        with self._polls:
            self._polls.notify_all()

    @property
    def has_polled(self) -> bool:
        return self._polled_at > -math.inf

    def belongs_to(self, pid: int) -> None:
        if self.process is None or self.process.pid != pid:
            self.process = process_of(pid)

    def refresh(self, max_age: float, *, exact: bool) -> float:
        """Returns the moment that the wanted poll must begin after."""
        with self._polls:
            # An exact answer never contradicts a reply that came before it, such as "Paused at…".
            moment = max(self._clock.now() - max_age, self._workload().acted_at if exact else -math.inf)
            if self._polled_at < moment or (exact and self._flags_at < moment):
                self._wanted_after = max(self._wanted_after, moment)
                self._flags_wanted_after = max(self._flags_wanted_after, moment if exact else -math.inf)
                self._polls.notify_all()
            return moment

    def fresh(self, max_age: float, patience: float, *, exact: bool) -> Snapshot:
        moment, deadline = self.refresh(max_age, exact=exact), self._clock.now() + patience
        with self._polls:
            answered = self._clock.wait_for(
                self._polls, lambda: (self._flags_at if exact else self._polled_at) >= moment, deadline
            )
        return self.state if answered else replace(self.state, ticking=False)

    def _run(self) -> None:
        while True:
            with self._polls:
                while not self._closed and (due := self._next_poll()) > self._clock.now():
                    self._clock.wait(self._polls, due)
            if self._closed:
                return
            started, has_flags = self._clock.now(), True
            with surviving("Reading an Editor's status", self._clock):
                has_flags = self._poll(started, exact=self._flags_at < self._flags_wanted_after)
            with self._polls:
                self._polled_at = started
                self._flags_at = started if has_flags else self._flags_at
                self._polls.notify_all()

    def _next_poll(self) -> float:
        if self._polled_at < self._wanted_after or self._flags_at < self._flags_wanted_after:
            return -math.inf
        interval = INTERVALS[self._attention.interest]
        # An idle Editor shows a long gap between ticks once; the poll itself wakes it.
        doubtful = self.state.state == "ready" and not self.state.ticking
        return math.inf if interval == math.inf else self._polled_at + (0.1 if doubtful else interval)

    def _poll(self, started: float, *, exact: bool) -> bool:
        """Whether the state is now as new as it can be made."""
        try:
            status = self._bridges.status()
        except Failure as failure:
            self._probe.forget()
            self._publish(self._state_of(derivation.observed_failure(failure)))
            return True
        # The Editor frees its slot around the time that it replies, so leave a margin.
        foreign = self._workload().leaves_unity_to_others(since=started - 0.05)
        self._publish(
            self._probed(status, foreign, exact) if status.partial else self._state_of(Answered(status, foreign))
        )
        return exact or not status.partial

    def _probed(self, status: Status, foreign: bool, exact: bool) -> Snapshot:
        bridge, probe, started = self._bridges.active, self._probe, self._clock.now()
        if probe.answer and probe.answer.bridge is not bridge:
            probe.forget()
        # Even Hands off asks until it has one answer, or the Editor would seem to be away for good.
        may_ask = not (self._is_hands_off() and probe.answer and isinstance(probe.answer.outcome, Status))
        is_due = started >= probe.due_at and may_ask and self._attention.interest
        if (exact or is_due) and not (status.dialog or status.stalled_seconds or (foreign and status.tool)):
            rank = Rank.ACTION if exact else Rank.PROMPT
            probe.ask(bridge, rank, PROBE_PATIENCE if exact or not probe.answer else 0.02)
        answer = probe.answer
        outcome = answer.outcome if answer else Status(starting=True)
        seen = derivation.completed(status, outcome, self._workload(), foreign, self._clock.now())
        is_stale = exact and (answer is None or answer.answered_at < started)
        found = self._state_of(seen, is_stale=is_stale)
        return replace(found, as_of=answer.unix_time) if answer and not may_ask else found

    def _state_of(self, seen: Observation, *, is_stale: bool = False) -> Snapshot:
        """Adds what one poll cannot show: how long it has been so, and whether Unity's process lives."""
        now = self._clock.now()
        if isinstance(seen, Answered):
            self._has_answered, self._gone_since = True, math.inf
            if seen.status.pid:
                self.belongs_to(seen.status.pid)
            is_stuck = seen.status.stalled_seconds >= derivation.BLOCKED_SECONDS
            self._stuck_since = min(self._stuck_since, now) if is_stuck else math.inf
            seen = seen._replace(stuck_for=now - self._stuck_since, is_stale=is_stale)
        elif isinstance(seen, Absent):
            self._gone_since = min(self._gone_since, now)
            gone_for = now - self._gone_since
            seen = Absent(gone_for, self._is_open(gone_for), self._bridges.install_hint, loss_of(self._project))
        return derivation.state_of(seen, self._workload(), self.state, now)

    def _is_open(self, gone_for: float) -> bool:
        if self.process:
            return is_alive(self.process)
        lockfile = self._project / "Temp" / "UnityLockfile"
        return self._has_answered and gone_for <= derivation.LONGEST_RELOAD and lockfile.exists()

    def _publish(self, found: Snapshot) -> None:
        before = self.state
        after = derivation.following(before, replace(found, bridge=self._bridges.active.id), time.time())
        if after != before:
            self.changing.fire(before, after)
            self.state = after
            self.changed.fire()
        self.polled.fire()
