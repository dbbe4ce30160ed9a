"""Watch expressions. The panel's own are known by their ids, so they stay its own after a restart."""

import hashlib

from webpanel.bridges.debugging import Watch, Watches
from webpanel.bridges.errors import before_sending
from webpanel.connection.attention import Attention
from webpanel.connection.connection import Connection
from webpanel.core.errors import BadInput, Refused
from webpanel.core.signals import Changed
from webpanel.features.debug.poller import DebugPoller

PREFIX = "webpanel-"
MAX_SHOWN = 64


class WatchList(DebugPoller):
    def __init__(self, connection: Connection, pages: Attention, changed: Changed) -> None:
        super().__init__(connection, pages)
        self.shown: list[Watch] = []
        self._changed = changed

    @staticmethod
    def owns(id: str) -> bool:
        return id.startswith(PREFIX)

    def interval(self) -> float:
        # Reading takes uloop's one slot, and values change only while the game is paused.
        return 0.5 if self.shown and self.connection.state.paused else 5.0

    def read(self) -> None:
        self._publish(self.connection.get(Watches).read())

    def add(self, expression: str) -> Watch:
        id = PREFIX + hashlib.sha256(expression.encode()).hexdigest()[:8]

        def send() -> Watch:
            with before_sending("Unity did not list its watches. Try again."):
                self.read()
            if present := next((watch for watch in self.shown if watch.id == id), None):
                return present
            if len(self.shown) >= MAX_SHOWN:
                raise BadInput(f"The panel shows {MAX_SHOWN} watches at most. Remove one first.")
            added = self.connection.get(Watches).add(id, expression)
            self._publish([*self.shown, added])
            return added

        return self.connection.ask("adding a watch", send)

    def remove(self, id: str) -> None:
        if not self.owns(id):
            raise Refused("The panel did not add that watch, so it is left alone.", code="not-yours")

        def send() -> None:
            self.connection.get(Watches).remove(id)
            self._publish([watch for watch in self.shown if watch.id != id])

        self.connection.ask("removing a watch", send)

    def _publish(self, watches: list[Watch]) -> None:
        self.shown = watches[:MAX_SHOWN]
        self._changed.fire()
