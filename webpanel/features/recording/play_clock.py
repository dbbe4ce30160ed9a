"""The clock that reports run on. It stands still while the game is paused or stopped."""

import math
import time
from bisect import bisect_left, bisect_right
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

# It runs on for this long after a pause or a step, so that there is time to see the picture.
LINGER_SECONDS = 1.0
MAX_STRETCHES = 4096


class Stretch(NamedTuple):
    start: float  # by the monotonic clock
    reading: float  # this clock's, at the start
    runs_for: float


class PlayClock:
    def __init__(self) -> None:
        now = time.monotonic()
        # Only ever replaced, so that readers need no lock.
        self._stretches = [Stretch(now, now, LINGER_SECONDS)]

    @property
    def is_running(self) -> bool:
        return self._stretches[-1].runs_for == math.inf

    def mark(self, moment: float, *, running: bool) -> None:
        """The game starts, stops, or shows something new while it is paused."""
        moment = max(moment, self._stretches[-1].start)
        stretch = Stretch(moment, self.reading(moment), math.inf if running else LINGER_SECONDS)
        self._stretches = [*self._stretches[-MAX_STRETCHES:], stretch]

    def reading(self, moment: float) -> float:
        stretches = self._stretches
        stretch = stretches[max(0, bisect_right(stretches, moment, key=attrgetter("start")) - 1)]
        return stretch.reading + min(moment - stretch.start, stretch.runs_for)

    def moment(self, reading: float) -> float:
        """When it first showed this reading."""
        stretches = self._stretches
        stretch = stretches[max(0, bisect_left(stretches, reading, key=attrgetter("reading")) - 1)]
        return stretch.start + reading - stretch.reading

    def cuts(self, start: float, end: float) -> list[tuple[float, float]]:
        """When it stood still between two moments, and for how long."""
        stills = ((it.start + it.runs_for, after.start) for it, after in pairwise(self._stretches))
        return [(since, until - since) for since, until in stills if start <= since < until <= end]
