"""Time, as the threads that wait on each other see it. Tests put a clock of their own in its place."""

import math
import threading
import time
from collections.abc import Callable


class Clock:
    def now(self) -> float:
        """Seconds that never run backwards."""
        return time.monotonic()

    def wait(self, condition: threading.Condition, until: float = math.inf) -> None:
        """Until the condition is notified, or that moment. The caller holds it."""
        condition.wait(None if until == math.inf else until - self.now())

    def wait_for(self, condition: threading.Condition, is_done: Callable[[], object], until: float) -> bool:
        while not (done := is_done()) and self.now() < until:
            self.wait(condition, until)
        return bool(done)

    def sleep(self, seconds: float) -> None:
        time.sleep(max(0.0, seconds))


CLOCK = Clock()
