"""Pause points. Unity does not say whose a point is, so the panel remembers the ones that it armed."""

from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from webpanel.bridges.debugging import PausePoint, PausePoints, PausePointSpec
from webpanel.bridges.errors import BadReply, OutcomeUnknown, before_sending
from webpanel.connection.attention import Attention
from webpanel.connection.connection import Connection
from webpanel.connection.state import Snapshot
from webpanel.core.errors import BadInput, NotFound, Refused
from webpanel.core.signals import Changed
from webpanel.features.debug.poller import DebugPoller
from webpanel.features.debug.stored_points import PointStore, StoredPoint

MAX_OWN = 32
MAX_OTHERS = 32
GONE = ("cleared", "lost")
BEFORE_RESTART = -1  # as an epoch
NOT_READ = "Unity did not say which pause points it has. Try again."


class ShownPoint(Struct, frozen=True):
    point: PausePoint
    spec: PausePointSpec | None  # none for someone else's


@dataclass
class OwnPoint:
    spec: PausePointSpec
    point: PausePoint  # as it was last seen
    epoch: int  # when that was
    is_confirmed: bool = True
    is_present: bool = True  # at the last reading

    def recognises(self, found: PausePoint, epoch: int) -> bool:
        if found.state == "lost":
            return False
        # Unity arms a kept point anew after a reload.
        is_revived = self.spec.keep and self.point.state == "armed" and epoch != self.epoch
        return found.arming == self.point.arming or (
            (is_revived or not self.is_confirmed) and found.mode == self.spec.mode
        )


