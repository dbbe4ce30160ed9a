"""The live picture: one source publishes frames here, and every viewer reads the newest."""

import math
import threading
import time
from collections import deque
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from webpanel.bridges.model import Geometry
from webpanel.core.errors import Refused
from webpanel.core.signals import Changed
from webpanel.outputs import images

# A page that has painted nothing for this long is not watching.
STALLED_SECONDS = 5.0


class Frame(Struct, frozen=True):
    data: bytes
    media_type: str
    width: int
    height: int
    geometry: Geometry
    taken_at: float
    cost: float  # of taking it, in seconds
    id: int = 0  # given by the hub


@dataclass(eq=False)
class Viewer:
    """The box that a page shows the picture in, in device pixels."""

    width: int
    height: int
    interval: float = 0.0
    overlay: bool = False
    full_since: float | None = None  # while it has yet to paint what it was sent

    @property
    def has_room(self) -> bool:
        return self.full_since is None

    @property
    def is_stalled(self) -> bool:
        since = self.full_since
        return since is not None and time.monotonic() - since > STALLED_SECONDS


class FrameHub:
    def __init__(self) -> None:
        self.latest: Frame | None = None
        self.moved_at = -math.inf
        self.source: object = None  # None leaves it to polling
        self.changed = Changed()  # there is a new frame
        self.seen = Changed()  # that, or the last one still holds
        self.demand_changed = Changed()  # the viewers, or the source
        self._seen_at = -math.inf
        self._viewers: dict[object, Viewer] = {}
        self._geometries: deque[tuple[int, Geometry]] = deque(maxlen=256)
        self._jpegs: dict[int, bytes] = {}
        self._publishing, self._encoding = threading.RLock(), threading.Lock()

    @property
    def viewers(self) -> list[Viewer]:
        return list(self._viewers.values())

    @property
    def still_for(self) -> float:
        """Only the source's word shows stillness. A long gap between two frames does not."""
        return max(0.0, self._seen_at - self.moved_at) if self.latest else 0.0

    @property
    def geometry(self) -> Geometry:
        """A guess, until there is a frame."""
        return self.latest.geometry if self.latest else Geometry(1920, 1080)

    def scale_for(self, viewers: list[Viewer]) -> float:
        """Of the game's size, to fill the largest."""
        game = self.geometry
        fits = (min(viewer.width / game.width, viewer.height / game.height) for viewer in viewers)
        return min(1.0, max(fits, default=0.1))

    def has_moved_to(self, width: int) -> bool:
        """Pictures of different sizes cannot be compared, so a still one stays still when it is resized."""
        return not (self.latest and self.still_for and width != self.latest.width)

    def set_room(self, viewer: Viewer, has_room: bool) -> None:
        if has_room == viewer.has_room:
            return
        was_stalled, viewer.full_since = viewer.is_stalled, None if has_room else time.monotonic()
        # Only polling waits for each viewer. A stream would hear of it twice a frame.
        if self.source is None or was_stalled:
            self.demand_changed.fire()

    def show(self, page: object, viewer: Viewer | None) -> None:
        if viewer:
            self._viewers[page] = viewer
        else:
            self._viewers.pop(page, None)
        self.demand_changed.fire()

    def set_source(self, source: object) -> None:
        """From now on, what any other publishes is ignored."""
        with self._publishing:
            self.source = source
        self.demand_changed.fire()

    def publish(self, frame: Frame, *, moved: bool = True, source: object = None) -> None:
        """The same picture at another size has not `moved`."""
        with self._publishing:
            if source is not self.source:
                return
            before = self.latest
            frame = replace(frame, id=before.id + 1 if before else 1)
            if not before or frame.geometry != before.geometry:
                self._geometries.append((frame.id, frame.geometry))
            if moved or not before:
                self.moved_at = frame.taken_at
            self.latest, self._seen_at = frame, frame.taken_at
            self.changed.fire()
            self.seen.fire()

    def publish_unchanged(self, moment: float, *, source: object = None) -> None:
        """The newest frame still showed the game at that moment."""
        with self._publishing:
            if source is self.source and self.latest:
                self._seen_at = moment
                self.seen.fire()

    def geometry_of(self, frame: int) -> Geometry:
        if self.latest and frame <= self.latest.id:
            for first, geometry in reversed(list(self._geometries)):
                if first <= frame:
                    return geometry
        raise Refused(f"Frame {frame} is unknown. Use a newer picture, or leave the frame out.", code="unknown-frame")

    def jpeg_of(self, frame: Frame) -> bytes:
        """For the LAN. The first viewer to need it encodes it, on its own thread, and the others share that."""
        if frame.media_type == "image/jpeg":
            return frame.data
        with self._encoding:
            if frame.id not in self._jpegs:
                newest = dict(list(self._jpegs.items())[-3:])
                self._jpegs = {**newest, frame.id: images.for_lan(frame.data)}
            return self._jpegs[frame.id]
