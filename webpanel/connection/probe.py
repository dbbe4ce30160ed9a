"""Asks the main thread whether the game plays, for bridges whose own status cannot say.

It has its own thread, since the answer may be stuck behind a dialog that the monitor must go on reporting.
"""

import math
import threading
import time
from typing import NamedTuple

from webpanel.bridges.capabilities import Bridge, PlayControl
from webpanel.bridges.errors import Busy
from webpanel.bridges.model import Status
from webpanel.connection.budget import Rank, jitter
from webpanel.connection.scheduler import BACKGROUND, Scheduler
from webpanel.core.clock import Clock
from webpanel.core.errors import Failure
from webpanel.core.threads import start_thread

SHORTEST_REST, LONGEST_REST = 0.2, 3.0
TURN_SECONDS = 5.0


class ProbeAnswer(NamedTuple):
    answered_at: float
    bridge: Bridge
    outcome: Status | Failure
    unix_time: float


class Probe:
    def __init__(self, scheduler: Scheduler, clock: Clock) -> None:
        self.answer: ProbeAnswer | None = None
        self.due_at = -math.inf
        self._scheduler, self._clock = scheduler, clock
        self._is_out = False
        self._returned = threading.Condition()

    def ask(self, bridge: Bridge, rank: Rank, patience: float) -> None:
        """One question is out at a time, so none pile up in a blocked Editor."""
        with self._returned:
            if not self._is_out:
                self._is_out = True
                start_thread("probe", lambda: self._ask(bridge, rank))
            self._clock.wait_for(self._returned, lambda: not self._is_out, self._clock.now() + patience)

    def forget(self) -> None:
        self.answer, self.due_at = None, -math.inf

    def _ask(self, bridge: Bridge, rank: Rank) -> None:
        clock = self._clock
        started, rest = clock.now(), SHORTEST_REST
        try:
            with self._scheduler.turn(rank, BACKGROUND, started + TURN_SECONDS):
                started = clock.now()
                status = bridge.get(PlayControl).report()
            self.answer = ProbeAnswer(clock.now(), bridge, status, time.time())
            rest = min(LONGEST_REST, max(SHORTEST_REST, (clock.now() - started) * 15))
        except Failure as failure:
            # Not getting a turn says nothing new about the Editor.
            if not isinstance(failure, Busy) or failure.status:
                self.answer = ProbeAnswer(clock.now(), bridge, failure, time.time())
        finally:
            with self._returned:
                self.due_at, self._is_out = started + rest * jitter(rest), False
                self._returned.notify_all()
