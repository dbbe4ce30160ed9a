"""What was done to an Editor, by whom, and how it ended."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from copy import copy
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
RIVAL = "Another client"

Times = dict[stopwatch.Phase, float]


class ActivityEntry(Struct):
    who: str
    door: str  # page, api, cli or mcp; `bridge` for a client that talks to Unity itself
    action: str
    arguments: str = ""  # JSON, cut short with "…"
    id: int = 0
    revision: int = 0  # rises with each change to any entry
    time: float = 0.0
    outcome: str = "running"  # then `ok`, `seen`, or a failure's code
    message: str = ""
    ms: Times = {}
    repeats: int = 1

    @property
    def is_glimpse(self) -> bool:
        return self.outcome == "seen" and not self.ms


class Activity:
    def __init__(self, connection: Connection) -> None:
        self.changed = Changed()
        self._entries: deque[tuple[ActivityEntry, object]] = deque(maxlen=KEPT)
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
            return [copy(entry) for entry, _ in self._entries]

    def record(self, entry: ActivityEntry, gist: object, work: Callable[[], Any]) -> Any:
        """Does the work, and follows it to its end if it goes on elsewhere. A run of one `gist` is one entry."""
        watch = stopwatch.Stopwatch()

        def end(error: BaseException | None) -> None:
            watch.switch("panel")
            outcome = "ok" if error is None else error.code if isinstance(error, Failure) else "internal"
            ms = {phase: round(seconds * 1000, 1) for phase, seconds in watch.seconds.items()}
            self._end(entry, outcome, str(error) if isinstance(error, Failure) else "", ms)

        self._begin(entry, gist)
        before = stopwatch.running.set(watch)
        try:
            result = work()
        except Exception as error:
            end(error)
            raise
        finally:
            stopwatch.running.reset(before)
        pending = result.outcome if isinstance(result, Job) else result
        if isinstance(pending, Future):
            pending.add_done_callback(lambda done: end(done.exception()))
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
        entry.arguments = shortened(entry.arguments, MAX_CHARACTERS)
        with self._lock:
            entry.id = entry.revision = next(self._numbers)
            entry.time = time.time()
            whole_gist = (entry.who, entry.door, entry.action, hash(gist))
            # A glimpse of another client's call gives way to the next sight of it.
            if self._entries and self._entries[-1][1] == whole_gist and self._entries[-1][0].is_glimpse:
                self._entries.pop()
            self._entries.append((entry, whole_gist))
        self.changed.fire()
        return entry

    def _end(self, entry: ActivityEntry, outcome: str, message: str = "", ms: Times | None = None) -> None:
        with self._lock:
            entry.outcome, entry.message, entry.ms = outcome, shortened(message, MAX_CHARACTERS), ms or {}
            entry.revision = next(self._numbers)
            if len(self._entries) > 1:
                (previous, previous_gist), (last, gist) = self._entries[-2], self._entries[-1]
                if last is entry and (previous_gist, previous.outcome) == (gist, outcome):
                    entry.repeats += previous.repeats
                    del self._entries[-2]
        self.changed.fire()
