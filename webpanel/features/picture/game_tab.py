"""Follows whether Unity's Game tab is in front, and shows it for a game that the panel starts.

Finding out runs C#, so it is done once for each run of the game, and then only when there is cause for doubt.
"""

import math
import time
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

FIRST_LOOK_REST, LONGEST_LOOK_REST = 2.0, 15.0
# A capture that finds nothing drawn keeps everyone else out of Unity for 5 s or more.
FIRST_CAPTURE_REST, LONGEST_CAPTURE_REST = 15.0, 60.0

FAULTS = {"hidden": "Unity's Game tab is hidden behind another tab", "closed": "Unity has no Game tab open"}
CURES = {"hidden": "Bring it to the front.", "closed": "Open one in Unity with Window > General > Game."}


@dataclass
class TabFindings:
    """They hold for one epoch."""

    epoch: int
    state: TabState | None = None  # None if Unity cannot be asked
    looked_at: float = -math.inf
    look_rest: float = 0.0
    undrawn: str | None = None  # why the last capture got no picture
    capture_at: float = -math.inf
    capture_rest: float = 0.0


class GameTabWatcher(Chore):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._findings = TabFindings(-1)
        self._should_show = False

    @property
    def notice(self) -> str | None:
        found = self._found
        if not self.connection.state.playing:
            return None
        if found.state in FAULTS:
            loss = "there is no picture" if self.stops_picture else "the game may miss input or stand still"
            return f"{FAULTS[found.state]}, so {loss}. {CURES[found.state]}"
        if found.undrawn:
            tab = "its Game tab is in front, and " if found.state is None else ""
            return f"{found.undrawn} Check that {tab}Unity is not minimised."
        return None

    @property
    def stops_picture(self) -> bool:
        return self.capture_at > -math.inf

    @property
    def can_show(self) -> bool:
        return self._found.state == "hidden"

    @property
    def capture_at(self) -> float:
        """When a capture that nobody asked for is next worth trying."""
        found = self._found
        with suppress(Unsupported):
            if found.state in FAULTS and self.connection.get(Camera).needs_game_tab:
                return math.inf
        return found.capture_at

    def capture(self, scale: float) -> Capture:
        """Never an old picture. The caller has the turn."""
        camera, found = self.connection.get(Camera), self._found
        if camera.needs_game_tab:
            self.check(max_age=0 if found.state in FAULTS else math.inf)
            if found.state in FAULTS:
                raise NotDrawn(self.notice or FAULTS[found.state])
        try:
            capture = camera.capture(scale)
        except NotDrawn as failure:
            found.capture_rest = min(LONGEST_CAPTURE_REST, max(FIRST_CAPTURE_REST, 2 * found.capture_rest))
            found.undrawn, found.capture_at = str(failure), time.monotonic() + found.capture_rest
            with suppress(NeverRan):
                self.check(max_age=0)
            self.notice_changed.fire()
            raise NotDrawn(self.notice or str(failure)) from failure
        if found.undrawn:
            self._resume(found)
        return capture

    def check(self, max_age: float) -> None:
        """The caller has the turn."""
        found = self._found
        if self._should_show or found.looked_at == -math.inf or time.monotonic() - found.looked_at >= max_age:
            try:
                self._look(show=self._should_show)
            except NeverRan:
                raise
            except Failure:
                # Without C#, a slow capture is the only sign.
                self._note(found, None)
            self._should_show = False

    def show(self) -> None:
        self.connection.ask("showing the Game tab", lambda: self._look(show=True))
        if (state := self._found.state) in FAULTS:
            raise Refused(f"{FAULTS[state]}. {CURES[state]}", code="no-game-tab")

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
        found = self._found
        if not self.connection.state.playing:
            return None
        if found.state in FAULTS:
            return Due(Rank.PROMPT, found.looked_at + found.look_rest)
        is_first = found.looked_at == -math.inf and self.connection.interest == Interest.CLOSE
        return Due(Rank.SPARE, -math.inf) if is_first else None

    def work(self) -> None:
        self.check(max_age=0)

    @property
    def _found(self) -> TabFindings:
        if self._findings.epoch != (epoch := self.connection.state.epoch):
            self._findings = TabFindings(epoch)
        return self._findings

    def _look(self, *, show: bool) -> None:
        tab, found = self.connection.get(GameTab), self._found
        self._note(found, tab.show() if show else tab.state())

    def _note(self, found: TabFindings, state: TabState | None) -> None:
        before, found.state, found.looked_at = found.state, state, time.monotonic()
        found.look_rest = min(LONGEST_LOOK_REST, 1.5 * found.look_rest) if state == before else FIRST_LOOK_REST
        if before in FAULTS and state == "shown":
            self._resume(found)
        elif state != before:
            self.notice_changed.fire()

    def _resume(self, found: TabFindings) -> None:
        found.undrawn, found.capture_at, found.capture_rest = None, -math.inf, 0.0
        # The wait for a picture that never came took none of the main thread's time.
        self.connection.forgive()
        self.notice_changed.fire()
