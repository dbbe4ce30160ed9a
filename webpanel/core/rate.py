"""Rate limits."""

import threading
import time

from webpanel.core.errors import Overloaded


class Rate:
    def __init__(self, per_second: float, burst: float, what: str) -> None:
        self._per_second, self._burst, self._what = per_second, burst, what
        self._left, self._counted_at = burst, time.monotonic()
        self._lock = threading.Lock()

    def spend(self, amount: float = 1) -> None:
        with self._lock:
            now = time.monotonic()
            self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
            self._counted_at = now
            if self._left < amount:
                raise Overloaded(f"Too many {self._what}: the limit is {self._per_second:g} a second. Slow down.")
            self._left -= amount
