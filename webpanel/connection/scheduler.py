"""One main-thread call at a time per Editor. People take turns on their own threads; chores fill the gaps."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from webpanel.bridges.errors import Busy
from webpanel.connection.budget import Budget, Rank
from webpanel.core.clock import Clock
from webpanel.core.threads import start_thread, surviving

BACKGROUND = "an answer from Unity"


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
    queued: float
    started: float = 0.0

    @property
    def is_background(self) -> bool:
        return self.label == BACKGROUND


class Workload(NamedTuple):
    """What the panel has under way in Unity, at one moment."""

    turn: Turn | None = None
    job: str | None = None  # whose work goes on in Unity between its turns
    idle_since: float = -math.inf  # when the last turn ended
    acted_at: float = -math.inf  # when the last turn that somebody asked for ended
    turned_away: bool = False  # the last call found another client's in its place
    waiting: int = 0

    def leaves_unity_to_others(self, since: float) -> bool:
        """Whether whatever Unity has run since then is another client's."""
        return self.turned_away or (self.turn is None and self.job is None and self.idle_since < since)


class Scheduler:
    def __init__(self, budget: Budget, clock: Clock) -> None:
        self._budget, self._clock = budget, clock
        self._current: Turn | None = None
        self._waiting: list[Turn] = []
        self._job: str | None = None
        self._acted_at = -math.inf
        self._turned_away = self._closed = False
        self._changed = threading.Condition()

    @property
    def workload(self) -> Workload:
        last_end, waiting = self._budget.last_end, len(self._waiting)
        return Workload(self._current, self._job, last_end, self._acted_at, self._turned_away, waiting)

    def start(self, chores: list[Background]) -> None:
        start_thread("scheduler", lambda: self._do_chores(chores))

    def close(self) -> None:
        self._closed = True
        self.wake()

    def wait_until_idle(self, deadline: float) -> None:
        with self._changed:
            self._clock.wait_for(self._changed, lambda: self._current is None, deadline)

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def set_job(self, title: str | None) -> None:
        self._job = title

    def note_turned_away(self) -> None:
        self._turned_away = True
        self._budget.saw_company(self._clock.now())

    @contextmanager
    def turn(self, rank: Rank, label: str, deadline: float) -> Iterator[None]:
        turn = Turn(rank, label, self._clock.now())
        with self._changed:
            self._waiting.append(turn)
            try:
                while self._current or self._first_waiting() is not turn:
                    now, opens = self._clock.now(), self._budget.opens_at(rank)
                    if now >= deadline:
                        work = self._job or (self._current.label if self._current else "its share of Unity's time")
                        raise Busy(f"The panel is waiting on {work}. Try again when that has finished.")
                    self._clock.wait(self._changed, min(deadline, opens if opens > now else now + 0.05))
                self._begin(turn)
            finally:
                self._waiting.remove(turn)
                if self._current is not turn:
                    self._changed.notify_all()
        try:
            yield
        finally:
            self._end(turn)

    def _first_waiting(self) -> Turn | None:
        now = self._clock.now()
        ready = (turn for turn in self._waiting if self._budget.opens_at(turn.rank) <= now)
        return min(ready, key=lambda turn: turn.rank, default=None)

    def _begin(self, turn: Turn) -> None:
        turn.started = self._clock.now()
        self._current, self._turned_away = turn, False

    def _end(self, turn: Turn) -> None:
        with self._changed:
            now = self._clock.now()
            self._budget.charge(turn.rank, turn.started, now)
            if not turn.is_background:
                self._acted_at = now
            self._current = None
            self._changed.notify_all()

    def _do_chores(self, chores: list[Background]) -> None:
        while not self._closed:
            with surviving("Background work", self._clock):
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
                now, soonest = self._clock.now(), math.inf
                ready: list[tuple[Due, Background]] = []
                for chore in [] if self._current else chores:
                    if due := chore.due():
                        opens = max(due.at, self._budget.opens_at(due.rank))
                        if due.rank >= Rank.PROMPT:
                            opens = self._budget.clear_of_retries(max(opens, now), chore.cost)
                        if opens <= now:
                            ready.append((due, chore))
                        else:
                            soonest = min(soonest, opens)
                if ready:
                    due, chore = min(ready, key=lambda pair: pair[0])
                    person = self._first_waiting()
                    if person is None or due < (person.rank, person.queued):
                        turn = Turn(due.rank, BACKGROUND, now)
                        self._begin(turn)
                        return chore, turn
                self._clock.wait(self._changed, soonest)
        return None
