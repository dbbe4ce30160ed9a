"""A project's bridges. The one in use is the owner's choice, or else the most capable that answers."""

import math
import time
from contextlib import suppress

from webpanel.bridges.capabilities import Bridge
from webpanel.bridges.model import Status
from webpanel.core.errors import BadInput, Failure

# After a reload the bridges come back one by one, and the one in use is worth waiting for.
LOYALTY_SECONDS = 3.0
LOOK_SECONDS = 1.0


class BridgeSelector:
    def __init__(self, bridges: list[Bridge]) -> None:
        self.all = bridges
        self.chosen: Bridge | None = None
        self._answered: set[str] = set()
        self._installed: tuple[float, list[Bridge]] = (-math.inf, [])
        self._other_answers_since: float | None = None
        self._looked_at = -math.inf
        self.active = (self.present or bridges)[0]

    @property
    def present(self) -> list[Bridge]:
        if time.monotonic() - self._installed[0] > LOOK_SECONDS:
            self._installed = time.monotonic(), [bridge for bridge in self.all if bridge.installed()]
        return [bridge for bridge in self.all if bridge.id in self._answered or bridge in self._installed[1]]

    @property
    def install_hint(self) -> str | None:
        """For a project that has no bridge."""
        best, *others = self.all
        alternatives = f"{' and '.join(other.label for other in others)} work too."
        return None if self.present else f"{best.install_hint} {alternatives}"

    def choose(self, id: str | None) -> None:
        """None leaves the choice to the panel."""
        present = {bridge.id: bridge for bridge in self.present}
        if id is not None and id not in present:
            raise BadInput(f"This project has no bridge {id}. It has: {', '.join(present) or 'none'}.")
        self.chosen, self._looked_at = present.get(id or ""), -math.inf

    def status(self) -> Status:
        """Called by the status lane alone, so the bridge changes only between two of its polls."""
        order, now = sorted(self.all, key=lambda bridge: bridge is not self.chosen), time.monotonic()
        better = order[: order.index(self.active)]
        if better and now - self._looked_at > LOOK_SECONDS:
            self._looked_at = now
            if found := self._first_answer([bridge for bridge in better if bridge in self.present]):
                return self._use(*found)
        try:
            return self._use(self.active, self.active.status())
        except Failure:
            found = self._first_answer([bridge for bridge in order if bridge is not self.active])
            self._other_answers_since = (self._other_answers_since or now) if found else None
            is_worth_waiting = (
                self.active.id in self._answered and now - (self._other_answers_since or now) < LOYALTY_SECONDS
            )
            if found is None or is_worth_waiting:
                raise
            return self._use(*found)

    def _first_answer(self, bridges: list[Bridge]) -> tuple[Bridge, Status] | None:
        for bridge in bridges:
            with suppress(Failure):
                return bridge, bridge.status()
        return None

    def _use(self, bridge: Bridge, status: Status) -> Status:
        self.active, self._other_answers_since = bridge, None
        self._answered.add(bridge.id)
        return status
