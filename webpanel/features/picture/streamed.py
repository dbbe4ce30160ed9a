"""Feeds the hub from the streamer, while someone watches and the Game tab is shown. Polling has it otherwise."""

import math
import threading
from collections import deque
from statistics import median

from webpanel.bridges.capabilities import Camera
from webpanel.bridges.game_tab import TabState
from webpanel.bridges.streamer.picture import PICTURE, PicturePart, StreamedFrame
from webpanel.bridges.streamer.session import StreamSession
from webpanel.connection.connection import Connection
from webpanel.core.signals import Changed
from webpanel.features.picture.hub import Frame
from webpanel.features.picture.poller import PicturePoller

FASTEST_INTERVAL = 1 / 60
# Pictures this far apart, such as a card's, are polled, which does not keep Unity awake.
GLANCE_INTERVAL = 1.0
# A playing game is sent at the middle size at most, and at the smallest once that has cost Unity too much.
PAUSED_PIXELS, PLAYING_PIXELS, SPARING_PIXELS = 2560 * 1440, 1920 * 1080, 1280 * 720
MAIN_THREAD_SECONDS, COSTS_KEPT = 0.001, 30
NOTHING = (0, 0, 0.0)
UNDRAWN = "Unity did not draw its Game view. It may be minimised."


class StreamedPicture:
    sources = (PICTURE,)
    replaces = (Camera,)

    def __init__(self, connection: Connection, picture: PicturePoller) -> None:
        self.wants_changed = Changed()
        self.wants_ticks = False
        self.encoding = 0.0  # the least time between two frames, in seconds
        self._connection, self._frames, self._tab = connection, picture.frames, picture.tab
        self._part: PicturePart | None = None
        self._is_running = False
        self._tab_state: TabState | None = None
        self._asked = NOTHING
        self._costs: deque[float] = deque(maxlen=COSTS_KEPT)  # as shares of what a frame may cost
        self._most_pixels = PLAYING_PIXELS
        self._lock = threading.RLock()
        self._frames.demand_changed.connect(self._ask)
        connection.changed.connect(self._ask)

    @property
    def game_fps(self) -> float | None:
        return self._part.session.frames_per_second if self._part else 0.0

    def attach(self, session: StreamSession) -> None:
        with self._lock:
            self._part = part = PicturePart(session)
            self._tab_state, self._asked, self._most_pixels = None, NOTHING, PLAYING_PIXELS
            self._costs.clear()
        part.frame.connect(self._publish)
        part.same.connect(self._publish_unchanged)
        part.tab.connect(self._note_tab)
        part.undrawn.connect(lambda: session.give_up(PICTURE.name, UNDRAWN))

    def started(self, part: str) -> None:
        self._is_running = True
        self._tab.follow(self._tab_state)
        self._ask()

    def stopped(self, part: str) -> None:
        self._is_running = False
        self._tab.follow(None)
        self._ask()

    def _note_tab(self, state: TabState) -> None:
        self._tab_state = state
        if self._is_running:
            self._tab.follow(state)
        self._ask()

    def _ask(self) -> None:
        """Tells Unity what the viewers need, if that has changed."""
        with self._lock:
            viewers = [viewer for viewer in self._frames.viewers if not viewer.is_stalled]
            wanted, wanted_ticks = NOTHING, self.wants_ticks
            self.wants_ticks = wants_ticks = any(viewer.interval < GLANCE_INTERVAL for viewer in viewers)
            if wants_ticks and self._is_running and self._tab_state == "shown":
                game = self._frames.geometry
                most = PAUSED_PIXELS if self._connection.state.paused else self._most_pixels
                scale = min(self._frames.scale_for(viewers), math.sqrt(most / (game.width * game.height)))
                interval = max(FASTEST_INTERVAL, min(viewer.interval for viewer in viewers))
                wanted = max(1, round(game.width * scale)), max(1, round(game.height * scale)), interval
            before, self._asked = self._asked, wanted
            # First, or the hub would ignore a frame that Unity will not send twice.
            if (wanted == NOTHING) != (before == NOTHING):
                self._frames.set_source(None if wanted == NOTHING else self)
            if wanted != before and self._part and self._is_running:
                self._part.want(*self._asked)
        if wants_ticks != wanted_ticks:
            self.wants_changed.fire()

    def _publish(self, shot: StreamedFrame) -> None:
        self._note_cost(shot)
        taken_at = self._connection.clock.now() - shot.age
        frame = Frame(shot.jpeg, "image/jpeg", shot.width, shot.height, shot.geometry, taken_at, shot.age)
        self._frames.publish(frame, moved=self._frames.has_moved_to(shot.width), source=self)
        self._tab.saw_picture()
        self._ask()

    def _publish_unchanged(self) -> None:
        self._frames.publish_unchanged(self._connection.clock.now(), source=self)
        self._ask()

    def _note_cost(self, shot: StreamedFrame) -> None:
        self.encoding = shot.encoding
        if self._most_pixels > SPARING_PIXELS and not self._connection.state.paused:
            self._costs.append(max(shot.main_thread / MAIN_THREAD_SECONDS, shot.encoding / FASTEST_INTERVAL))
            if len(self._costs) == COSTS_KEPT and median(self._costs) > 1:
                self._most_pixels = SPARING_PIXELS
