"""Unity's Console: entries with neither ids nor times, which anyone may clear."""

import re
import threading
from collections import deque
from collections.abc import Callable
from typing import Literal, NamedTuple

from .settings import Settings

Level = Literal["Log", "Warning", "Error"]
# These reach the Console without the log callback.
COMPILER_MESSAGE = re.compile(r"\(\d+,\d+\): (?:error|warning) CS\d+")


class Entry(NamedTuple):
    level: Level
    message: str
    stack: str


class Console:
    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._written: deque[str | None] = deque(maxlen=50_000)
        self.lock = threading.RLock()
        self.listeners: list[Callable[[Entry], object]] = []  # the log callback

    def __len__(self) -> int:
        return len(self._entries)

    def log(self, message: str, level: Level = "Log", stack: str = "") -> None:
        with self.lock:
            self._entries.append(Entry(level, message, stack))
            self._written.append(message)
            if not COMPILER_MESSAGE.search(message, 0, 1000):
                for listener in self.listeners:
                    listener(self._entries[-1])

    def entries(self) -> list[Entry]:
        """A copy, oldest first."""
        with self.lock:
            return self._entries.copy()

    def rows(self, settings: Settings, *, filtered: bool = True) -> list[Entry]:
        """What the window lists, which is all that a bridge can read."""
        rows = list(dict.fromkeys(self.entries())) if settings.console_collapse else self.entries()
        hidden, search = settings.console_hides, settings.console_search.lower()
        if filtered and (hidden or search):
            return [row for row in rows if row.level not in hidden and search in row.message.lower()]
        return rows

    def size(self, settings: Settings) -> tuple[int, int]:
        """Its rows, with and without the filters."""
        with self.lock:
            if not (settings.console_collapse or settings.console_hides or settings.console_search):
                return len(self), len(self)
            return len(self.rows(settings)), len(self.rows(settings, filtered=False))

    def clear(self) -> list[Entry]:
        with self.lock:
            removed, self._entries = self._entries, []
            self._written.append(None)
        return removed

    def take_written(self) -> list[str | None]:
        """For tests: the messages since the last call, cleared or not, with None for each clear."""
        with self.lock:
            return [self._written.popleft() for _ in range(len(self._written))]

    def remove(self, containing: str) -> None:
        with self.lock:
            self._entries = [entry for entry in self._entries if containing not in entry.message]
