"""An Editor's log: lines from one source at a time, with markers for what happened between them."""

from typing import Protocol

from webpanel.bridges.capabilities import LogClearing
from webpanel.connection.connection import Ask, Connection
from webpanel.connection.state import Snapshot, obstacle
from webpanel.core.errors import Failure
from webpanel.features.console.history import LogHistory
from webpanel.features.console.poller import ConsolePoller


class LogSource(Protocol):
    """It adds the lines to the history, on a thread of its own."""

    @property
    def read_at(self) -> float | None:
        """When the history was last up to date, in Unix time."""

    @property
    def lasting_gaps(self) -> list[str]:
        """Why lines may be going missing now."""

    @property
    def stale_since(self) -> float | None:
        """`read_at`, if that is too long ago to pass for now."""

    def hurry(self) -> None:
        """New lines are likely."""

    def catch_up(self, ask: Ask, deadline: float | None, *, on_request: bool) -> None:
        """Returns once the history has all that was logged so far."""


class ConsoleLog:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.history = LogHistory()
        self.poller: ConsolePoller = ConsolePoller(connection, self.history, lambda: self.source is self.poller)
        self.source: LogSource = self.poller
        connection.changing.connect(self._mark_transition)

    @property
    def cleared_at(self) -> int:
        return self.history.cleared_at

    @property
    def has_read(self) -> bool:
        return self.source.read_at is not None

    @property
    def stale_since(self) -> float | None:
        return self.source.stale_since

    @property
    def lasting_gaps(self) -> list[str]:
        return self.source.lasting_gaps

    def set_source(self, source: LogSource) -> None:
        self.source = source
        self._connection.replan()

    def catch_up(self, deadline: float | None = None, *, on_request: bool = False, ask: Ask | None = None) -> None:
        """`on_request` is for someone who will judge the game by this one read."""
        self.source.catch_up(ask or self._connection.ask, deadline, on_request=on_request)

    def catch_up_if_calm(self, *, on_request: bool = False, ask: Ask | None = None) -> str | None:
        """Why not, if it could not. What is kept is still worth having while Unity cannot be read."""
        if not (now := self._connection.recent(1.5)).calm:
            return str(obstacle(now))
        try:
            self.catch_up(deadline=self._connection.clock.now() + 0.5, on_request=on_request, ask=ask)
        except Failure as failure:
            return str(failure)
        return None

    def clear_unity(self) -> None:
        self.catch_up()
        self._connection.ask("clearing the Console", lambda: self._connection.get(LogClearing).clear())
        self.source.hurry()

    def _mark_transition(self, before: Snapshot, after: Snapshot) -> None:
        if before.epoch == 0:
            return
        if after.state != before.state and after.state in ("reloading", "not-running"):
            self.history.mark("Reloading scripts" if after.state == "reloading" else "Unity has closed")
        elif after.playing != before.playing:
            self.history.mark("Entered Play Mode" if after.playing else "Exited Play Mode")
            self.source.hurry()
