"""The log while the streamer pushes it. The poller hands over to it, and takes over again."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from webpanel.bridges.capabilities import Logs
from webpanel.bridges.console_window import ConsoleWindow
from webpanel.bridges.errors import NeverRan
from webpanel.bridges.streamer.log import LOG, ConsoleSize, DroppedLines, LogEvent, LogPart, StreamedLine
from webpanel.bridges.streamer.session import StreamSession
from webpanel.connection.connection import Ask, Connection
from webpanel.core.signals import Changed
from webpanel.features.console.log import ConsoleLog


class StreamedLog:
    sources, replaces = (LOG,), (Logs,)
    wants_ticks = False  # a line goes out without one

    def __init__(self, connection: Connection, log: ConsoleLog) -> None:
        self.wants_changed = Changed()
        self._connection, self._log, self._history, self._poller = connection, log, log.history, log.poller
        self._part: LogPart | None = None
        self._window: ConsoleWindow | None = None
        self._lock = threading.Lock()
        self._wants_size = False
        self._held: list[LogEvent] | None = None
        self._lines_since_size = 0

    # For the stream

    def attach(self, session: StreamSession) -> None:
        self._part = LogPart(session)
        self._part.listen(self._receive)

    def started(self, part: str) -> None:
        self._poller.take_stream(self)
        self._log.set_source(self)

    def stopped(self, part: str) -> None:
        self._poller.take_stream(None)
        self._log.set_source(self._poller)

    # For the log

    @property
    def read_at(self) -> float | None:
        return time.time() if self._poller.overlap.is_anchored else self._poller.read_at

    @property
    def stale_since(self) -> float | None:
        return None if self._poller.overlap.is_anchored else self._poller.stale_since

    @property
    def lasting_gaps(self) -> list[str]:
        """The stream hears past Collapse and the Console's filters."""
        return [] if self._poller.overlap.is_anchored else self._poller.lasting_gaps

    def hurry(self) -> None:
        """Lines come by themselves."""

    def catch_up(self, ask: Ask, deadline: float | None, *, on_request: bool) -> None:
        has_ended = False
        if self._part and self._poller.overlap.is_anchored:
            try:
                # Input that was sent just now acts in the game's next frame.
                self._part.flush(frames=1)
            except NeverRan:
                if not (has_ended := self._log.source is not self or self._part.session.closed.is_set()):
                    raise
        if has_ended or self._poller.needs_read:
            self._poller.catch_up(ask, deadline, on_request=on_request)

    # For the poller

    @contextmanager
    def held(self) -> Iterator[ConsoleSize]:
        """The Console's size now. Later lines wait meanwhile, so that a read up to there comes before them."""
        assert self._part
        self._window, self._wants_size = self._connection.get(ConsoleWindow), True
        try:
            self._part.flush()
            size = self._held and self._held[0]
            assert isinstance(size, ConsoleSize)
            yield size
        finally:
            with self._lock:
                held, self._held, self._wants_size = self._held or [], None, False
                for event in held[1:]:
                    self._take(event)

    def _receive(self, event: LogEvent) -> None:
        with self._lock:
            if self._held is not None:
                self._held.append(event)
                return
            self._take(event)
            if self._wants_size and isinstance(event, ConsoleSize):
                self._held = [event]

    def _take(self, event: LogEvent) -> None:
        overlap = self._poller.overlap
        match event:
            case StreamedLine():
                overlap.add(event)
                if not (self._window and self._window.is_noise(event.level, event.message)):
                    self._lines_since_size += 1
                    self._history.add_streamed(event)
            case DroppedLines():
                overlap.add_dropped(event.count)
                self._history.mark_gap(f"Gap: {event.count:,} lines came too fast to stream.")
            case ConsoleSize():
                if overlap.measure(event):
                    self._history.cleared_at = self._history.last_seq - min(event.all, self._lines_since_size)
                    self._history.mark("Unity's Console was cleared")
                self._lines_since_size = 0
                if overlap.needs_read:
                    self._connection.replan()
