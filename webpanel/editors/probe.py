"""Asks the main thread whether the game plays, for bridges whose own status cannot say.

It has its own thread, since the answer may be stuck behind a dialog that the status lane must go on reporting.
"""

import math
import threading
import time
from typing import NamedTuple

from webpanel.bridges.capabilities import Bridge, PlayControl
from webpanel.bridges.errors import Busy, Failure
from webpanel.bridges.model import Status
from webpanel.editors.budget import Rank, jitter
from webpanel.editors.scheduler import BACKGROUND, Scheduler

SHORTEST_REST, LONGEST_REST = 0.2, 3.0
TURN_SECONDS = 5.0


class Answer(NamedTuple):
    answered_at: float
    bridge: Bridge
    outcome: Status | Failure
    unix_time: float


class Probe:
    def __init__(self, scheduler: Scheduler) -> None:
        self.answer: Answer | None = None
        self.due_at = -math.inf
        self._scheduler = scheduler
        self._thread: threading.Thread | None = None

    def ask(self, bridge: Bridge, rank: Rank, patience: float) -> None:
        """One question is out at a time, so none pile up in a blocked Editor."""
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._ask, args=(bridge, rank), name="probe", daemon=True)
            self._thread.start()
        self._thread.join(patience)

    def forget(self) -> None:
        self.answer, self.due_at = None, -math.inf

    def _ask(self, bridge: Bridge, rank: Rank) -> None:
        started = time.monotonic()
        try:
            with self._scheduler.turn(rank, BACKGROUND, started + TURN_SECONDS):
                started = time.monotonic()
                status = bridge.get(PlayControl).report()
            self.answer = Answer(time.monotonic(), bridge, status, time.time())
            rest = min(LONGEST_REST, max(SHORTEST_REST, (time.monotonic() - started) * 15))
        except Failure as failure:
            # Not getting a turn says nothing new about the Editor.
            if not isinstance(failure, Busy) or failure.status:
                self.answer = Answer(time.monotonic(), bridge, failure, time.time())
            rest = SHORTEST_REST
        self.due_at = started + rest * jitter(rest)
