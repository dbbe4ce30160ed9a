"""The live picture: one capture for all viewers, as large as the largest needs, and only while someone looks."""

import math
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass

from msgspec import Struct

from webpanel.bridges.game_tab import NotDrawn
from webpanel.bridges.model import Capture, Geometry
from webpanel.connection.budget import Rank
from webpanel.connection.chore import Chore
from webpanel.connection.connection import Connection
from webpanel.connection.scheduler import Due
from webpanel.core.errors import Refused
from webpanel.core.signals import Changed
from webpanel.features.picture.game_tab import GameTabWatcher

FASTEST_INTERVAL = 1 / 75
STILL_SECONDS = 0.5
STILL_INTERVAL, PAUSED_INTERVAL = 0.1, 1.0
AFTER_INPUT_INTERVAL = 0.4
SLOW_CAPTURE, QUICK_CAPTURE = 0.08, 0.04
SMALLEST_SHRINK, SHRINK_STEP = 0.6, 0.85


class Frame(Struct, frozen=True):
    id: int
    capture: Capture
    taken_at: float
    cost: float


@dataclass(eq=False)
class Viewer:
    """The box that a page shows the picture in, in device pixels."""

    width: int
    height: int
    interval: float = 0.0
    overlay: bool = False
    has_room: bool = True  # it has painted what it was sent


class Picture(Chore):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self.latest: Frame | None = None
        self.changed = Changed()
        self.captured = Changed()  # after every capture, also one that equals the last
        self.tab = GameTabWatcher(connection)
        self.moved_at = -math.inf
        self._viewers: dict[object, Viewer] = {}
        self._geometries: deque[tuple[int, Geometry]] = deque(maxlen=256)
        self._jpegs: dict[int, bytes] = {}
        self._encoding = threading.Lock()
        self._shrink = 1.0
        self._slow_captures = 0
        self._is_still = False
        self._urgent = self._showed_input = False

    @property
    def viewers(self) -> list[Viewer]:
        return list(self._viewers.values())

    @property
    def still_for(self) -> float:
        """Only two identical captures show stillness. A long gap between two different ones does not."""
        return max(0.0, self.ran_at - self.moved_at) if self._is_still else 0.0

    def show(self, page: object, viewer: Viewer | None) -> None:
        if viewer:
            self._viewers[page] = viewer
        else:
            self._viewers.pop(page, None)
        self.connection.replan()

    def jpeg_of(self, frame: Frame) -> bytes:
        """For the LAN. The first viewer to need it encodes it, on its own thread, and the others share that."""
        from webpanel.outputs import images

        with self._encoding:
            if frame.id not in self._jpegs:
                newest = dict(list(self._jpegs.items())[-3:])
                self._jpegs = {**newest, frame.id: images.for_lan(frame.capture.png)}
            return self._jpegs[frame.id]

    def hurry(self) -> None:
        """Something was done to the game: show it, ahead of the budget."""
        self._urgent = True
        self.connection.replan()

    def screenshot(self) -> Capture:
        return self.connection.ask("a screenshot", lambda: self._capture(1.0))

    def geometry_of(self, frame: int) -> Geometry:
        if self.latest and frame <= self.latest.id:
            for first, geometry in reversed(list(self._geometries)):
                if first <= frame:
                    return geometry
        raise Refused(f"Frame {frame} is unknown. Use a newer picture, or leave the frame out.", code="unknown-frame")

    def plan(self) -> Due | None:
        snapshot = self.connection.state
        intervals = [viewer.interval for viewer in self.viewers if viewer.has_room]
        if not snapshot.playing or not intervals:
            return None
        if self.tab.stops_picture:
            return Due(Rank.SPARE, self.tab.capture_at)
        if self._urgent:
            return Due(Rank.ECHO, -math.inf)
        quiet = self.still_for > 2 * STILL_SECONDS
        floor = (PAUSED_INTERVAL if snapshot.paused else STILL_INTERVAL) if quiet else FASTEST_INTERVAL
        if self.connection.pace != "smooth" and (sparing := self.connection.bridge.capture_interval):
            # One more soon after an input, for what it set in motion.
            floor = max(floor, AFTER_INPUT_INTERVAL if self._showed_input else sparing)
        return Due(Rank.SPARE, self.after(max(floor, min(intervals))))

    def work(self) -> None:
        self._showed_input, self._urgent = self._urgent, False
        moving = self.still_for < STILL_SECONDS
        self._slow_captures = self._slow_captures + 1 if self.cost > SLOW_CAPTURE else 0
        # One slow capture is a hitch, and no reason to blur the picture.
        if moving and self._slow_captures > 1:
            self._shrink, self._slow_captures = max(SMALLEST_SHRINK, self._shrink * SHRINK_STEP), 0
        elif moving and self.cost < QUICK_CAPTURE:
            self._shrink = min(1.0, self._shrink / SHRINK_STEP)
        game = self.latest.capture.geometry if self.latest else Geometry(1920, 1080)
        fits = (min(viewer.width / game.width, viewer.height / game.height) for viewer in self.viewers)
        scale = min(1.0, max(fits, default=0.1)) * (self._shrink if moving else 1.0)
        # The tab's watcher says so, and knows when to try again.
        with suppress(NotDrawn):
            self._capture(math.ceil(scale * 1000) / 1000)

    def _capture(self, scale: float) -> Capture:
        started = time.monotonic()
        capture = self.tab.capture(scale)
        before = self.latest
        if before and capture == before.capture:
            self._is_still = True
            self.captured.fire()
            return capture
        number = before.id + 1 if before else 1
        if not before or capture.geometry != before.capture.geometry:
            self._geometries.append((number, capture.geometry))
        # Pictures of different sizes cannot be compared, so a still one stays still when it is resized.
        if not before or not self._is_still or capture.width == before.capture.width:
            self.moved_at, self._is_still = started, False
        self.latest = Frame(number, capture, started, time.monotonic() - started)
        self.changed.fire()
        self.captured.fire()
        return capture
