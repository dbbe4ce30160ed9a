"""What was done to an Editor, by whom, and how it ended."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from copy import copy
from dataclasses import dataclass
from itertools import count
from typing import Any

from msgspec import Struct

from webpanel.connection.connection import Connection
from webpanel.connection.state import Snapshot
from webpanel.core import stopwatch
from webpanel.core.errors import Failure
from webpanel.core.signals import Changed
from webpanel.core.texts import shortened
from webpanel.features.jobs.jobs import Job

KEPT = 500
MAX_CHARACTERS = 2000
MAX_NAME = 200
RIVAL = "Another client"

Times = dict[stopwatch.Phase, float]


class ActivityEntry(Struct):
    who: str
    door: str  # page, api, cli or mcp; `bridge` for a client that talks to Unity itself
    action: str
    arguments: str = ""  # JSON, cut short with "…"
    tool: str = ""  # the one that a `call` names
    job: str | None = None  # whose result says more
    id: int = 0
    revision: int = 0  # rises with each change to any entry
    time: float = 0.0
    outcome: str = "running"  # then `ok`, `seen`, a job's fault or a failure's code
    message: str = ""
    ms: Times = {}
    repeats: int = 1

    @property
    def is_glimpse(self) -> bool:
        return self.outcome == "seen" and not self.ms


@dataclass
class _Row:
    entry: ActivityEntry
    gist: object  # of what was asked
    ending: object = None


class Activity:
    def __init__(self, connection: Connection) -> None:
        self.changed = Changed()
        self._rows: deque[_Row] = deque(maxlen=KEPT)
        self._numbers = count(1)
        self._rival: tuple[ActivityEntry, float] | None = None
        self._clock = connection.clock
        self._lock = threading.Lock()
        connection.changing.connect(self._on_transition)
        connection.turned_away.connect(
            lambda tool: self._end(self._begin(ActivityEntry(RIVAL, "bridge", tool), tool), "seen")
        )

    @property
    def entries(self) -> list[ActivityEntry]:
        """Oldest first."""
        with self._lock:
            return [copy(row.entry) for row in self._rows]

    def record(self, entry: ActivityEntry, gist: object, work: Callable[[], Any]) -> Any:
        """Does the work, and follows it to its end. A run of one `gist` that ends alike is one entry."""
        watch = stopwatch.Stopwatch()

        def end(error: BaseException | None, job: Job | None = None) -> None:
            watch.switch("panel")
            ms = {phase: round(seconds * 1000, 1) for phase, seconds in watch.seconds.items()}
            if job:
                now = job.progress
                self._end(entry, now.fault or "ok", now.problem or now.summary, ms, job)
            elif isinstance(error, Failure):
                self._end(entry, error.code, str(error), ms)
            else:
                self._end(entry, "ok" if error is None else "internal", ms=ms)

        self._begin(entry, gist)
        before = stopwatch.running.set(watch)
        try:
            result = work()
        except Exception as error:
            end(error)
            raise
        finally:
            stopwatch.running.reset(before)
        if isinstance(result, Job):
            result.outcome.add_done_callback(lambda done: end(done.exception(), result))
        elif isinstance(result, Future):
            result.add_done_callback(lambda done: end(done.exception()))
        else:
            end(None)
        return result

    def _on_transition(self, before: Snapshot, after: Snapshot) -> None:
        if after.rival == before.rival:
            return
        if self._rival:
            entry, since = self._rival
            self._end(entry, "seen", ms={"editor": round((self._clock.now() - since) * 1000)})
        tool = after.rival
        self._rival = (self._begin(ActivityEntry(RIVAL, "bridge", tool), tool), self._clock.now()) if tool else None

    def _begin(self, entry: ActivityEntry, gist: object) -> ActivityEntry:
        entry.arguments, entry.tool = shortened(entry.arguments, MAX_CHARACTERS), shortened(entry.tool, MAX_NAME)
        with self._lock:
            entry.id = entry.revision = next(self._numbers)
            entry.time = time.time()
            whole_gist = (entry.who, entry.door, entry.action, hash(gist))
            # A glimpse of another client's call gives way to the next sight of it.
            if self._rows and self._rows[-1].gist == whole_gist and self._rows[-1].entry.is_glimpse:
                self._rows.pop()
            self._rows.append(_Row(entry, whole_gist))
        self.changed.fire()
        return entry

    def _end(
        self, entry: ActivityEntry, outcome: str, message: str = "", ms: Times | None = None, job: Job | None = None
    ) -> None:
        with self._lock:
            entry.outcome, entry.message, entry.ms = outcome, shortened(message, MAX_CHARACTERS), ms or {}
            entry.job, entry.revision = job.progress.id if job else None, next(self._numbers)
            if row := next((row for row in reversed(self._rows) if row.entry is entry), None):
                row.ending = (outcome, entry.message, job and job.digest)
            if len(self._rows) > 1 and row is self._rows[-1]:
                previous, last = self._rows[-2], self._rows[-1]
                if (previous.gist, previous.ending) == (last.gist, last.ending):
                    entry.repeats += previous.entry.repeats
                    del self._rows[-2]
        self.changed.fire()
