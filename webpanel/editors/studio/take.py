"""Work that runs on its own thread until it is stopped: a video, an input recording or a replay."""

import logging
import threading
import time
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from webpanel.bridges.errors import Failure, Refused
from webpanel.editors.attention import Interest
from webpanel.editors.link import Link
from webpanel.editors.sharing.links import OWNER, Caller

log = logging.getLogger(__name__)
STOP_SECONDS = 20.0


class Progress(Struct, frozen=True):
    active: bool = False
    started: float = 0.0  # Unix time
    message: str = ""  # what it is doing, or how it ended
    failed: bool = False
    file: str | None = None
    fraction: float | None = None
    ours: bool = True


class Take:
    def __init__(self, link: Link, name: str) -> None:
        self.progress = Progress()
        self.caller = OWNER  # who started it
        self.began = 0.0  # by the monotonic clock
        self._link, self._name = link, name
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self._failure: Failure | None = None
        self._lock = threading.Lock()

    def start(self, message: str, work: Callable[[], str], caller: Caller, file: str | None = None) -> Progress:
        """`work` returns a sentence on how it ended."""
        with self._lock:
            self.require_idle()
            self._stop.clear()
            self.caller, self.began = caller, time.monotonic()
            self._failure, self.progress = None, Progress(True, time.time(), message, file=file)
            self._thread = threading.Thread(target=self._run, args=(work,), name=self._name, daemon=True)
            self._thread.start()
        self._link.monitor.changed.fire()
        return self.progress

    def require_idle(self) -> None:
        if self.progress.active:
            raise Refused(f"The {self._name} is already running. Stop it first.", code="already-running")

    def stop(self) -> Progress:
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
        self._link.monitor.changed.fire()

    def wait(self, seconds: float, limit: float | None = None) -> str | None:
        """Sleeps. Returns what ends the take, if anything does, as words that can follow a verb."""
        if self._stop.wait(max(0.0, seconds)):
            return ""
        if self.caller.share and self.caller.share.ending:
            return " when its link ended"
        if not self._link.monitor.snapshot.playing:
            return " when Play Mode ended"
        if limit and time.monotonic() - self.began >= limit:
            return " at its time limit"
        return None

    def _run(self, work: Callable[[], str]) -> None:
        # Status keeps coming while it runs, with or without a page.
        self._link.attention.set(self, Interest.GLANCE)
        try:
            message = work()
        except Failure as failure:
            self._failure, message = failure, str(failure)
        except Exception:
            log.exception("The %s failed", self._name)
            message = f"The {self._name} failed. The panel's terminal shows why."
            self._failure = Failure(message)
        self._link.attention.set(self, Interest.NONE)
        self.update(active=False, message=message, failed=self._failure is not None, fraction=None)
