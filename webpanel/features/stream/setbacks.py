"""What has gone wrong with the stream, and when it is worth trying again."""

import math
from typing import NamedTuple

from webpanel.connection.budget import jitter
from webpanel.connection.connection import Connection

FIRST_REST, LONGEST_REST = 0.5, 60.0
# Faults that are this far apart are not a series.
FORGET_SECONDS = 2 * LONGEST_REST


class Verdict(NamedTuple):
    reason: str
    epoch: int | None  # it holds for this one alone


class Setbacks:
    """A new one is made each time the owner switches Stream on."""

    def __init__(self, connection: Connection) -> None:
        self.rests_until = -math.inf
        self.fault: str | None = None  # why it is resting
        self.missed_connections = 0  # in a row
        self._connection = connection
        self._verdicts: dict[str, Verdict] = {}
        self._faults, self._faulted_at = 0, -math.inf

    def reason(self, part: str) -> str | None:
        """Why the part is not to be tried."""
        verdict = self._verdicts.get(part)
        return verdict.reason if verdict and verdict.epoch in (None, self._connection.state.epoch) else None

    def give_up(self, part: str, reason: str) -> None:
        self._verdicts[part] = Verdict(reason, None)

    def sit_out(self, part: str, reason: str) -> None:
        """Until the next Play or reload."""
        self._verdicts[part] = Verdict(reason, self._connection.state.epoch)

    def rest(self, seconds: float) -> None:
        self.rests_until = max(self.rests_until, self._connection.clock.now() + seconds)

    def back_off(self, fault: str | None) -> None:
        now = self._connection.clock.now()
        self._faults = self._faults + 1 if now - self._faulted_at < FORGET_SECONDS else 1
        self.fault, self._faulted_at = fault, now
        # Jittered, so that two panels fall out of step.
        self.rest(min(LONGEST_REST, FIRST_REST * 2 ** min(self._faults - 1, 10)) * jitter(0.1))
