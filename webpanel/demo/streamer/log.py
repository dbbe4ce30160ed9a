"""The log part: each line as it is logged, and the Console's size among them."""

import time
from collections import deque
from dataclasses import dataclass, field

from ..console import Entry
from .core import Part

LONGEST_TEXT, LINES_PER_SECOND, LINES_AT_ONCE = 16_000, 5000, 20_000
LONGEST_FRAME_SECONDS = 0.25


@dataclass
class Allowance:
    lines: float = LINES_AT_ONCE
    at: float = field(default_factory=time.monotonic)
    is_spent: bool = False

    def spend(self, characters: int) -> bool:
        now, cost = time.monotonic(), 1 + characters // 1000
        self.lines, self.at = min(LINES_AT_ONCE, self.lines + (now - self.at) * LINES_PER_SECOND), now
        fits = self.lines >= (LINES_PER_SECOND if self.is_spent else cost)
        self.lines, self.is_spent = self.lines - cost * fits, not fits
        return fits


class LogSender:
    def __init__(self, part: Part) -> None:
        self._part, self._editor, self._console = part, part.editor, part.editor.console
        self._allowances = Allowance(), Allowance()
        self._heard = self._dropped = 0
        self._dropping_since = 0.0
        self._reported = 0, 0, 0
        self._flushes: deque[tuple[str, int, float]] = deque()
        self._is_listening = False

    def flush(self, fields: list[str], waited: float) -> None:
        frame = self._editor.game.frame + int(fields[2])
        self._flushes.append((fields[1], frame, time.monotonic() + LONGEST_FRAME_SECONDS))

    def tick(self) -> None:
        with self._console.lock:
            while self._flushes:
                id, frame, until = self._flushes[0]
                awaits_frame = self._editor.game.frame < frame and not self._editor.paused and time.monotonic() < until
                if awaits_frame or not self._report_size(always=True):
                    break
                if not self._is_listening:
                    self._console.listeners.append(self._send_line)
                self._is_listening = True
                if not self._part.send("answer", id):
                    break
                self._flushes.popleft()
            if self._is_listening and (not self._dropped or time.monotonic() - self._dropping_since >= 1):
                self._report_size(always=False)

    def stop(self) -> None:
        with self._console.lock:
            if self._is_listening:
                self._console.listeners.remove(self._send_line)
                self._report_size(always=False)

    def _send_line(self, entry: Entry) -> None:
        message, stack = entry.message[:LONGEST_TEXT], entry.stack[:LONGEST_TEXT]
        moment = int(time.time() * 1000), self._editor.game.frame, 1
        texts = message, len(entry.message) - len(message), stack, len(entry.stack) - len(stack)
        self._heard += 1
        fits = self._allowances[entry.level == "Error"].spend(len(message) + len(stack))
        if not (fits and self._report_dropped() and self._part.send("log", entry.level.lower(), *moment, *texts)):
            self._dropping_since = self._dropping_since if self._dropped else time.monotonic()
            self._dropped += 1

    def _report_dropped(self) -> bool:
        if self._dropped and self._part.send("log-dropped", self._dropped):
            self._dropped = 0
        return not self._dropped

    def _report_size(self, *, always: bool) -> bool:
        size = self._console.size(self._editor.settings)
        if not always and self._reported == (*size, self._heard):
            return True
        if not (self._report_dropped() and self._part.send("log-size", *size)):
            return False
        self._reported = *size, self._heard
        return True


def start(part: Part) -> None:
    sender = LogSender(part)
    part.on_stop(sender.stop)
    part.on("log-flush", sender.flush)
    part.every_tick(sender.tick)
