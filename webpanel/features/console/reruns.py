"""Tells when Unity has cleared its Console, where the lines cannot: a second run often logs just what the first did."""

import math

from webpanel.bridges.console_window import ConsoleState, ConsoleWindow
from webpanel.bridges.errors import Busy, NeverRan, NoAnswer, OutcomeUnknown, Rejected
from webpanel.connection.connection import Connection
from webpanel.connection.state import Snapshot
from webpanel.core.errors import Failure, Overloaded, Unsupported
from webpanel.core.rate import Rate

# Each check runs C#, which touches Undo on uloop and pushes out a stored result on unity-cli.
CHECK_SECONDS, RETRY_SECONDS = 5.0, 60.0
MAX_REFUSALS = 3  # refusals in a row: uloop also refuses around a reload, and during another client's snippet
CLEARED_ON_PLAY = "Unity cleared its Console on Play. Lines logged just before may be missing."
CLEARED_ON_RECOMPILE = "Unity cleared its Console to compile. Lines logged just before may be missing."
RESTARTED = "Unity was restarted, which cleared its Console. Lines logged just before may be missing."
IN_DOUBT = "Unity may have cleared its Console, so it is read again. Lines may repeat, or be missing from before."


class RerunDetector:
    def __init__(self, connection: Connection) -> None:
        self.state: ConsoleState | None = None  # None while Unity will not say
        self._connection, self._clock = connection, connection.clock
        self._last: ConsoleState | None = None
        self._checked_at = self._reloaded_at = self._retry_at = -math.inf
        self._refusals = 0
        self._on_request = Rate(1 / CHECK_SECONDS, 10, "looks at the Console's settings")
        # How often the status has shown each, in all and by the last check.
        self._plays = self._reloads = self._compiles = 0
        self._known = self._counts
        connection.changing.connect(self._follow)

    @property
    def _counts(self) -> tuple[int, int, int]:
        return self._plays, self._reloads, self._compiles

    def is_due(self, unread_seconds: float, *, on_request: bool) -> bool:
        if self._known != self._counts:
            return True
        now = self._clock.now()
        if now < self._retry_at:
            return False
        if now - self._checked_at >= CHECK_SECONDS:
            is_live = self._connection.state.playing or (self.state is not None and self.state.collapses)
            if is_live or unread_seconds >= CHECK_SECONDS:
                return True
        return on_request and self._may_ask()

    def check(self) -> str | None:
        """Why the Console must be read from its start, if it must."""
        counts, before = self._counts, self._last
        self.state = after = self._ask()
        saw_play, reloads = counts[0] > self._known[0], counts[1] - self._known[1]
        self._known, self._checked_at = counts, self._clock.now()
        playing = self._connection.state.playing
        if before is None or after is None:
            # Stop and Play between two polls shows only as a reload.
            may_have_played = saw_play or (reloads > 0 and playing)
            self._last = after or (None if may_have_played else before)
            return IN_DOUBT if may_have_played and (after is None or after.clears_on_play) else None
        self._last = after
        if after.session != before.session:
            return RESTARTED
        if after.clears_on_play and (
            after.run != before.run or (saw_play and not playing and after.domain != before.domain)
        ):
            return CLEARED_ON_PLAY
        if after.clears_on_recompile and after.compilation != before.compilation:
            return CLEARED_ON_RECOMPILE
        if after.domain == before.domain:
            return None
        # Between a reload and the next check, a compile or a whole run can come and go unnoticed.
        is_prompt = reloads == 1 and self._checked_at - self._reloaded_at < CHECK_SECONDS
        would_clear = after.clears_on_recompile or (after.clears_on_play and not playing)
        return IN_DOUBT if would_clear and not is_prompt else None

    def _ask(self) -> ConsoleState | None:
        """Raises for trouble that passes. The log is then read a moment later, rather than read twice."""
        try:
            found = self._connection.get(ConsoleWindow).state()
        except Failure as failure:
            self._refusals += isinstance(failure, NoAnswer) or not isinstance(failure, NeverRan | OutcomeUnknown)
            if isinstance(failure, NeverRan) or not self._refusals:
                raise
            if self.state and self._refusals < MAX_REFUSALS and not isinstance(failure, Unsupported | Rejected):
                raise Busy("Unity could not say just now whether its Console was cleared. Try again.") from failure
            self._retry_at = self._clock.now() + (CHECK_SECONDS if self.state else RETRY_SECONDS)
            return None
        self._refusals, self._retry_at = 0, -math.inf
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
            self._compiles += before.state == "compiling" and after.state != "compiling"
            if before.state == "reloading" and after.state != "reloading":
                self._reloads, self._reloaded_at = self._reloads + 1, self._clock.now()
