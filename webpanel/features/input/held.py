"""What the panel holds down, and for whom."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from webpanel.bridges.errors import BadReply, NeverRan, OutcomeUnknown
from webpanel.bridges.inputs import DRAG, Fingers, Holdable, MouseButton, Receipt
from webpanel.connection.connection import Connection
from webpanel.core.errors import BadInput, Failure, Refused
from webpanel.features.input.journal import InputJournal
from webpanel.features.input.sink import InputSink

# A few game frames, so that a game that polls its keys sees the shortest tap.
SHORTEST_HOLD = 0.05

log = logging.getLogger(__name__)


@dataclass
class HeldInput:
    sink: InputSink  # that took the press
    ending: Holdable
    holders: set[str]  # none left means that its release is pending
    since: float = 0.0
    receipt: Receipt = field(default_factory=Receipt)  # of the press
    refusals: int = 0  # of its release
    has_failed: bool = False  # in a way that nothing expects


class HeldInputs:
    """Used by the input thread alone."""

    def __init__(self, connection: Connection, journal: InputJournal) -> None:
        self.held: dict[str, HeldInput] = {}
        self._connection, self._clock, self._journal = connection, connection.clock, journal
        self._closing = False

    @property
    def pending(self) -> list[str]:
        return [name for name, hold in self.held.items() if not hold.holders]

    @contextmanager
    def pressing(self, name: str, hold: HeldInput) -> Iterator[None]:
        try:
            yield
        except (NeverRan, Refused, BadInput):
            raise
        except Exception:
            # It may be down, and releasing what is not held does no harm.
            self.held.setdefault(name, hold).holders |= hold.holders
            raise
        hold.since = self._clock.now()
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
        while not self.send_releases() and self._clock.now() < deadline:
            self._clock.sleep(0.05)

    def send_releases(self) -> bool:
        """Tries each pending release once. True when none is left."""
        for name in self.pending:
            hold = self.held[name]
            if not isinstance(hold.ending, MouseButton | Fingers):
                self._clock.sleep(hold.since + SHORTEST_HOLD - self._clock.now())
            started = self._clock.now()
            try:
                if not self._try_release(name, hold):
                    return False
            except Exception:
                if not hold.has_failed:
                    log.exception("Releasing %s failed, and will be tried again", name)
                hold.has_failed = True
                return False
            del self.held[name]
            self._journal.note(started, hold.ending)
        return True

    def _try_release(self, name: str, hold: HeldInput) -> bool:
        snapshot = self._connection.fresh(0.25, exact=False)
        if snapshot.state == "not-running":
            return True
        force = snapshot.paused and hold.refusals > 0
        if force and (name == DRAG or not self._closing):
            return False
        try:
            hold.sink.release(hold.ending, force=force)
        except (NeverRan, OutcomeUnknown, BadReply):
            return False
        except Failure:
            # It is no longer held, or the game was paused. A pause may be over already, so it takes two to tell.
            hold.refusals += 1
            return not self._connection.fresh().paused and hold.refusals > 1
        return True
