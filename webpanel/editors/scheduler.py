"""One main-thread call at a time per Editor. People take turns on their own threads; chores fill the gaps."""

import logging
import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from webpanel.bridges.errors import Busy
from webpanel.editors.budget import Budget, Rank

log = logging.getLogger(__name__)
BACKGROUND = "an answer from Unity"


@contextmanager
def surviving(work: str) -> Iterator[None]:
    """Around one round of a background loop, so that a bug in it is reported and does not end the loop."""
    try:
        yield
    except Exception:
        log.exception("%s failed", work)
        time.sleep(1)


class Due(NamedTuple):
    rank: Rank
    at: float


class Background(Protocol):
    cost: float  # of its last run, in seconds

    def due(self) -> Due | None: ...

    def run(self) -> None: ...


@dataclass(eq=False)
class Turn:
    rank: Rank
    label: str
    queued: float = field(default_factory=time.monotonic)
    started: float = 0.0

    @property
    def is_asked_for(self) -> bool:
        return self.rank == Rank.ACTION and self.label != BACKGROUND


class Scheduler:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.current: Turn | None = None
        self.last_start = -math.inf
        self.acted_at = -math.inf  # when the last call that somebody asked for ended
        self.occupant: str | None = None  # the job whose work goes on in Unity between its turns
        self._waiting: list[Turn] = []
        self._changed = threading.Condition()
        self._closed = False

    def start(self, chores: list[Background]) -> None:
        threading.Thread(target=self._do_chores, args=(chores,), name="scheduler", daemon=True).start()

    def close(self) -> None:
        self._closed = True
        self.wake()

    def wait_until_idle(self, deadline: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.current is None, max(0.0, deadline - time.monotonic()))

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    @property
    def depth(self) -> int:
        return len(self._waiting)

    def idle_since(self, moment: float) -> bool:
        return self.current is None and self.occupant is None and self.budget.last_end < moment

    @contextmanager
    def turn(self, rank: Rank, label: str, deadline: float) -> Iterator[None]:
        turn = Turn(rank, label)
        with self._changed:
            self._waiting.append(turn)
            try:
                while self.current or self._first_waiting() is not turn:
                    now, opens = time.monotonic(), self.budget.opens_at(rank)
                    if now >= deadline:
                        work = self.current.label if self.current else "its share of Unity's time"
                        work = self.occupant or work
                        raise Busy(f"The panel is waiting on {work}. Try again when that has finished.")
                    self._changed.wait(min(deadline, opens if opens > now else now + 0.05) - now)
                self._begin(turn)
            finally:
                self._waiting.remove(turn)
                if self.current is not turn:
                    self._changed.notify_all()
        try:
            yield
        finally:
            self._end(turn)

    def _first_waiting(self) -> Turn | None:
        now = time.monotonic()
        ready = (turn for turn in self._waiting if self.budget.opens_at(turn.rank) <= now)
        return min(ready, key=lambda turn: turn.rank, default=None)

    def _begin(self, turn: Turn) -> None:
        self.last_start = turn.started = time.monotonic()
        self.current = turn

    def _end(self, turn: Turn) -> None:
        with self._changed:
            self.budget.charge(turn.rank, turn.started, time.monotonic())
            if turn.label != BACKGROUND:
                self.acted_at = time.monotonic()
            self.current = None
            self._changed.notify_all()

    def _do_chores(self, chores: list[Background]) -> None:
        while not self._closed:
            with surviving("Background work"):
                if chosen := self._next_chore(chores):
                    self._do_chore(*chosen)

    def _do_chore(self, chore: Background, turn: Turn) -> None:
        try:
            chore.run()
        finally:
            self._end(turn)

    def _next_chore(self, chores: list[Background]) -> tuple[Background, Turn] | None:
        with self._changed:
            while not self._closed:
                now, soonest = time.monotonic(), math.inf
                ready: list[tuple[Due, Background]] = []
                for chore in [] if self.current else chores:
                    if due := chore.due():
                        opens = max(due.at, self.budget.opens_at(due.rank))
                        if due.rank >= Rank.PROMPT:
                            opens = self.budget.clear_of_retries(max(opens, now), chore.cost)
                        if opens <= now:
                            ready.append((due, chore))
                        else:
                            soonest = min(soonest, opens)
                if ready:
                    due, chore = min(ready, key=lambda pair: pair[0])
                    person = self._first_waiting()
                    if person is None or due < (person.rank, person.queued):
                        turn = Turn(due.rank, BACKGROUND)
                        self._begin(turn)
                        return chore, turn
                self._changed.wait(None if soonest == math.inf else soonest - now)
        return None
