"""One run of the streamer: which parts are running in it, and telling their users."""

import threading
from collections.abc import Sequence

from webpanel.bridges.streamer.session import StreamSession
from webpanel.core.signals import Signal
from webpanel.core.threads import surviving
from webpanel.features.stream.user import StreamUser

# What is dropped with this reason has not failed.
SWITCHED_OFF = "switched off"


class Run:
    def __init__(self, session: StreamSession, users: Sequence[StreamUser]) -> None:
        self.session = session
        self.parts: tuple[str, ...] = ()
        self.failed: Signal[str, str] = Signal()
        self.is_stopping = False
        self.ended = threading.Event()  # and every user has been told
        self._users = {source.name: user for user in users for source in user.sources}
        self._failed: set[str] = set()
        self._is_awake = False
        self._telling = threading.Lock()
        for user in users:
            user.attach(session)
        session.failed.connect(self._on_failure)
        session.ended.connect(self._on_end)

    def add(self, part: str) -> None:
        """Its snippet has run. News of its failure can have come first."""
        with self._telling:
            if part not in self._failed and not self.session.closed.is_set():
                self._users[part].started(part)
                self.parts += (part,)

    def drop(self, part: str) -> None:
        self.session.give_up(part, SWITCHED_OFF)

    def keep_awake(self, wanted: bool) -> None:
        if wanted != self._is_awake:
            self._is_awake = wanted
            self.session.keep_awake(wanted)

    def stop(self, seconds: float) -> None:
        """A streamer whose main thread is stuck cannot say bye. Hanging up stops it as soon as that moves."""
        self.is_stopping = True
        self.session.stop()
        if not self.ended.wait(seconds):
            self.session.hang_up()
            self.ended.wait(seconds)

    def _on_failure(self, part: str, reason: str) -> None:
        with self._telling:
            if reason != SWITCHED_OFF and part in self._users:
                self._failed.add(part)
                self.failed.fire(part, reason)
            self._remove(part)

    def _on_end(self, fault: str | None) -> None:
        with self._telling:
            for part in reversed(self.parts):
                self._remove(part)
        self.ended.set()

    def _remove(self, part: str) -> None:
        if part in self.parts:
            self.parts = tuple(other for other in self.parts if other != part)
            with surviving("Going back to the bridge"):
                self._users[part].stopped(part)
