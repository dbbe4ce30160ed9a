"""Long work, on a thread of its own, so that it outlives the request or page that asked for it."""

import contextvars
import logging
import math
import secrets
import threading
import time
from collections.abc import Callable
from concurrent import futures
from typing import Any, Literal, Protocol, TypeVar, runtime_checkable

import msgspec
from msgspec import Struct

from webpanel.bridges.errors import Busy
from webpanel.connection.attention import Attention, Interest
from webpanel.core.clock import CLOCK, Clock
from webpanel.core.errors import Cancelled, Failure, Overloaded, Refused, unexpected
from webpanel.core.signals import Changed
from webpanel.core.stopwatch import spending

log = logging.getLogger(__name__)
MAX_RUNNING = 32
KEPT_OF_EACH_KIND = 20
KEPT_BYTES = 8_000_000

T = TypeVar("T")


@runtime_checkable
class Summarised(Protocol):
    """A result that can say in a sentence how it went."""

    summary: str


def _failed(result: object) -> str:
    return "failed"


class JobError(Struct, frozen=True):
    code: str
    message: str
    details: Any = None


class JobProgress(Struct):
    id: str
    kind: str  # the action that started it
    title: str
    started: float
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    step: str = ""
    can_cancel: bool = False
    ended: float | None = None
    problem: str | None = None
    ok: bool | None = None  # the verdict, once it has ended: a job whose tests failed is done, but not ok
    fault: str | None = None  # why it is not ok: `failed`, or a code that says more
    summary: str = ""  # of its result


class Job:
    def __init__(self, kind: str, title: str, changed: Changed, clock: Clock, request: object = None) -> None:
        self.progress = JobProgress(f"{kind}-{secrets.token_hex(4)}", kind, title, time.time())
        self.request = request
        self.outcome: futures.Future[Any] = futures.Future()
        self.result: Any = None
        self.error: JobError | None = None
        self.size = 0
        self.digest = 0  # tells different results apart
        self.began_at, self.ended_at = clock.now(), math.inf
        self.is_stopping = False
        self._changed, self._clock = changed, clock
        self._cancel: Callable[[], object] | None = None
        self._is_cancelled = False
        self._woken = threading.Condition()
        # A step and a cancel never overlap, so a cancel that succeeds has stopped the step that was really running.
        self._lock = threading.Lock()

    @property
    def is_running(self) -> bool:
        return self.progress.state == "running"

    def step(self, words: str, cancel: Callable[[], object] | None = None) -> None:
        """Says what is happening now. `cancel` stops it in Unity, and is called on another thread."""
        with self._lock:
            self.rest(0)
            self._cancel, before = cancel, (self.progress.step, self.progress.can_cancel)
            self.progress.step, self.progress.can_cancel = words, bool(cancel)
        if before != (words, bool(cancel)):
            self._changed.fire()

    def end_step(self) -> None:
        """The step has ended in Unity, where a cancel would now hit whatever runs next."""
        with self._lock:
            self._cancel, self.progress.can_cancel = None, False

    def rest(self, seconds: float) -> None:
        """Waits on the Editor, unless it is stopping. Like `step`, it ends a job that has been cancelled."""
        with spending("editor"), self._woken:
            until = self._clock.now() + seconds
            self._clock.wait_for(self._woken, lambda: self.is_stopping or self._is_cancelled, until)
        if self._is_cancelled:
            raise Cancelled(f"{self.progress.title} was cancelled.")

    def stop(self) -> None:
        """Asks work that has no end of its own, such as a video, to finish with what it has."""
        with self._woken:
            self.is_stopping = True
            self._woken.notify()

    def cancel(self) -> None:
        with self._lock:
            if not self.is_running:
                raise Refused(f"{self.progress.title} has already ended.")
            if not self._cancel:
                raise Refused(f"{self.progress.title} cannot be stopped during this step. Let it finish.")
            self._cancel()
            with self._woken:
                self._is_cancelled = True
                self._woken.notify()

    def wait(self, seconds: float | None) -> bool:
        return bool(futures.wait([self.outcome], seconds).done)

    def start(
        self,
        work: Callable[["Job"], T],
        is_ok: Callable[[T], bool] = lambda result: True,
        fault: Callable[[T], str] = _failed,
    ) -> None:
        threading.Thread(target=self._run, args=(work, is_ok, fault), name="job", daemon=True).start()
        self._changed.fire()

    def _run(self, work: Callable[["Job"], T], is_ok: Callable[[T], bool], fault: Callable[[T], str]) -> None:
        try:
            self.result = work(self)
            self._measure(self.result)
            self.progress.ok = is_ok(self.result)
            self.progress.fault = None if self.progress.ok else fault(self.result)
            self.progress.summary = self.result.summary if isinstance(self.result, Summarised) else ""
        except Failure as failure:
            self.end_step()  # Also waits for a cancel that is under way, and may be the cause.
            self._fail(Cancelled(f"{self.progress.title} was cancelled.") if self._is_cancelled else failure)
        except Exception as error:
            log.exception("A job failed")
            self._fail(unexpected(error))
        else:
            self._end("done")
            self.outcome.set_result(self.result)
        self._changed.fire()

    def _measure(self, kept: object) -> None:
        encoded = msgspec.json.encode(kept)
        self.size, self.digest = len(encoded), hash(encoded)

    def _fail(self, failure: Failure) -> None:
        self.error = JobError(failure.code, str(failure), failure.details)
        self._measure(self.error)
        self.progress.problem, self.progress.ok, self.progress.fault = str(failure), False, failure.code
        self._end("cancelled" if isinstance(failure, Cancelled) else "failed")
        self.outcome.set_exception(failure)

    def _end(self, state: Literal["done", "failed", "cancelled"]) -> None:
        self.end_step()
        self.ended_at = self._clock.now()
        self.progress.ended, self.progress.state = self.progress.started + self.ended_at - self.began_at, state


