"""Play, pause, resume, step and stop: sent at most once, and confirmed from status."""

import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress

from webpanel.bridges.capabilities import PlayControl
from webpanel.bridges.errors import BadReply, Busy, NeedsConsent, NeverRan, OutcomeUnknown, before_sending
from webpanel.bridges.model import PlayCommand
from webpanel.connection.connection import PATIENCE, Connection
from webpanel.connection.state import Snapshot, obstacle
from webpanel.core.errors import Failure, Forbidden, Refused
from webpanel.features.jobs.waiting import Timing, wait_for_state
from webpanel.features.picture.game_tab import GameTabWatcher

# An Editor that is calm for this long and has not changed is not going to.
UNCHANGED_SECONDS = 10.0

ADVICE = {"ready": "Look at its Console.", "reloading": "If it stays so, switch to Unity and restart its bridge."}

GOALS: dict[PlayCommand, Callable[[Snapshot], bool]] = {
    # A paused game counts as playing: Play must not release an agent's pause point.
    "play": lambda now: now.playing,
    "pause": lambda now: now.paused,
    "resume": lambda now: now.playing and not now.paused,
    "step": lambda now: now.paused,
    "stop": lambda now: not now.playing,
}


class PlayMode:
    def __init__(
        self, connection: Connection, before_play: Callable[[], None], tab: GameTabWatcher | None = None
    ) -> None:
        self._connection, self._clock, self._before_play, self._tab = connection, connection.clock, before_play, tab
        self._lock = threading.Lock()
        self._under_way: PlayCommand = "play"
        self._paused_here = False
        connection.changing.connect(self._follow)

    def _follow(self, before: Snapshot, after: Snapshot) -> None:
        self._paused_here &= after.paused

    def command(
        self, command: PlayCommand, timing: Timing, *, may_save: bool = False, may_end_any_pause: bool = True
    ) -> bool:
        """False if the Editor was already in that state, so that nothing was sent.

        Without `may_end_any_pause`, a game that was paused from anywhere but here is left as it is.
        """
        if not self._lock.acquire(timeout=PATIENCE):
            raise Busy(f"{self._under_way.title()} is still under way. Try again when it has finished.")
        try:
            self._under_way = command
            return self._command(command, timing, may_save, may_end_any_pause)
        finally:
            self._lock.release()

    def _command(self, command: PlayCommand, timing: Timing, may_save: bool, may_end_any_pause: bool) -> bool:
        connection, deadline = self._connection, self._clock.now() + timing.timeout
        before = wait_for_state(connection, lambda now: now.state not in ("reloading", "compiling"), timing)
        if not before.answering:
            raise obstacle(before)
        if before.calm and not self._is_needed(command, before, may_end_any_pause):
            return False
        if command == "play":
            with suppress(Failure):
                self._before_play()

        def send() -> bool:
            # An agent may have acted while this waited for its turn.
            if not self._is_needed(command, self._now(), may_end_any_pause):
                return False
            try:
                connection.get(PlayControl).send(command)
            except NeedsConsent as refusal:
                if not may_save:
                    raise
                refusal.proceed()
            return True

        with self._tab.starting_play() if self._tab and command == "play" else nullcontext():
            try:
                if not connection.ask(command.title(), send, outwait_own_until=deadline):
                    connection.fresh()
                    return False
            except (OutcomeUnknown, BadReply):
                # Status cannot tell whether a step was taken.
                if command == "step":
                    raise
            self.confirm(command, timing._replace(timeout=deadline - self._clock.now()))
        self._paused_here |= command in ("pause", "step") and not before.paused
        return True

    def _is_needed(self, command: PlayCommand, now: Snapshot, may_end_any_pause: bool) -> bool:
        if command != "step" and GOALS[command](now):
            return False
        if command not in ("play", "stop") and not now.playing:
            raise Refused(f"There is nothing to {command}: the game is stopped. Press Play.", code="not-playing")
        # No bridge says why a game is paused, so any pause that was not made here may be a pause point.
        if now.paused and not (self._paused_here or may_end_any_pause):
            raise Forbidden("The game was paused in Unity, perhaps at a pause point. Only the owner can go on.")
        return True

    def _now(self) -> Snapshot:
        """Asked of the bridge directly. The caller has the turn."""
        bridge = self._connection.bridge
        with before_sending("Unity did not say whether it is playing. Try again."):
            status = bridge.status()
            status = bridge.get(PlayControl).report() if status.partial else status
        return Snapshot("ready", playing=status.playing, paused=status.playing and status.paused)

    def confirm(self, command: PlayCommand, timing: Timing) -> None:
        unsettled_at = self._clock.now()

        def reached(now: Snapshot) -> bool:
            return now.answering and GOALS[command](now)

        def hopeless(now: Snapshot) -> bool:
            nonlocal unsettled_at
            unsettled_at = unsettled_at if now.state == "ready" else self._clock.now()
            return now.state == "not-running" or (now.calm and self._clock.now() - unsettled_at > UNCHANGED_SECONDS)

        after = wait_for_state(self._connection, lambda now: reached(now) or hopeless(now), timing)
        if not reached(after):
            # Some bridges say only later that they would not.
            if command == "play" and after.calm:
                # Play itself was sent, whatever becomes of this question.
                with suppress(NeverRan):
                    report = self._connection.ask("asking why", self._connection.get(PlayControl).report)
                    if report.warning and not report.playing:
                        raise Refused(report.warning)
            raise OutcomeUnknown(
                f"{command.title()} was sent once, but is not confirmed. Unity's state: {after.headline}. "
                f"{ADVICE.get(after.state, after.detail)}",
                code="not-confirmed",
            )
