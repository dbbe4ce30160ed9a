"""How much of an Editor's time the panel may take. It keeps no clock of its own, so it can be tested exactly."""

import math
import random
from collections import deque
from collections.abc import Callable
from enum import IntEnum
from typing import Literal

Pace = Literal["hands-off", "polite", "smooth"]

USUAL_SHARE, DRIVING_SHARE, COMPANY_SHARE = 1 / 3, 1 / 2, 1 / 5
COMPANY_SECONDS = 30.0
DRIVING_SECONDS = 2.0
SILENCE, SILENCE_EVERY = 1.2, 8.0
# Borrowing takes a stretch slightly past a third, which alone is no reason for a silence.
SILENCE_ABOVE = 0.38
MAX_DEBT, MAX_CREDIT, CREDIT_DECAY = 10.0, 1.0, 0.95
# uloop's command line comes back on a one-second ticker. A longer margin would leave short calls no room.
RETRY_SECONDS, RETRY_LAG, LAG_SHARE = 1.0, 0.015, 0.4
BORROW_SECONDS = 3.0
# However slow the last capture was, input is not held back so long that it would be dropped.
MAX_BORROWER_WAIT = 0.6


class Rank(IntEnum):
    """Who goes first."""

    RELEASE = 0
    ACTION = 1  # what a person or a script asked for; outside the budget
    INPUT = 2
    ECHO = 3  # the capture that shows an input, which goes wherever the input went
    PROMPT = 4  # polls that pace themselves
    SPARE = 5  # frames, targets and hover


def jitter(period: float) -> float:
    """A factor for a rest, 1 on average, that keeps the panel out of step with any client that retries steadily.

    Short periods need little, since many of them add up between two retries.
    """
    spread = 0.8 * math.sqrt(min(period, 1.0))
    return random.uniform(1 - spread, 1 + spread)


class Budget:
    def __init__(self, *, needs_silence: Callable[[], bool]) -> None:
        self.pace: Pace = "polite"
        self.last_end = -math.inf
        self._needs_silence = needs_silence
        self._paid_at = self._silent_until = self._company_until = self._driving_until = -math.inf
        self._stretch_start = self._stretch_cost = self._credit = 0.0
        self._retries: deque[tuple[float, float]] = deque()  # when those whom our calls turned away come back

    def share(self, now: float) -> float:
        if now < self._company_until:
            return COMPANY_SHARE
        return DRIVING_SHARE if now < self._driving_until else USUAL_SHARE

    def saw_company(self, now: float) -> None:
        self._company_until = now + COMPANY_SECONDS

    def saw_driving(self, now: float) -> None:
        self._driving_until = now + DRIVING_SECONDS

    def forgive(self) -> None:
        """A call that sat behind a dialog or a reload took none of the Editor's time."""
        self._paid_at = -math.inf

    def opens_at(self, rank: Rank) -> float:
        if rank <= Rank.ACTION or self.pace == "smooth":
            return -math.inf
        if rank == Rank.ECHO:
            return self._silent_until
        if rank != Rank.SPARE:
            return max(self._silent_until, min(self._paid_at - BORROW_SECONDS, self.last_end + MAX_BORROWER_WAIT))
        return max(self._silent_until, self._paid_at)

    def clear_of_retries(self, start: float, cost: float) -> float:
        """The first time from `start` for a call of this cost that turns nobody away twice running."""
        for first, last in self._retries:
            # Much shorter calls come so often that a long one would never fit between them.
            if first < start + cost and start < last and last - first > cost / 3:
                start = last
        return start

    def charge(self, rank: Rank, start: float, end: float) -> None:
        if start - self.last_end >= SILENCE:
            self._stretch_start, self._stretch_cost = start, 0.0
        self.last_end = end
        while self._retries and self._retries[0][1] < end:
            self._retries.popleft()
        if rank == Rank.ACTION or self.pace == "smooth":
            return
        # A larger share leaves no room for this, and has its silences instead.
        if self._needs_silence() and self.share(end) <= USUAL_SHARE:
            lag = min(RETRY_LAG, (end - start) * LAG_SHARE)
            self._retries.append((start + RETRY_SECONDS, end + RETRY_SECONDS + lag))
        price = (end - start) * (1 + (1 / self.share(end) - 1) * jitter((end - start) / self.share(end)))
        # A start that was put off is made up for, by one recent call at most: more would come as a burst.
        self._credit = min(MAX_CREDIT, max(price, self._credit * CREDIT_DECAY))
        self._paid_at = min(max(self._paid_at, start - self._credit) + price, end + MAX_DEBT)
        self._stretch_cost += end - start
        stretch = end - self._stretch_start
        # An input's capture comes first, if there is time for it.
        if stretch >= SILENCE_EVERY - SILENCE - (0 if rank == Rank.INPUT else 0.4):
            if self._needs_silence() and self._stretch_cost > stretch * SILENCE_ABOVE:
                self._silent_until = end + SILENCE
            self._stretch_start, self._stretch_cost = end, 0.0