class Jobs:
    def __init__(self, attention: Attention, clock: Clock = CLOCK) -> None:
        self.changed = Changed()
        self.all: list[Job] = []  # newest first
        self._attention, self._clock = attention, clock
        self._lock = threading.Lock()

    def start(
        self,
        kind: str,
        title: str,
        work: Callable[[Job], T],
        *,
        request: object = None,
        is_ok: Callable[[T], bool] = lambda result: True,
        fault: Callable[[T], str] = _failed,
    ) -> Job:
        """Jobs with a `request` run one at a time, and asking for the same again gives the one that is running."""
        with self._lock:
            running = [job for job in self.all if job.is_running]
            if request is not None and (other := next((job for job in running if job.request is not None), None)):
                if (other.progress.kind, other.request) == (kind, request):
                    return other
                raise Busy(f"{other.progress.title} is still running. Try again when it has finished.")
            if len(running) >= MAX_RUNNING:
                raise Overloaded(f"{MAX_RUNNING} jobs are running already. Wait for one to finish.")
            job = Job(kind, title, self.changed, self._clock, request)
            self.all = [job, *self.all]
        # Status is followed while it runs, even if nobody is looking.
        self._attention.set(job, Interest.GLANCE)
        job.outcome.add_done_callback(lambda outcome: self._on_end(job))
        context = contextvars.copy_context()
        job.start(lambda job: context.run(work, job), is_ok, fault)
        return job

    def get(self, id: str) -> Job | None:
        return next((job for job in self.all if job.progress.id == id), None)

    def _on_end(self, job: Job) -> None:
        self._attention.set(job, Interest.NONE)
        with self._lock:
            self.all = _pruned(self.all)


def _pruned(jobs: list[Job]) -> list[Job]:
    """The last of each kind to end always stays, whatever its size."""
    kept: set[Job] = set()
    counts: dict[str, int] = {}
    size = 0
    for job in sorted(jobs, key=lambda job: job.ended_at, reverse=True):
        counts[job.progress.kind] = count = counts.get(job.progress.kind, 0) + 1
        size += job.size
        if job.is_running or count == 1 or (count <= KEPT_OF_EACH_KIND and size <= KEPT_BYTES):
            kept.add(job)
    return [job for job in jobs if job in kept]
