"""Splits an action's time into waiting for a turn, the Editor's work and the panel's own."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

Phase = Literal["waiting", "editor", "panel"]


class Stopwatch:
    def __init__(self) -> None:
        self.seconds: dict[Phase, float] = {"waiting": 0.0, "editor": 0.0, "panel": 0.0}
        self._phase: Phase = "panel"
        self._since = time.perf_counter()

    def switch(self, phase: Phase) -> Phase:
        """Returns the phase that it ends."""
        now, ended = time.perf_counter(), self._phase
        self.seconds[ended] += now - self._since
        self._phase, self._since = phase, now
        return ended


# That of the action under way. Work handed to another thread takes it along.
running: ContextVar[Stopwatch | None] = ContextVar("stopwatch", default=None)


def switch(phase: Phase) -> Phase:
    watch = running.get()
    return watch.switch(phase) if watch else phase


@contextmanager
def spending(phase: Phase) -> Iterator[None]:
    before = switch(phase)
    # A call that is kept waiting by the very work that it asks about has still spent the time on the Editor.
    if (before, phase) == ("editor", "waiting"):
        switch(before)
    try:
        yield
    finally:
        switch(before)
