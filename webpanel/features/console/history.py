"""The log as the panel keeps it. It outlives Unity's own Console, and is capped in lines and in bytes."""

import secrets
import sys
import threading
import time
from bisect import bisect_right
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from webpanel.bridges.streamer.log import StreamedLine
from webpanel.core.signals import Changed
from webpanel.features.console.richtext import plain

EntryLevel = Literal["log", "warning", "error", "panel"]

# Trimming takes a slice at once, and leaves at least 200,000 lines and their markers.
MAX_ENTRIES, TRIM_ENTRIES = 220_000, 10_000
MAX_BYTES = 80 << 20
ENTRY_BYTES = 150  # besides its text
MAX_TEXT = 16_000
MAX_SHARED_STACKS = 2000


class LogEntry(Struct, frozen=True, gc=False):
    seq: int
    time: float  # of a polled line's receipt, since the Console gives none
    level: EntryLevel
    message: str
    stack: str
    text: str  # the message without its rich text tags
    size: int
    at: float  # by time.monotonic(), for durations. It never goes back
    is_gap: bool = False  # a marker that says that lines may be missing
    frame: int | None = None  # the game's, if the line was streamed
    is_input: bool = False  # a marker for a click or a key


class LogHistory:
    def __init__(self) -> None:
        # Tells a page that reconnects whether its cursor belongs to this history.
        self.id = secrets.token_hex(4)
        self.changed = Changed()
        self.last_seq = 0
        self.cleared_at = 0  # the seq at which Unity's own Console now begins
        # Only appended to or replaced, so that readers need no lock.
        self._entries: list[LogEntry] = []
        self._seqs: dict[EntryLevel, list[int]] = {"log": [], "warning": [], "error": [], "panel": []}
        self._stacks: dict[str, str] = {}
        self._bytes = 0
        self._lock = threading.Lock()

    def mark(self, message: str) -> None:
        self.add([("panel", message, "")])

    def mark_input(self, message: str) -> None:
        with self._lock:
            self._append("panel", _bounded(message), "", time.time(), time.monotonic(), is_input=True)
        self.changed.fire()

    def mark_gap(self, message: str) -> None:
        self.add([("panel", message, "")], is_gap=True)

    def add(self, lines: Iterable[tuple[EntryLevel, str, str]], *, is_gap: bool = False) -> None:
        now, at = time.time(), time.monotonic()
        with self._lock:
            for level, message, stack in lines:
                self._append(level, _bounded(message), _bounded(stack), now, at, is_gap=is_gap)
        self.changed.fire()

    def add_streamed(self, line: StreamedLine) -> None:
        message, stack = _bounded(line.message, line.message_cut), _bounded(line.stack.rstrip(), line.stack_cut)
        logged = line.milliseconds / 1000
        at = time.monotonic() - max(0, time.time() - logged)
        with self._lock:
            at = max(at, self._entries[-1].at) if self._entries else at
            self._append(line.level, message, stack, logged, at, frame=line.frame)
        self.changed.fire()

    @property
    def first_seq(self) -> int:
        entries = self._entries
        return entries[0].seq if entries else 1

    @property
    def last_error(self) -> int:
        """Its seq, or 0."""
        return max(self._seqs["error"][-1:], default=0)

    def between(self, after: int, before: int) -> list[LogEntry]:
        entries = self._entries
        first = entries[0].seq if entries else 1
        return entries[max(0, after + 1 - first) : max(0, before - first)]

    def gaps(self, after: int, before: int) -> list[str]:
        """Each kind of gap between two seqs."""
        entries, seqs = self._entries, self._seqs["panel"]
        first = entries[0].seq if entries else 1
        low, high = max(after, first - 1), min(before - 1, first + len(entries) - 1)
        markers = (entries[seq - first] for seq in seqs[bisect_right(seqs, low) : bisect_right(seqs, high)])
        found = [f"Gap: {first - 1 - after:,} older lines are no longer kept."] if after < first - 1 else []
        return found + list(dict.fromkeys(entry.message for entry in markers if entry.is_gap))

    def counts(self, after: int) -> dict[EntryLevel, int]:
        return {level: len(seqs) - bisect_right(seqs, after) for level, seqs in self._seqs.items()}

    def _append(
        self,
        level: EntryLevel,
        message: str,
        trace: str,
        now: float,
        at: float,
        *,
        is_gap: bool = False,
        frame: int | None = None,
        is_input: bool = False,
    ) -> None:
        text = message if level == "panel" else plain(message)
        stack, size = self._shared(trace)
        size += ENTRY_BYTES + sys.getsizeof(message) * (1 if text is message else 2)
        seq = self.last_seq + 1
        self._entries.append(LogEntry(seq, now, level, message, stack, text, size, at, is_gap, frame, is_input))
        self._seqs[level].append(seq)
        self._bytes += size
        self.last_seq = seq
        if len(self._entries) > MAX_ENTRIES or self._bytes > MAX_BYTES:
            self._trim()

    def _shared(self, stack: str) -> tuple[str, int]:
        """A game logs from few places, so most stack traces are kept once."""
        if known := self._stacks.get(stack):
            return known, 0
        if len(self._stacks) >= MAX_SHARED_STACKS:
            self._stacks.clear()
        self._stacks[stack] = stack
        return stack, sys.getsizeof(stack) if stack else 0

    def _trim(self) -> None:
        dropped = min(TRIM_ENTRIES, len(self._entries) // 20 + 1)
        self._bytes -= sum(entry.size for entry in self._entries[:dropped])
        self._entries = self._entries[dropped:]
        self._seqs = {level: seqs[bisect_right(seqs, self.first_seq - 1) :] for level, seqs in self._seqs.items()}


def _bounded(text: str, cut: int = 0) -> str:
    """`cut` characters are missing already."""
    cut += max(0, len(text) - MAX_TEXT)
    return f"{text[:MAX_TEXT]}… [shortened by {cut:,} characters]" if cut else text
