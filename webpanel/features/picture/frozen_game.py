"""Asks why a playing game's picture has stopped moving."""

from webpanel.bridges.capabilities import PlayControl
from webpanel.connection.budget import Rank
from webpanel.connection.chore import Chore
from webpanel.connection.connection import Connection
from webpanel.connection.scheduler import Due
from webpanel.features.picture.poller import PicturePoller

FROZEN_SECONDS = 2.0
INTERVAL = 4.0
TAB_INTERVAL = 60.0
NOTICE = (
    "The picture is standing still, and Unity is not the focused window. Turn on Run In Background in Player "
    "Settings, or click Unity's window. With uloop, Stop and then Play here also keeps the game running."
)


class FrozenGameDetector(Chore):
    def __init__(self, connection: Connection, picture: PicturePoller) -> None:
        super().__init__(connection)
        self._frames, self._tab = picture.frames, picture.tab
        self._unfocused = False
        picture.frames.seen.connect(self._check_movement)

    @property
    def notice(self) -> str | None:
        return NOTICE if self._unfocused and self._is_frozen and not self._tab.notice else None

    @property
    def _is_frozen(self) -> bool:
        snapshot = self.connection.state
        # The streamer keeps the game running, so a picture that it finds still is just still.
        is_polled = self._frames.source is None
        return is_polled and snapshot.playing and not snapshot.paused and self._frames.still_for > FROZEN_SECONDS

    def plan(self) -> Due | None:
        watched = any(not viewer.interval for viewer in self._frames.viewers)
        return Due(Rank.SPARE, self.after(INTERVAL)) if watched and self._is_frozen else None

    def work(self) -> None:
        # A hidden Game tab looks the same where the bridge does not wait for a draw, and has another cure.
        is_new = self.ran_at < self._frames.moved_at
        self._tab.check(max_age=FROZEN_SECONDS if is_new else TAB_INTERVAL)
        self._set(self.connection.get(PlayControl).report().warning is not None)

    def _check_movement(self) -> None:
        if not self._is_frozen:
            self._set(False)

    def _set(self, unfocused: bool) -> None:
        if unfocused != self._unfocused:
            self._unfocused = unfocused
            self.notice_changed.fire()
