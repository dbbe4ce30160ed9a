"""Polls the bridge for frames: as large as the largest viewer needs, and only while no other source feeds the hub."""

import math
from contextlib import suppress

from webpanel.bridges.game_tab import NotDrawn
from webpanel.bridges.model import Capture
from webpanel.connection.budget import Rank
from webpanel.connection.chore import Chore
from webpanel.connection.connection import Ask, Connection
from webpanel.connection.scheduler import Due
from webpanel.features.picture.game_tab import GameTabWatcher
from webpanel.features.picture.hub import Frame, FrameHub

FASTEST_INTERVAL = 1 / 75
STILL_SECONDS = 0.5
STILL_INTERVAL, PAUSED_INTERVAL = 0.1, 1.0
AFTER_INPUT_INTERVAL = 0.4
SLOW_CAPTURE, QUICK_CAPTURE = 0.08, 0.04
SMALLEST_SHRINK, SHRINK_STEP = 0.6, 0.85


class PicturePoller(Chore):
    def __init__(self, connection: Connection, frames: FrameHub) -> None:
        super().__init__(connection)
        self.frames, self.tab = frames, GameTabWatcher(connection)
        self._shrink = 1.0
        self._slow_captures = 0
        self._urgent = self._showed_input = False
        frames.demand_changed.connect(connection.replan)

    def hurry(self) -> None:
        """Something was done to the game: show it, ahead of the budget."""
        self._urgent = True
        self.connection.replan()

    def screenshot(self, ask: Ask | None = None) -> Capture:
        return (ask or self.connection.ask)("a screenshot", lambda: self._capture(1.0))

    def plan(self) -> Due | None:
        now = self.connection.state
        intervals = [viewer.interval for viewer in self.frames.viewers if viewer.has_room]
        if not now.playing or not intervals or self.frames.source is not None:
            return None
        if self.tab.stops_picture:
            return Due(Rank.SPARE, self.tab.capture_at)
        if self._urgent:
            return Due(Rank.ECHO, -math.inf)
        quiet = self.frames.still_for > 2 * STILL_SECONDS
        floor = (PAUSED_INTERVAL if now.paused else STILL_INTERVAL) if quiet else FASTEST_INTERVAL
        if self.connection.pace != "smooth" and (sparing := self.connection.bridge.capture_interval):
            # One more soon after an input, for what it set in motion.
            floor = max(floor, AFTER_INPUT_INTERVAL if self._showed_input else sparing)
        return Due(Rank.SPARE, self.after(max(floor, min(intervals))))

    def work(self) -> None:
        self._showed_input, self._urgent = self._urgent, False
        moving = self.frames.still_for < STILL_SECONDS
        self._slow_captures = self._slow_captures + 1 if self.cost > SLOW_CAPTURE else 0
        # One slow capture is a hitch, and no reason to blur the picture.
        if moving and self._slow_captures > 1:
            self._shrink, self._slow_captures = max(SMALLEST_SHRINK, self._shrink * SHRINK_STEP), 0
        elif moving and self.cost < QUICK_CAPTURE:
            self._shrink = min(1.0, self._shrink / SHRINK_STEP)
        scale = self.frames.scale_for(self.frames.viewers) * (self._shrink if moving else 1.0)
        # The tab's watcher says so, and knows when to try again.
        with suppress(NotDrawn):
            self._capture(math.ceil(scale * 1000) / 1000)

    def _capture(self, scale: float) -> Capture:
        clock, frames = self.connection.clock, self.frames
        started = clock.now()
        capture, before = self.tab.capture(scale), frames.latest
        if before and (capture.png, capture.geometry) == (before.data, before.geometry):
            frames.publish_unchanged(started)
            return capture
        cost = clock.now() - started
        frame = Frame(capture.png, "image/png", capture.width, capture.height, capture.geometry, started, cost)
        frames.publish(frame, moved=frames.has_moved_to(capture.width))
        return capture