class PausePointList(DebugPoller):
    def __init__(self, connection: Connection, pages: Attention, changed: Changed, store: PointStore) -> None:
        super().__init__(connection, pages)
        self.shown: list[ShownPoint] | None = None  # until the first reading
        self.lists_others = True
        self._changed = changed
        self._store = store
        self.paused_at: str | None = None  # the point whose hit holds the game
        self._past_stops: set[tuple[str, str, int]] = set()
        self._found: dict[str, PausePoint] = {}
        self._found_in = -1
        connection.changing.connect(self._on_transition)

    @property
    def storage_problem(self) -> str | None:
        return self._store.problem

    @cached_property
    def _own(self) -> dict[str, OwnPoint]:
        return {stored.id: _restored(stored) for stored in self._store.load()[:MAX_OWN]}

    def interval(self) -> float:
        return 0.5 if any(point.state == "armed" for point in self._found.values()) else 1.5

    def read(self) -> None:
        unity, epoch = self.connection.get(PausePoints), self.connection.state.epoch
        listing = unity.listing()
        self.lists_others = listing is not None
        if listing is None:
            found = [unity.read(id) for id in self._own]
        else:
            known = self._found if epoch == self._found_in else {}
            others = [entry for entry in listing if entry.id not in self._own and entry.state != "cleared"]
            others.sort(key=lambda entry: entry.state == "expired")
            wanted = [entry for entry in listing if entry.id in self._own] + others[:MAX_OTHERS]
            found = [_updated(known.get(entry.id), entry) or unity.read(entry.id) for entry in wanted]
        self._found, self._found_in = {point.id: point for point in found}, epoch
        self._follow_stop()
        self._publish()

    def find(self, id: str) -> ShownPoint:
        if found := next((shown for shown in self.shown or [] if shown.point.id == id), None):
            return found
        raise NotFound("There is no such pause point. List them to see their ids.")

    def arm(self, spec: PausePointSpec) -> ShownPoint:
        def send() -> ShownPoint:
            unity = self.connection.get(PausePoints)
            id, epoch = unity.id_of(spec), self.connection.state.epoch
            if id not in self._own and len(self._own) >= MAX_OWN:
                raise BadInput(f"The panel keeps {MAX_OWN} pause points at most. Remove one first.")
            present = self._check(id)
            if present.state in ("armed", "hit") and not self._owns(present):
                raise Refused("Someone else has a pause point on that line. Choose another.", code="not-yours")
            try:
                self._found[id] = point = unity.arm(spec)
            except (OutcomeUnknown, BadReply):
                # The next reading tells.
                unsure = PausePoint(id, "lost", spec.mode, spec.file, spec.line)
                self._own[id] = OwnPoint(spec, unsure, epoch, is_confirmed=False)
                self._save()
                raise
            self._own[id] = OwnPoint(spec, point, epoch)
            self._publish()
            return ShownPoint(point, spec)

        return self.connection.ask("arming a pause point", send)

    def remove(self, id: str) -> None:
        def send() -> None:
            present = self._check(id)
            if id not in self._own:
                raise Refused("The panel did not arm that pause point, so it is left alone.", code="not-yours")
            if self._owns(present) and present.state != "cleared":
                self._spare_others_pause()
                self.connection.get(PausePoints).clear(id)
                self._found.pop(id, None)
            del self._own[id]
            self._publish()

        self.connection.ask("removing a pause point", send)

    def _check(self, id: str) -> PausePoint:
        with before_sending(NOT_READ):
            return self.connection.get(PausePoints).read(id)

    def _owns(self, point: PausePoint) -> bool:
        own = self._own.get(point.id)
        return bool(own and own.recognises(point, self.connection.state.epoch))

    def _spare_others_pause(self) -> None:
        with before_sending(NOT_READ):
            if not self.connection.bridge.status().paused:
                return
            self.read()
        if (stop := self._newest_stop()) and not self._owns(stop):
            raise Refused(
                "The game is paused at someone else's pause point, and removing any point can resume it. "
                "Remove yours once it runs again.",
                code="not-yours",
            )

    def _newest_stop(self) -> PausePoint | None:
        stops = [p for p in self._found.values() if p.hits and p.mode != "trace" and p.state in ("armed", "hit")]
        return max(stops, key=lambda point: point.hits[-1].sequence, default=None)

    def _follow_stop(self) -> None:
        """A hit holds the game from when it is new until the game resumes, and not in a later pause."""
        if not (stop := self._newest_stop()):
            self.paused_at = None
        elif (stop.id, stop.arming, stop.hits[-1].sequence) not in self._past_stops:
            self.paused_at = stop.id if self.connection.bridge.status().paused else None
        self._past_stops = {(p.id, p.arming, p.hits[-1].sequence) for p in self._found.values() if p.hits}

    def _on_transition(self, before: Snapshot, after: Snapshot) -> None:
        if before.paused and not after.paused:
            self.paused_at = None

    def _save(self) -> None:
        present = {id: own for id, own in self._own.items() if own.is_present}
        self._store.save([StoredPoint(id, it.spec, it.point.state, it.point.arming) for id, it in present.items()])

    def _publish(self) -> None:
        others, mine = dict(self._found), []
        for id, own in list(self._own.items()):
            if own.epoch == BEFORE_RESTART and self._found_in < 0:
                continue
            own.is_present = id in others and self._owns(others[id])
            if own.is_present:
                found = others.pop(id)
                # Only the reply to arming has the warnings, and older packages have the line only there.
                warning, line = found.warning or own.point.warning, found.stops_at or own.point.stops_at
                own.point, own.epoch = (
                    replace(found, warning=warning, stops_at=line),
                    self.connection.state.epoch,
                )
                mine.append(ShownPoint(own.point, own.spec))
            elif own.epoch == BEFORE_RESTART:
                # It is gone, and a later point on that line would be someone else's.
                del self._own[id]
            elif id not in others or others[id].state not in ("armed", "hit"):
                others.pop(id, None)
                mine.append(ShownPoint(replace(own.point, state="lost", seconds_left=0), own.spec))
            own.is_confirmed = True
        self.shown = mine + [ShownPoint(point, None) for point in others.values() if point.state not in GONE]
        self._save()
        self._changed.fire()


def _restored(stored: StoredPoint) -> OwnPoint:
    spec = stored.spec
    point = PausePoint(stored.id, stored.state, spec.mode, spec.file, spec.line, arming=stored.arming)
    return OwnPoint(spec, point, BEFORE_RESTART, is_confirmed=stored.state != "lost")


def _updated(known: PausePoint | None, listed: PausePoint) -> PausePoint | None:
    """What is known of a point, unless the listing shows that it has been hit or armed again since."""
    if known is None or listed.seconds_left > known.seconds_left:
        return None
    same = (known.state, known.mode, known.hit_count) == (listed.state, listed.mode, listed.hit_count)
    return replace(known, seconds_left=listed.seconds_left) if same else None
