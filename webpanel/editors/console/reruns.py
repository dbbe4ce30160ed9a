"""Tells when Unity has cleared its Console, where the lines cannot: a second run often logs just what the first did."""

import math
import time

from webpanel.bridges.console_window import ConsoleState, ConsoleWindow
from webpanel.bridges.errors import Failure, NeverRan, Overloaded
from webpanel.editors.limits import Rate
from webpanel.editors.link import Link
from webpanel.editors.state import Snapshot

# Each look runs C#, which touches Undo on uloop and pushes out a stored result on unity-cli.
LOOK_SECONDS, REST_SECONDS = 5.0, 60.0
CLEARED_ON_PLAY = "Unity cleared its Console on Play. Lines logged just before may be missing."
RESTARTED = "Unity was restarted, which cleared its Console. Lines logged just before may be missing."
IN_DOUBT = "Unity may have cleared its Console, so it is read again. Lines may repeat, or be missing from before."


class RerunDetector:
    def __init__(self, link: Link) -> None:
        self.state: ConsoleState | None = None  # None while Unity will not say
        self._link = link
        self._last: ConsoleState | None = None
        self._looked_at = self._reloaded_at = self._rests_until = -math.inf
        self._on_request = Rate(1 / LOOK_SECONDS, 10, "looks at the Console's settings")
        # How often the status has shown each, in all and by the last look.
        self._plays = self._reloads = 0
        self._known = (0, 0)
        link.monitor.on_transition.append(self._follow)

    def is_due(self, unread_seconds: float, *, on_request: bool) -> bool:
        if self._known != (self._plays, self._reloads):
            return True
        now = time.monotonic()
        if now < self._rests_until:
            return False
        if now - self._looked_at >= LOOK_SECONDS:
            is_live = self._link.monitor.snapshot.playing or (self.state is not None and self.state.collapses)
            if is_live or unread_seconds >= LOOK_SECONDS:
                return True
        return on_request and self._may_ask()

    def look(self) -> str | None:
        """Why the Console must be read from its start, if it must."""
        counts, before = (self._plays, self._reloads), self._last
        self.state = after = self._ask()
        saw_play, reloads = counts[0] > self._known[0], counts[1] - self._known[1]
        self._known, self._looked_at = counts, time.monotonic()
        playing = self._link.monitor.snapshot.playing
        if before is None or after is None:
            # Stop and Play between two polls shows only as a reload.
            may_have_played = saw_play or (reloads > 0 and playing)
            self._last = after or (None if may_have_played else before)
            return IN_DOUBT if may_have_played and (after is None or after.clears_on_play) else None
        self._last = after
        if after.session != before.session:
            return RESTARTED
        if after.clears_on_play and (after.run != before.run or (saw_play and not playing and after.domain != before.domain)):
            return CLEARED_ON_PLAY
        if after.domain == before.domain:
            return None
        # Between a reload and the next look, a compile or a whole run can come and go unnoticed.
        is_prompt = reloads == 1 and self._looked_at - self._reloaded_at < LOOK_SECONDS
        may_have_compiled = not (is_prompt and after.run != before.run)
        may_have_played = not (is_prompt or playing)
        is_unsure = (after.clears_on_recompile and may_have_compiled) or (after.clears_on_play and may_have_played)
        return IN_DOUBT if is_unsure else None

    def _ask(self) -> ConsoleState | None:
        try:
            found = self._link.bridge.get(ConsoleWindow).state()
        except NeverRan:
            raise
        except Failure:
            # The log itself can still be read.
            self._rests_until = time.monotonic() + (LOOK_SECONDS if self.state else REST_SECONDS)
            return None
        self._rests_until = -math.inf
        return found

    def _may_ask(self) -> bool:
        try:
            self._on_request.spend()
        except Overloaded:
            return False
        return True

    def _follow(self, before: Snapshot, after: Snapshot) -> None:
        if before.epoch:
            self._plays += after.playing and not before.playing
            if before.state == "reloading" and after.state != "reloading":
                self._reloads, self._reloaded_at = self._reloads + 1, time.monotonic()
