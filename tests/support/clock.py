"""A clock that moves only when a test says so."""

import math
import threading

from webpanel.core.clock import Clock


class ManualClock(Clock):
    def __init__(self):
        self._now = 1000.0
        self._wakings = {}

    def now(self):
        return self._now

    def advance(self, seconds):
        self._now += seconds
        for condition, until in self._wakings.copy().values():
            if until <= self._now:
                with condition:
                    condition.notify_all()

    @property
    def waiting(self):
        """How many threads wait for a moment that has not come."""
        return sum(until > self._now for _, until in self._wakings.copy().values())

    def wait(self, condition, until=math.inf):
        self._wakings[threading.current_thread()] = condition, until
        if until > self._now:
            condition.wait()
        del self._wakings[threading.current_thread()]

    def sleep(self, seconds):
        with (condition := threading.Condition()):
            self.wait_for(condition, lambda: False, self._now + seconds)


class Gate:
    """Holds one thread at a point until the test lets it go on."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()

    def wait(self):
        self.reached.set()
        assert self.opened.wait(10)
