"""All that a feature may ask of one Editor: its state, a capability, and a turn on its main thread."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Protocol, TypeVar

import psutil

from webpanel.bridges.capabilities import Bridge, Capability, Provider
from webpanel.bridges.errors import Busy, NeverRan
from webpanel.connection.attention import Attention, Interest
from webpanel.connection.bridge_selector import BridgeSelector
from webpanel.connection.budget import Budget, Pace, Rank
from webpanel.connection.monitor import Monitor
from webpanel.connection.probe import Probe
from webpanel.connection.scheduler import Background, Scheduler
from webpanel.connection.state import Snapshot, obstacle
from webpanel.core.clock import CLOCK, Clock
from webpanel.core.errors import Failure, Unsupported
from webpanel.core.signals import Changed, Signal
from webpanel.core.stopwatch import spending

PATIENCE, RELOAD_PATIENCE = 3.0, 30.0
RETRY_SECONDS = 0.05

T = TypeVar("T")

# Set for commands and agents. They meet a reload after every edit, and have no page to see it on.
waits_out_reloads = ContextVar("waits_out_reloads", default=False)


class Ask(Protocol):
    """`Connection.ask`, or a stricter way to it."""

    def __call__(self, label: str, call: Callable[[], T], *, rank: Rank = ..., deadline: float | None = ...) -> T: ...


class Connection:
    def __init__(self, project: Path, bridges: BridgeSelector, attention: Attention, clock: Clock = CLOCK) -> None:
        self.project, self.clock = project, clock
        self._bridges, self._attention = bridges, attention
        self._providers: tuple[Provider, ...] = ()
        self._budget = Budget(needs_silence=lambda: self.bridge.turns_clients_away)
        self._scheduler = scheduler = Scheduler(self._budget, clock)
        self._monitor = monitor = Monitor(
            project,
            bridges,
            attention,
            Probe(scheduler, clock),
            lambda: scheduler.workload,
            lambda: self.pace == "hands-off",
            clock,
        )
        self.changing = monitor.changing  # with the old and the new state, before anyone can see the new one
        self.changed = Changed()  # the state, or the pace
        self.turned_away: Signal[str] = Signal()  # with the other client's tool
        monitor.changing.connect(self._forgive_on_return)
        monitor.polled.connect(self._notice_company)
        monitor.changed.connect(self.changed.fire)
        self.changed.connect(self.replan)
        attention.changed.connect(self.replan)

    def start(self, chores: list[Background]) -> None:
        self._monitor.start()
        self._scheduler.start(chores)

    def stop_chores(self) -> None:
        self._scheduler.close()

    def close(self, deadline: float) -> None:
        """Gives a call that is under way until the deadline."""
        self._scheduler.close()
        self._monitor.close()
        self._scheduler.wait_until_idle(deadline)
        for bridge in self._bridges.all:
            bridge.close()

    # Capabilities

    @property
    def bridge(self) -> Bridge:
        return self._bridges.active

    def get(self, capability: type[Capability]) -> Capability:
        """From the newest provider that has it, or else from the bridge. Raises `Unsupported`, with the reason."""
        for provider in self._providers:
            with suppress(Unsupported):
                return provider.get(capability)
        return self.bridge.get(capability)

    def lacks(self, capability: type) -> str | None:
        """Why a control is disabled, if it is."""
        try:
            self.get(capability)
        except Unsupported as reason:
            return str(reason)
        return None

    def add_provider(self, provider: Provider) -> None:
        self._providers = (provider, *self._providers)

    # State

    @property
    def state(self) -> Snapshot:
        return self._monitor.state

    @property
    def has_polled(self) -> bool:
        return self._monitor.has_polled

    @property
    def process(self) -> psutil.Process | None:
        return self._monitor.process

    def belongs_to(self, pid: int) -> None:
        self._monitor.belongs_to(pid)

    def refresh(self, max_age: float = 0.0, *, exact: bool = True) -> None:
        """Asks for a poll without waiting for it. Unless `exact`, it costs the main thread nothing extra."""
        self._monitor.refresh(max_age, exact=exact)

    def fresh(self, max_age: float = 0.0, patience: float = 1.0, *, exact: bool = True) -> Snapshot:
        """The newest state. An Editor that does not answer within `patience` is not calm."""
        return self._monitor.fresh(max_age, patience, exact=exact)

    def recent(self, max_age: float) -> Snapshot:
        """Good news keeps for `max_age`. Bad news is checked again."""
        if not self.state.calm:
            return self.fresh(RETRY_SECONDS)
        # Unless the panel keeps its hands off, whether the game plays is already being followed.
        return self.fresh(max_age, exact=self.pace == "hands-off")

    # Unity's time

    @property
    def interest(self) -> Interest:
        return self._attention.interest

    @property
    def pace(self) -> Pace:
        return self._budget.pace

    @pace.setter
    def pace(self, pace: Pace) -> None:
        self._budget.pace = pace
        self.changed.fire()

    @property
    def queue_depth(self) -> int:
        return self._scheduler.workload.waiting

    @property
    def job(self) -> str | None:
        """The work of `working_on`."""
        return self._scheduler.workload.job

    def replan(self) -> None:
        """A chore's plan has changed."""
        self._scheduler.wake()

    def opens_at(self, rank: Rank) -> float:
        return self._budget.opens_at(rank)

    def saw_driving(self) -> None:
        self._budget.saw_driving(self.clock.now())

    def forgive(self) -> None:
        """The last calls only waited, and took none of the main thread's time."""
        self._budget.forgive()
        self.replan()

    @contextmanager
    def followed(self) -> Iterator[None]:
        """Status keeps coming meanwhile, with or without a page."""
        self._attention.set(holder := object(), Interest.GLANCE)
        try:
            yield
        finally:
            self._attention.set(holder, Interest.NONE)

    @contextmanager
    def working_on(self, job: str) -> Iterator[None]:
        """Around work that goes on in Unity between the panel's calls, so that it is not taken for a stall."""
        self._scheduler.set_job(job)
        try:
            yield
        finally:
            self._scheduler.set_job(None)
            self.refresh()

    @spending("waiting")
    def ask(
        self,
        label: str,
        call: Callable[[], T],
        *,
        rank: Rank = Rank.ACTION,
        deadline: float | None = None,
        outwait_own_until: float = -math.inf,
    ) -> T:
        """Makes one call. It is sent again only when it provably never ran, and never after `deadline`.

        A slow call of the panel's own, such as a capture, can be waited out. Jobs and other clients may never end.
        """
        clock = self.clock
        longest = clock.now() + (RELOAD_PATIENCE if waits_out_reloads.get() and not deadline else 0)
        deadline = deadline or clock.now() + PATIENCE
        while True:
            # Input that sat behind a dialog would fire long after it was meant, so it needs a newer status.
            now, work = self.recent(0.3 if rank == Rank.INPUT else 1.5), self._scheduler.workload
            if now.state in ("blocked", "not-responding", "no-bridge", "not-running"):
                raise obstacle(now)
            if now.state in ("compiling", "reloading"):
                deadline = max(deadline, min(longest, clock.now() + PATIENCE))
            elif work.turn and not (work.job or now.rival):
                deadline = max(deadline, min(outwait_own_until, clock.now() + 2 * PATIENCE))
            try:
                if not now.calm:
                    raise obstacle(now)
                with self._scheduler.turn(rank, label, min(deadline, clock.now() + PATIENCE)), spending("editor"):
                    return call()
            except Failure as failure:
                self.learn_from(failure)
                if not isinstance(failure, NeverRan) or clock.now() + RETRY_SECONDS >= deadline:
                    raise
            clock.sleep(RETRY_SECONDS)

    def learn_from(self, failure: Failure) -> None:
        status = failure.status if isinstance(failure, Busy) else None
        if status and not (status.compiling or status.importing):
            self._scheduler.note_turned_away()
            if status.tool and status.tool != self.state.rival:
                self.turned_away.fire(status.tool)
        if not isinstance(failure, Unsupported):
            self.refresh(RETRY_SECONDS, exact=False)

    def _forgive_on_return(self, before: Snapshot, after: Snapshot) -> None:
        if after.answering and not before.answering:
            self._budget.forgive()

    def _notice_company(self) -> None:
        if self.state.rival:
            self._budget.saw_company(self.clock.now())
