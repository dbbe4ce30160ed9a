"""Reading Unity for guests, who all share one limit and take only its spare time."""

import threading
from collections.abc import Callable
from typing import TypeVar

from webpanel.bridges.errors import Busy
from webpanel.connection.budget import Rank
from webpanel.connection.connection import PATIENCE, Ask, Connection
from webpanel.core.errors import Refused
from webpanel.core.rate import Rate
from webpanel.features.scene.reader import TREE, Readings, SceneReader

# How long guests all get the same answer.
TREE_SECONDS, VALUES_SECONDS = 10.0, 2.0

T = TypeVar("T")


class GuestReads:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._rate = Rate(2, 20, "questions to Unity from guests")

    def ask(self, label: str, call: Callable[[], T], *, rank: Rank = Rank.SPARE, deadline: float | None = None) -> T:
        """In spare time, whatever the rank."""
        self.count()
        return self._connection.ask(label, call, rank=Rank.SPARE, deadline=deadline)

    def count(self) -> None:
        if self._connection.pace == "hands-off":
            raise Refused("The owner has set the pace to Hands off, so Unity is not asked.", code="hands-off")
        self._rate.spend()


class GuestScene(SceneReader):
    def __init__(self, connection: Connection, readings: Readings, ask: Ask) -> None:
        super().__init__(connection, readings)
        self._ask = ask
        self._turn = threading.Lock()

    def _read(self, key: str, read: Callable[[Ask], T]) -> T:
        if not self._turn.acquire(timeout=PATIENCE):
            raise Busy("Unity is being read for another guest. Try again in a moment.")
        try:
            known: T | None = self.readings.recent(key, TREE_SECONDS if key == TREE else VALUES_SECONDS)
            return self.readings.keep(key, read(self._ask)) if known is None else known
        finally:
            self._turn.release()
