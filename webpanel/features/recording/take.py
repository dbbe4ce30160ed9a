"""Work that runs on its own thread until it is stopped: a video, an input recording or a replay."""

import logging
import threading
import time
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from webpanel.connection.connection import Connection
from webpanel.core.callers import OWNER, Caller
from webpanel.core.errors import Failure, Refused
from webpanel.core.signals import Changed

log = logging.getLogger(__name__)
STOP_SECONDS = 20.0


class TakeProgress(Struct, frozen=True):
    active: bool = False
    started: float = 0.0  # Unix time
    message: str = ""  # what it is doing, or how it ended
    failed: bool = False
    file: str | None = None
    fraction: float | None = None
    ours: bool = True


class Take:
    def __init__(self, connection: Connection, name: str) -> None:
        self.progress = TakeProgress()
        self.changed = Changed()
        self.caller = OWNER  # who started it
        self.began = 0.0  # by the monotonic clock
        self._connection, self._name = connection, name
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self._failure: Failure | None = None
        self._lock = threading.Lock()

    def start(self, message: str, work: Callable[[], str], caller: Caller, file: str | None = None) -> TakeProgress:
        """`work` returns a sentence on how it ended."""
        with self._lock:
            self.require_idle()
            self._stop.clear()
            self.caller, self.began = caller, time.monotonic()
            self._failure, self.progress = None, TakeProgress(True, time.time(), message, file=file)
            self._thread = threading.Thread(target=self._run, args=(work,), name=self._name, daemon=True)
            self._thread.start()
        self.changed.fire()
        return self.progress

    def require_idle(self) -> None:
        if self.progress.active:
            raise Refused(f"The {self._name} is already running. Stop it first.", code="already-running")

    def stop(self) -> TakeProgress:
        """Safe to repeat."""
        was_active = self.progress.active
        self.finish(time.monotonic() + STOP_SECONDS)
        if was_active and self._failure:
            raise self._failure
        return self.progress

    def interrupt(self) -> None:
        self._stop.set()

    def finish(self, deadline: float) -> None:
        self.interrupt()
        if self._thread:
            self._thread.join(max(0.0, deadline - time.monotonic()))

    def update(self, **changes: object) -> None:
        self.progress = replace(self.progress, **changes)
        self.changed.fire()

    def wait(self, seconds: float, limit: float | None = None) -> str | None:
        """Sleeps. Returns what ends the take, if anything does, as words that can follow a verb."""
        if self._stop.wait(max(0.0, seconds)):
            return ""
        if self.caller.share and self.caller.share.ending:
            return " when its link ended"
        if not self._connection.state.playing:
            return " when Play Mode ended"
        if limit and time.monotonic() - self.began >= limit:
            return " at its time limit"
        return None

    def _run(self, work: Callable[[], str]) -> None:
        try:
            with self._connection.followed():
                message = work()
        except Failure as failure:
            self._failure, message = failure, str(failure)
        except Exception:
            log.exception("The %s failed", self._name)
            message = f"The {self._name} failed. The panel's terminal shows why."
            self._failure = Failure(message)
        self.update(active=False, message=message, failed=self._failure is not None, fraction=None)
