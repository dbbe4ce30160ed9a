"""What can be clicked in the picture, and what lies under a point."""

import math
from collections.abc import Iterable

from webpanel.bridges.capabilities import Raycast, Targets
from webpanel.bridges.model import Geometry, Hit, Spot, Survey, Target
from webpanel.connection.budget import Rank
from webpanel.connection.chore import Chore
from webpanel.connection.connection import Ask, Connection
from webpanel.connection.scheduler import Due
from webpanel.core.signals import Changed
from webpanel.features.picture.poller import PicturePoller
from webpanel.features.picture.streamed_targets import StreamedTargets

# Nobody reacts to a change on screen faster than this, so an answer this much older than a picture still fits it.
FITS_SECONDS = 0.4
SAME_SPOT_PIXELS = 2.0


class TargetFinder(Chore):
    def __init__(self, connection: Connection, picture: PicturePoller) -> None:
        super().__init__(connection)
        self.latest: Survey | None = None
        self.changed = Changed()
        self.ray_cost = 0.0
        self._frames, self._clock = picture.frames, connection.clock
        self.streamed = StreamedTargets(connection, picture.frames, self._keep)
        self._ui: tuple[float, Survey] | None = None
        self._ray: tuple[float, Spot, Hit | None] | None = None
        self._surveyed_at = -math.inf
        connection.changing.connect(lambda before, after: self.forget() if before.epoch != after.epoch else None)

    def forget(self) -> None:
        """The game may have changed under what is known."""
        self._ui = self._ray = None
        self._surveyed_at = -math.inf

    def survey(self, ask: Ask | None = None) -> Survey:
        return self.streamed.survey() or (ask or self.connection.ask)("finding targets", self._survey)

    def ui(self, seen_at: float) -> Survey:
        """The UI as it was no earlier than a picture taken at `seen_at`. The caller has the turn."""
        known = self._ui
        if known is None or known[0] < seen_at - FITS_SECONDS:
            survey = self.connection.get(Targets).survey(colliders=False)
            self._ui = known = (self._clock.now(), survey)
        return known[1]

    def knows(self, at: Spot, seen_at: float) -> bool:
        known = self._ray
        return bool(
            known and known[0] >= seen_at - FITS_SECONDS and math.dist(known[1].pixel, at.pixel) <= SAME_SPOT_PIXELS
        )

    def cast(self, at: Spot, seen_at: float) -> Hit | None:
        """The caller has the turn."""
        known = self._ray
        if known is None or not self.knows(at, seen_at):
            started = self._clock.now()
            hit = self.connection.get(Raycast).cast(at)
            self.ray_cost = self._clock.now() - started
            self._ray = known = (self._clock.now(), at, hit)
        return known[2]

    def label_at(self, at: Spot) -> Hit | None:
        """From the UI as it was last seen."""
        known = self._ui
        label = known and _first_under(known[1].labels, known[1].geometry, at)
        return label.as_hit() if label else None

    def outlined(self, at: Spot) -> Target | None:
        """The smallest collider whose outline holds the point."""
        targets = self.latest.targets if self.latest else []
        under = (target for target in targets if target.kind == "collider" and target.bounds.holds(at.x, at.y))
        return min(under, key=lambda target: target.bounds.width * target.bounds.height, default=None)

    def plan(self) -> Due | None:
        wanted = not self.streamed.running and any(viewer.overlay for viewer in self._frames.viewers)
        if not wanted or not self.connection.state.playing or self._frames.moved_at < self._surveyed_at:
            return None
        # Thousands of rays on the main thread: a hundredth of its time, but soon after input.
        stale = self._surveyed_at == -math.inf
        interval = max(0.25, self.cost * 10) if stale else max(0.5, min(self.cost * 100, 4.0), self.cost * 25)
        return Due(Rank.SPARE, self.after(interval)) if self._frames.latest else None

    def work(self) -> None:
        self._survey()

    def _survey(self) -> Survey:
        started = self._clock.now()
        survey = self.connection.get(Targets).survey(colliders=True)
        self._keep(survey, started)
        return survey

    def _keep(self, survey: Survey, started: float) -> None:
        self._surveyed_at, self._ui = started, (self._clock.now(), survey)
        if survey != self.latest:
            self.latest = survey
            self.changed.fire()


def ui_under(survey: Survey, at: Spot) -> Target | None:
    return _first_under((target for target in survey.targets if target.kind == "ui"), survey.geometry, at)


def _first_under(targets: Iterable[Target], geometry: Geometry, at: Spot) -> Target | None:
    x, y = geometry.fraction(*at.pixel)
    return next((target for target in targets if target.bounds.holds(x, y)), None)
