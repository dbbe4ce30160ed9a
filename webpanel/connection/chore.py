"""What all background work shares: when it may run, and backing off when it fails."""

import logging
import math
from abc import ABC, abstractmethod

from webpanel.bridges.errors import NeverRan, OutcomeUnknown, Rejected
from webpanel.connection.budget import jitter
from webpanel.connection.connection import Connection
from webpanel.connection.scheduler import Due
from webpanel.core.errors import Failure, Unsupported, unexpected
from webpanel.core.signals import Changed

log = logging.getLogger(__name__)
MAX_BACK_OFF = 30.0


class Chore(ABC):
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.problem: str | None = None  # why it keeps failing
        self.notice_changed = Changed()  # that, or whatever else it has to tell
        self.ran_at = -math.inf
        self.cost = 0.0
        self._failures = 0
        self._rests_until = -math.inf
        self._epoch = 0
        self._next = (0.0, 0.0, 0.0)

    @abstractmethod
    def plan(self) -> Due | None:
        """When it wants to run next, given a calm Editor."""

    @abstractmethod
    def work(self) -> None: ...

    def after(self, interval: float) -> float:
        """When a run that repeats at this interval is next due. The jitter is drawn once per run."""
        if self._next[:2] != (self.ran_at, interval):
            self._next = (self.ran_at, interval, self.ran_at + interval * jitter(interval))
        return self._next[2]

    def due(self) -> Due | None:
        snapshot = self.connection.state
        if snapshot.epoch != self._epoch:
            self._epoch, self._failures, self._rests_until = snapshot.epoch, 0, -math.inf
        wanted = snapshot.calm and self.connection.interest and self.connection.pace != "hands-off"
        due = self.plan() if wanted and self._rests_until < math.inf else None
        return due and Due(due.rank, max(due.at, self._rests_until))

    def run(self) -> None:
        started, problem = self.connection.clock.now(), self.problem
        try:
            self.work()
        except Failure as failure:
            self._back_off(failure)
        except Exception as error:
            if not self._failures:
                log.exception("Background work failed")
            self._back_off(unexpected(error))
        else:
            self.ran_at, self.cost = started, self.connection.clock.now() - started
            self._failures, self.problem = 0, None
        if problem != self.problem:
            self.notice_changed.fire()

    def _back_off(self, failure: Failure) -> None:
        self.connection.learn_from(failure)
        if isinstance(failure, NeverRan | OutcomeUnknown):
            rest = 0.2
        elif isinstance(failure, Rejected):
            # Each try would log an error in the user's Console.
            rest, self.problem = math.inf, str(failure)
        elif isinstance(failure, Unsupported):
            rest, self.problem = 1.0, str(failure)
        else:
            self._failures = min(self._failures + 1, 10)
            rest = min(MAX_BACK_OFF, 0.125 * 2**self._failures)
            # The first refusal usually means only that Play Mode has just ended.
            self.problem = str(failure) if self._failures > 1 else None
        self._rests_until = self.connection.clock.now() + rest
