"""The last 30 seconds of frames that were captured anyway. A stopped or paused game does not push them out."""

import threading
import time
from collections import deque
from typing import NamedTuple

from webpanel.connection.connection import Connection
from webpanel.connection.state import Snapshot
from webpanel.features.picture.hub import Frame, FrameHub
from webpanel.features.recording.play_clock import PlayClock

SECONDS = 30.0
MAX_BYTES = 32 << 20
# A little under, so that every second frame of 60 is kept even when it comes early.
SHORTEST_GAP = 0.8 / 30
# Longer than the slowest live picture takes between two captures.
UNWATCHED_SECONDS = 4.0


class Moment(NamedTuple):
    """A picture, and when it was first and last seen, by the monotonic clock."""

    time: float
    until: float
    frame: Frame


class RecentFrames:
    def __init__(self, connection: Connection, frames: FrameHub) -> None:
        self.clock = PlayClock()
        self._frames = frames
        self._moments: deque[Moment] = deque()
        self._bytes = 0
        self._moved_at: float | None = None
        self._lock = threading.Lock()
        frames.seen.connect(self._keep)
        connection.changing.connect(self._follow)

    @property
    def moments(self) -> list[Moment]:
        with self._lock:
            return list(self._moments)

    def _follow(self, before: Snapshot, after: Snapshot) -> None:
        with self._lock:
            if (running := after.playing and not after.paused) != self.clock.is_running:
                self.clock.mark(time.monotonic(), running=running)

    def _keep(self) -> None:
        frame, moments, now = self._frames.latest, self._moments, time.monotonic()
        assert frame
        with self._lock:
            # The same picture at another size has not moved.
            has_moved, self._moved_at = self._moved_at != self._frames.moved_at, self._frames.moved_at
            if has_moved and not self.clock.is_running:
                self.clock.mark(frame.taken_at, running=False)
            if has_moved or self._between(moments[-1].until, now) > UNWATCHED_SECONDS:
                self._add(Moment(frame.taken_at if has_moved else now, now, frame))
            else:
                moments[-1] = moments[-1]._replace(until=now)

    def _add(self, moment: Moment) -> None:
        moments, size = self._moments, len(moment.frame.data)
        # Large frames are thinned out, so that the bytes last the whole time. The newest is always there.
        if len(moments) > 1 and moments[-1].time - moments[-2].time < max(SHORTEST_GAP, size * SECONDS / MAX_BYTES):
            thinned = moments.pop()
            self._bytes -= len(thinned.frame.data)
            moments[-1] = moments[-1]._replace(until=thinned.until)
        moments.append(moment)
        self._bytes += size
        while len(moments) > 1 and (self._bytes > MAX_BYTES or self._between(moments[1].time, moment.time) > SECONDS):
            self._bytes -= len(moments.popleft().frame.data)

    def _between(self, start: float, end: float) -> float:
        return self.clock.reading(end) - self.clock.reading(start)
