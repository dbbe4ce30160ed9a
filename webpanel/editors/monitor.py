"""The second lane: polls an Editor's status without waiting for its main thread, and derives its state."""

import math
import threading
import time
from collections.abc import Callable
from pathlib import Path

import psutil
from msgspec.structs import replace

from webpanel.bridges import errors
from webpanel.bridges.model import Status
from webpanel.bridges.pids import is_alive, process_of
from webpanel.editors.attention import Attention, Interest, Signal
from webpanel.editors.budget import Rank
from webpanel.editors.probe import Probe
from webpanel.editors.scheduler import BACKGROUND, Scheduler, surviving
from webpanel.editors.state import Snapshot
from webpanel.editors.switchboard import Switchboard

INTERVALS = {Interest.NONE: math.inf, Interest.GLANCE: 1.0, Interest.CLOSE: 0.25}
TICKING_SECONDS, BLOCKED_SECONDS = 1.0, 5.0
LONG_ACTION_SECONDS = 0.3
PROBE_PATIENCE = 0.8
LONGEST_RELOAD = 180.0
LOOK_FOR_DIALOG = "Unity is not answering. Look for a dialog in its window."


class Monitor:
    def __init__(self, project: Path, bridges: Switchboard, scheduler: Scheduler, attention: Attention) -> None:
        self.snapshot = Snapshot("not-responding", "Connecting to Unity.", since=time.time())
        self.changed = Signal()
        self.on_transition: list[Callable[[Snapshot, Snapshot], None]] = []
        self.process: psutil.Process | None = None
        self.has_answered = False
        self.turned_away_at = -math.inf  # Until our next call, whatever is running is then another client's.
        self._project, self._bridges, self._scheduler, self._attention = project, bridges, scheduler, attention
        self._polled = threading.Condition()
        self._polled_at = self._wanted_after = -math.inf
        self._probe = Probe(scheduler)
        # The same two, for bridges that need the main thread to say whether the game plays.
        self._flags_at = self._flags_wanted_after = -math.inf
        self._stalled_since: float | None = None
        self._gone_since: float | None = None
        self._closed = False
        attention.changed.connect(self._wake)

    def start(self) -> None:
        threading.Thread(target=self._run, name="status", daemon=True).start()

    def close(self) -> None:
        self._closed = True
        self._wake()

    @property
    def has_polled(self) -> bool:
        return self._polled_at > -math.inf

    def belongs_to(self, pid: int) -> None:
        if self.process is None or self.process.pid != pid:
            self.process = process_of(pid)

    def refresh(self, max_age: float = 0.0, *, exact: bool = True) -> float:
        """Asks for a poll without waiting for it. Unless `exact`, it costs the main thread nothing extra."""
        with self._polled:
            # An exact answer never contradicts a reply that came before it, such as "Paused at…".
            moment = max(time.monotonic() - max_age, self._scheduler.acted_at if exact else -math.inf)
            if self._polled_at < moment or (exact and self._flags_at < moment):
                self._wanted_after = max(self._wanted_after, moment)
                self._flags_wanted_after = max(self._flags_wanted_after, moment if exact else -math.inf)
                self._polled.notify_all()
            return moment

    def fresh(self, max_age: float = 0.0, patience: float = 1.0, *, exact: bool = True) -> Snapshot:
        """The newest snapshot. An Editor that does not answer within `patience` is not calm."""
        moment = self.refresh(max_age, exact=exact)
        with self._polled:
            answered = self._polled.wait_for(lambda: (self._flags_at if exact else self._polled_at) >= moment, patience)
        return self.snapshot if answered else replace(self.snapshot, ticking=False)

    def _wake(self) -> None:
        with self._polled:
            self._polled.notify_all()

    def _run(self) -> None:
        while True:
            with self._polled:
                while not self._closed and (wait := self._next_poll() - time.monotonic()) > 0:
                    self._polled.wait(None if wait == math.inf else wait)
            if self._closed:
                return
            started, exact = time.monotonic(), self._flags_at < self._flags_wanted_after
            has_flags = True
            with surviving("Reading an Editor's status"):
                found, has_flags = self._poll(started, exact)
                self._publish(replace(self._with_job(found), bridge=self._bridges.active.id))
            with self._polled:
                self._polled_at = started
                self._flags_at = started if has_flags else self._flags_at
                self._polled.notify_all()

    def _next_poll(self) -> float:
        if self._polled_at < self._wanted_after or self._flags_at < self._flags_wanted_after:
            return -math.inf
        interval = INTERVALS[self._attention.interest]
        # An idle Editor shows a long gap between ticks once; the poll itself wakes it.
        doubtful = self.snapshot.state == "ready" and not self.snapshot.ticking
        return math.inf if interval == math.inf else self._polled_at + (0.1 if doubtful else interval)

    def _poll(self, started: float, exact: bool) -> tuple[Snapshot, bool]:
        """The state, and whether it is as new as it can be made."""
        try:
            status = self._bridges.status()
        except errors.Failure as failure:
            self._probe.forget()
            return self._failed(failure), True
        # The Editor frees its slot around the time that it replies, so leave a margin.
        foreign = self._scheduler.idle_since(started - 0.05) or self.turned_away_at > self._scheduler.last_start
        if not status.partial:
            return self._derive(status, foreign=foreign), True
        return self._completed(status, foreign, exact), exact

    def _completed(self, status: Status, foreign: bool, exact: bool) -> Snapshot:
        """A partial status, with what the main thread last said."""
        bridge, probe = self._bridges.active, self._probe
        if probe.answer and probe.answer.bridge is not bridge:
            probe.forget()
        # Even Hands off asks until it has one answer, or the Editor would seem to be away for good.
        may_ask = self._scheduler.budget.pace != "hands-off" or not (
            probe.answer and isinstance(probe.answer.outcome, Status)
        )
        started = time.monotonic()
        is_due = started >= probe.due_at and may_ask and self._attention.interest
        if (exact or is_due) and not (status.dialog or status.stalled_seconds or (foreign and status.tool)):
            rank = Rank.ACTION if exact else Rank.PROMPT
            probe.ask(bridge, rank, PROBE_PATIENCE if exact or not probe.answer else 0.02)
        turn, outcome = self._scheduler.current, probe.answer.outcome if probe.answer else Status(starting=True)
        if isinstance(outcome, errors.Busy) and outcome.status:
            return self._derive(outcome.status, foreign=True)
        if isinstance(outcome, errors.NoAnswer | errors.Stalled) and not status.dialog:
            return self._as_last_seen(Snapshot("blocked", LOOK_FOR_DIALOG))
        if isinstance(outcome, errors.Failure):
            if not (status.dialog or status.tool):
                return self._failed(outcome)
            outcome = Status(starting=True)
        # A background call that has not come back is the sign of a stall.
        waited = time.monotonic() - turn.started if turn and turn.label == BACKGROUND else 0.0
        stalled = max(status.stalled_seconds, waited)
        tool = status.tool if foreign or not turn else turn.label
        whole = replace(outcome, tool=tool, stalled_seconds=stalled, dialog=status.dialog, pid=status.pid)
        found = self._derive(whole, foreign=foreign)
        if probe.answer and not may_ask:
            found = replace(found, as_of=probe.answer.unix_time)
        is_stale = exact and (probe.answer is None or probe.answer.answered_at < started)
        return replace(found, ticking=False) if is_stale else found

    def _with_job(self, found: Snapshot) -> Snapshot:
        """Names the job that is in the way. An import or a long test holds the main thread just as a dialog does."""
        job = self._scheduler.occupant
        if job and found.state in ("compiling", "reloading"):
            return replace(found, detail=f"Running {job}. {found.detail}")
        if job and not found.dialog and (found.state == "blocked" or (found.state == "ready" and not found.ticking)):
            return replace(found, state="busy", detail=f"Running {job}. If it never ends, look for a dialog in Unity.")
        return found

    def _failed(self, failure: errors.Failure) -> Snapshot:
        if isinstance(failure, errors.NoAnswer):
            return self._as_last_seen(Snapshot("not-responding", LOOK_FOR_DIALOG))
        if isinstance(failure, errors.NeverRan | errors.OutcomeUnknown):
            return self._absent()
        return self._as_last_seen(Snapshot("not-responding", str(failure)))

    def _derive(self, status: Status, *, foreign: bool) -> Snapshot:
        now, turn = time.monotonic(), self._scheduler.current
        self.has_answered, self._gone_since = True, None
        if status.pid:
            self.belongs_to(status.pid)
        self._stalled_since = (self._stalled_since or now) if status.stalled_seconds >= BLOCKED_SECONDS else None
        rival = status.tool if foreign and not (status.compiling or status.importing) else None
        if rival:
            self._scheduler.budget.saw_company(now)

        if status.dialog:
            found = Snapshot("blocked", f"Unity is waiting on a dialog: {status.dialog.title}", dialog=status.dialog)
        elif self._stalled_since and now - self._stalled_since >= 1:
            found = Snapshot(
                "blocked", f"Unity is stuck during {rival}. Look for a dialog." if rival else LOOK_FOR_DIALOG
            )
        elif status.compiling or status.importing:
            found = Snapshot("compiling", "Unity is compiling scripts." if status.compiling else "Unity is importing.")
        elif rival:
            found = Snapshot("busy", f"Another client is running {rival}.")
        elif status.starting:
            found = Snapshot("reloading", "Unity is starting up.")
        elif status.tool and turn and turn.is_asked_for and now - turn.started > LONG_ACTION_SECONDS:
            found = Snapshot("busy", f"Running {turn.label}.")
        elif status.tool and not turn and (job := self._scheduler.occupant):
            found = Snapshot("busy", f"Running {job}.")
        else:
            found = Snapshot("ready")
        if status.starting:
            return self._as_last_seen(found)
        # Unity's pause flag can be set outside Play Mode too.
        paused = status.paused and status.playing
        ticking = status.stalled_seconds < TICKING_SECONDS
        return replace(found, playing=status.playing, paused=paused, ticking=ticking, rival=rival)

    def _absent(self) -> Snapshot:
        self._gone_since = self._gone_since or time.monotonic()
        overdue = time.monotonic() - self._gone_since > LONGEST_RELOAD
        if self.process:
            running = is_alive(self.process)
        else:
            running = self.has_answered and not overdue and (self._project / "Temp" / "UnityLockfile").exists()
        if not running:
            return Snapshot("not-running", "Open this project in Unity. The panel connects by itself.")
        if not self._bridges.present:
            best, *others = self._bridges.all
            alternatives = f"{' and '.join(other.label for other in others)} work too."
            return Snapshot("no-bridge", f"This project has no bridge package. {best.install_hint} {alternatives}")
        if overdue:
            return Snapshot("not-responding", "Unity is open, but its bridge is not listening. Is it in Safe Mode?")
        return self._as_last_seen(Snapshot("reloading", "The panel reconnects by itself."))

    def _as_last_seen(self, found: Snapshot) -> Snapshot:
        return replace(found, playing=self.snapshot.playing, paused=self.snapshot.paused)

    def _publish(self, found: Snapshot) -> None:
        before = self.snapshot
        returned = found.answering and not before.answering
        after = replace(
            found,
            since=before.since if found.state == before.state else time.time(),
            epoch=before.epoch
            + (returned or found.playing != before.playing or (found.answering and found.bridge != before.bridge)),
        )
        if after != before:
            if returned:
                self._scheduler.budget.forgive()
            # First, so that markers are in the log by the time anyone sees the new state.
            for listener in self.on_transition:
                listener(before, after)
            self.snapshot = after
            self._scheduler.wake()
            self.changed.fire()
