"""What the video, the input recorder and the replay share: one job at a time, which runs until it is stopped."""

import threading
from collections.abc import Callable

from msgspec import Struct

from webpanel.connection.connection import Connection
from webpanel.core.callers import OWNER, Caller
from webpanel.core.errors import Refused
from webpanel.core.signals import Changed
from webpanel.features.jobs.jobs import Job

STOP_SECONDS = 20.0


class RecorderStatus(Struct, frozen=True):
    active: bool = False
    started: float = 0.0  # Unix time
    message: str = ""  # what it is doing, or how it ended
    failed: bool = False
    file: str | None = None
    fraction: float | None = None
    ours: bool = True


class JobSlot:
    def __init__(self, connection: Connection, name: str) -> None:
        self.changed = Changed()
        self.caller = OWNER  # who started it
        self._connection, self._clock, self._name = connection, connection.clock, name
        self._job: Job | None = None
        self._file: str | None = None
        self._fraction: float | None = None
        self._lock = threading.RLock()

    @property
    def status(self) -> RecorderStatus:
        with self._lock:
            if not (job := self._job):
                return RecorderStatus()
            now = job.progress
            if job.is_running:
                return RecorderStatus(True, now.started, now.title, False, self._file, self._fraction)
            return RecorderStatus(False, now.started, now.problem or job.result, not now.ok, self._file)

    @property
    def began(self) -> float:
        """By the connection's clock."""
        return self._job.began_at if self._job else 0.0

    def require_idle(self) -> None:
        if self.status.active:
            raise Refused(f"The {self._name} is already running. Stop it first.", code="already-running")

    def stop(self) -> RecorderStatus:
        """Safe to repeat. Only a stop that finds it running raises what went wrong."""
        if (job := self._job) and job.is_running:
            job.stop()
            if job.wait(STOP_SECONDS):
                job.outcome.result()
        return self.status

    def finish(self, seconds: float = 0.0) -> None:
        """Stops it, and waits no longer than that."""
        if job := self._job:
            job.stop()
            job.wait(seconds)

    def _start(self, title: str, work: Callable[[], str], caller: Caller, file: str | None = None) -> Job:
        """`work` returns a sentence on how it ended."""
        with self._lock:
            self.require_idle()
            self.caller, self._file, self._fraction = caller, file, None
            self._job = job = Job(self._name, title, self.changed, self._clock)

        def followed(job: Job) -> str:
            with self._connection.followed():
                return work()

        job.start(followed)
        return job

    def _show(self, file: str | None, fraction: float | None = None) -> None:
        if (file, fraction) != (self._file, self._fraction):
            self._file, self._fraction = file, fraction
            self.changed.fire()

    def _rest(self, seconds: float, time_limit: float | None = None) -> str | None:
        """Returns what ends the job, if anything does, as words that can follow a verb."""
        assert self._job
        self._job.rest(seconds)
        if self._job.is_stopping:
            return ""
        if self.caller.ending:
            return " when its link ended"
        if not self._connection.state.playing:
            return " when Play Mode ended"
        if time_limit and self._clock.now() - self.began >= time_limit:
            return " at its time limit"
        return None
