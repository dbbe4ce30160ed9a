"""Follows whether Unity's Game tab is in front, and shows it for a game that the panel starts.

Finding out runs C#, so it is done once for each run of the game, and then only when there is cause for doubt.
The streamer tells of each change unasked.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from webpanel.bridges.capabilities import Camera
from webpanel.bridges.errors import NeverRan
from webpanel.bridges.game_tab import GameTab, NotDrawn, TabState
from webpanel.bridges.model import Capture
from webpanel.connection.attention import Interest
from webpanel.connection.budget import Rank
from webpanel.connection.chore import Chore
from webpanel.connection.connection import Connection
from webpanel.connection.scheduler import Due
from webpanel.core.errors import Failure, Refused, Unsupported

FIRST_CHECK_DELAY, LONGEST_CHECK_DELAY = 2.0, 15.0
# A capture that finds nothing drawn keeps everyone else out of Unity for 5 s or more.
FIRST_CAPTURE_DELAY, LONGEST_CAPTURE_DELAY = 15.0, 60.0

PROBLEMS = {"hidden": "Unity's Game tab is hidden behind another tab", "closed": "Unity has no Game tab open"}
ADVICE = {"hidden": "Bring it to the front.", "closed": "Open one in Unity with Window > General > Game."}


@dataclass
class TabStatus:
    """It holds for one epoch."""

    epoch: int
    state: TabState | None = None  # None if Unity cannot be asked
    checked_at: float = -math.inf
    check_delay: float = 0.0
    undrawn: str | None = None  # why the last capture got no picture
    capture_at: float = -math.inf
    capture_delay: float = 0.0


class GameTabWatcher(Chore):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._status = TabStatus(-1)
        self._should_show = False
        self._told: TabState | None = None  # by the streamer, while it runs

    @property
    def notice(self) -> str | None:
        found = self._current
        if not self.connection.state.playing:
            return None
        if found.state in PROBLEMS:
            loss = "there is no picture" if self.stops_picture else "the game may miss input or stand still"
            return f"{PROBLEMS[found.state]}, so {loss}. {ADVICE[found.state]}"
        if found.undrawn:
            tab = "its Game tab is in front, and " if found.state is None else ""
            return f"{found.undrawn} Check that {tab}Unity is not minimised."
        return None

    @property
    def stops_picture(self) -> bool:
        return self.capture_at > -math.inf

    @property
    def can_show(self) -> bool:
        return self._current.state == "hidden"

    @property
    def capture_at(self) -> float:
        """When a capture that nobody asked for is next worth trying."""
        found = self._current
        with suppress(Unsupported):
            if found.state in PROBLEMS and self.connection.get(Camera).needs_game_tab:
                return math.inf
        return found.capture_at

    def capture(self, scale: float) -> Capture:
        """Never an old picture. The caller has the turn."""
        camera, found = self.connection.get(Camera), self._current
        if camera.needs_game_tab:
            self.check(max_age=0 if found.state in PROBLEMS else math.inf)
            if found.state in PROBLEMS:
                raise NotDrawn(self.notice or PROBLEMS[found.state])
        try:
            capture = camera.capture(scale)
        except NotDrawn as failure:
            found.capture_delay = min(LONGEST_CAPTURE_DELAY, max(FIRST_CAPTURE_DELAY, 2 * found.capture_delay))
            found.undrawn, found.capture_at = str(failure), self.connection.clock.now() + found.capture_delay
            with suppress(NeverRan):
                self.check(max_age=0)
            self.notice_changed.fire()
            raise NotDrawn(self.notice or str(failure)) from failure
        self.saw_picture()
        return capture

    def saw_picture(self) -> None:
        if (found := self._current).undrawn:
            self._resume(found)

    def follow(self, state: TabState | None) -> None:
        """What the streamer says, or None when it has stopped."""
        self._told = state
        if state:
            self._note(self._current, state)
        self.connection.replan()

    def check(self, max_age: float) -> None:
        """The caller has the turn."""
        found = self._current
        is_old = found.checked_at == -math.inf or self.connection.clock.now() - found.checked_at >= max_age
        if self._should_show or (is_old and not self._told):
            try:
                self._ask(show=self._should_show)
            except NeverRan:
                raise
            except Failure:
                # Without C#, a slow capture is the only sign.
                self._note(found, None)
            self._should_show = False

    def show(self) -> None:
        self.connection.ask("showing the Game tab", lambda: self._ask(show=True))
        if (state := self._current.state) in PROBLEMS:
            raise Refused(f"{PROBLEMS[state]}. {ADVICE[state]}", code="no-game-tab")

    @contextmanager
    def starting_play(self) -> Iterator[None]:
        """Unity's own Play button shows the Game tab, but uloop stops that while Unity is in the background."""
        # From the start, since a capture may be first to find the game playing.
        self._should_show = True
        try:
            yield
            if self._should_show and not self.connection.lacks(GameTab):
                with suppress(Failure):
                    self.connection.ask("showing the Game tab", lambda: self.check(math.inf))
        finally:
            self._should_show = False

    def plan(self) -> Due | None:
        found = self._current
        if not self.connection.state.playing or self._told:
            return None
        if found.state in PROBLEMS:
            return Due(Rank.PROMPT, found.checked_at + found.check_delay)
        is_first = found.checked_at == -math.inf and self.connection.interest == Interest.CLOSE
        return Due(Rank.SPARE, -math.inf) if is_first else None

    def work(self) -> None:
        self.check(max_age=0)

    @property
    def _current(self) -> TabStatus:
        if self._status.epoch != (epoch := self.connection.state.epoch):
            self._status = TabStatus(epoch, self._told)
        return self._status

    def _ask(self, *, show: bool) -> None:
        tab, found = self.connection.get(GameTab), self._current
        self._note(found, tab.show() if show else tab.state())

    def _note(self, found: TabStatus, state: TabState | None) -> None:
        before, found.state, found.checked_at = found.state, state, self.connection.clock.now()
        found.check_delay = min(LONGEST_CHECK_DELAY, 1.5 * found.check_delay) if state == before else FIRST_CHECK_DELAY
        if before in PROBLEMS and state == "shown":
            self._resume(found)
        elif state != before:
            self.notice_changed.fire()

    def _resume(self, found: TabStatus) -> None:
        found.undrawn, found.capture_at, found.capture_delay = None, -math.inf, 0.0
        # The wait for a picture that never came took none of the main thread's time.
        self.connection.forgive()
        self.notice_changed.fire()
