"""The keys and the drag that the panel holds down, and for whom."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from webpanel.bridges.errors import BadReply, NeverRan, OutcomeUnknown
from webpanel.bridges.inputs import Input
from webpanel.bridges.model import Geometry
from webpanel.connection.budget import Rank
from webpanel.connection.connection import Connection
from webpanel.core.errors import BadInput, Failure, Refused
from webpanel.features.input.journal import InputJournal

DRAG = "the drag"
# A few game frames, so that a game that polls its keys sees the shortest tap.
SHORTEST_HOLD = 0.05

log = logging.getLogger(__name__)


@dataclass
class HeldInput:
    release: Callable[[], object]
    ending: Input  # the same, as the journal tells it
    holders: set[str]  # none left means that its release is pending
    geometry: Geometry | None = None  # of the picture that a drag began on
    force: Callable[[], object] | None = None  # releases even in a paused game
    since: float = 0.0
    refusals: int = 0  # of its release
    has_failed: bool = False  # in a way that nothing expects


class HeldInputs:
    """Used by the input thread alone."""

    def __init__(self, connection: Connection, journal: InputJournal) -> None:
        self.held: dict[str, HeldInput] = {}
        self._connection, self._journal = connection, journal
        self._closing = False

    @property
    def pending(self) -> list[str]:
        return [name for name, hold in self.held.items() if not hold.holders]

    @contextmanager
    def taking(self, name: str, hold: HeldInput) -> Iterator[None]:
        """Wraps the press."""
        try:
            yield
        except (NeverRan, Refused, BadInput):
            raise
        except Exception:
            # It may be down, and releasing what is not held does no harm.
            self.held.setdefault(name, hold).holders |= hold.holders
            raise
        hold.since = time.monotonic()
        self.held[name] = hold

    def let_go(self, holder: str, name: str | None = None) -> None:
        """A holder is "<person>/<tab>". Without the tab, it stands for all of that person's."""
        for held, hold in self.held.items():
            if name in (None, held):
                hold.holders -= {other for other in hold.holders if holder in (other, f"{other.partition('/')[0]}/")}

    def let_go_of_all(self) -> None:
        for hold in self.held.values():
            hold.holders.clear()

    def close(self, deadline: float) -> None:
        """Releases everything. Nobody will be here when a pause ends, so this does not wait for that."""
        self._closing = True
        self.let_go_of_all()
        # A drag that cannot end must not keep the keys down.
        self.held = dict(sorted(self.held.items(), key=lambda pair: pair[0] == DRAG))
        while not self.settle() and time.monotonic() < deadline:
            time.sleep(0.05)

    def settle(self) -> bool:
        """Tries each pending release once. True when none is left."""
        for name in self.pending:
            hold = self.held[name]
            time.sleep(max(0.0, hold.since + SHORTEST_HOLD - time.monotonic()))
            started = time.monotonic()
            try:
                if not self._released(name, hold):
                    return False
            except Exception:
                if not hold.has_failed:
                    log.exception("Releasing %s failed, and will be tried again", name)
                hold.has_failed = True
                return False
            del self.held[name]
            self._journal.note(started, hold.ending)
        return True

    def _released(self, name: str, hold: HeldInput) -> bool:
        snapshot = self._connection.fresh(0.25, exact=False)
        if snapshot.state == "not-running":
            return True
        release = hold.release
        if snapshot.paused and hold.refusals:
            if not (self._closing and hold.force):
                return False
            release = hold.force
        try:
            self._connection.ask(f"releasing {name}", release, rank=Rank.RELEASE, deadline=time.monotonic() + 0.5)
        except (NeverRan, OutcomeUnknown, BadReply):
            return False
        except Failure:
            # It is no longer held, or the game was paused. A pause may be over already, so it takes two to tell.
            hold.refusals += 1
            return not self._connection.fresh().paused and hold.refusals > 1
        return True
