"""What lies under a point of the picture."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from webpanel.bridges.capabilities import Camera
from webpanel.bridges.inputs import Position
from webpanel.bridges.model import Geometry, Hit, Spot, Survey
from webpanel.core.errors import Refused
from webpanel.features.picture.poller import PicturePoller
from webpanel.features.picture.targets import TargetFinder, ui_under

SLOW_SECONDS = 0.06


@dataclass
class HitTest:
    """Answers questions about one point, from what is already known where that is as new as the picture.

    The caller has the turn.
    """

    picture: PicturePoller
    targets: TargetFinder
    position: Position

    @property
    def spot(self) -> Spot:
        frame = self.position.frame
        geometry = self._present_geometry if frame is None else self.picture.frames.geometry_of(frame)
        return Spot(self.position.x, self.position.y, geometry)

    def ui(self) -> Hit | None:
        # Without targets, a click can still be sent.
        with suppress(Refused):
            if target := ui_under(self._ui(), self.spot):
                return target.as_hit()
        return None

    def looks_like_ui(self) -> bool:
        """An old outline is enough to try the UI, since a click that misses it does nothing."""
        outlines = self.targets.latest
        return bool((outlines and ui_under(outlines, self.spot)) or self.ui())

    def would_delay(self) -> bool:
        """Whether asking for the collider would be felt before a person's click."""
        is_slow = self.position.frame is not None and min(self.targets.ray_cost, self.targets.cost) > SLOW_SECONDS
        return is_slow and not self.targets.knows(self.spot, self._seen_at)

    def collider(self) -> Hit | None:
        # A scene with no main camera can still be clicked.
        with suppress(Refused):
            return self.targets.cast(self.spot, self._seen_at)
        return None

    @cached_property
    def _present_geometry(self) -> Geometry:
        with suppress(Refused):
            return self._ui().geometry
        return self.picture.connection.get(Camera).capture(0.1).geometry

    @property
    def _seen_at(self) -> float:
        is_seen = self.picture.frames.latest and self.position.frame is not None
        return self.picture.frames.moved_at if is_seen else self.picture.connection.clock.now()

    def _ui(self) -> Survey:
        return self.targets.ui(self._seen_at)
