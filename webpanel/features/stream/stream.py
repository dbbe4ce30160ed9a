"""Runs the streamer while the owner allows it, for a playing game that someone looks at or drives."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from webpanel.bridges.scripting import CodeRunner
from webpanel.bridges.streamer.session import StreamSession
from webpanel.bridges.streamer.source import CORE, PartSource
from webpanel.connection.connection import Connection
from webpanel.core.signals import Changed, Signal
from webpanel.core.threads import start_thread, surviving
from webpanel.features.stream.setbacks import Setbacks
from webpanel.features.stream.starter import StreamStarter
from webpanel.features.stream.status import StreamState, StreamStatus
from webpanel.features.stream.user import StreamUser

# Nothing tells the panel when a tool is switched off in Unity.
CHECK_SECONDS = 0.5
BYE_SECONDS = 1.0
HANDS_OFF = "The pace is Hands off."


class Stream:
    """Signals only wake its thread, so whoever fires one may hold any lock."""

    def __init__(self, connection: Connection, users: Sequence[StreamUser]) -> None:
        self.changed = Changed()  # its status
        self.chosen: Signal[bool] = Signal()  # by the owner. A listener that cannot store the choice raises
        self.starter = StreamStarter(connection, users)
        self.on = False
        self._connection, self._users = connection, users
        self._overrides: list[bool] = []
        self.switched_off: dict[str, str] = {}  # the parts whose tools are, with the reason
        self._shown = StreamStatus()
        self._closed = False
        self._switching, self._woken = threading.RLock(), threading.Event()
        for signal in (connection.changed, self.starter.changed, *(user.wants_changed for user in users)):
            signal.connect(self._woken.set)
        start_thread("stream", self._supervise)

    @property
    def session(self) -> StreamSession | None:
        run = self.starter.current
        return run.session if run else None

    @property
    def status(self) -> StreamStatus:
        if not self._is_on:
            return StreamStatus()
        run, reasons = self.starter.current, self._reasons()
        parts = run.parts if run else ()
        state: StreamState = "waiting"
        if self.starter.next_source:
            state = "starting"
        elif parts:
            state = "streaming"
        elif reasons and self._connection.pace != "hands-off":
            state = "failed" if CORE.name in reasons or len(reasons) == len(self._sources) else state
        ticks, frames = (run.session.ticks_per_second, run.session.frames_per_second) if run else (None, None)
        return StreamStatus(True, state, parts, reasons, ticks, frames)

    def choose(self, on: bool) -> None:
        """Switching off always works, even where the choice cannot be stored."""
        with self._switching:
            if not on:
                self.switch(False)
            self.chosen.fire(on)
            self.switch(on)

    def switch(self, on: bool) -> None:
        with self._switching:
            was_on, self.on = self._is_on, on
            self._apply(afresh=not was_on)

    @contextmanager
    def overridden(self, on: bool) -> Iterator[None]:
        """For a while, without the owner's choice changing. What has failed gets another try."""
        with self._switching:
            self._overrides.append(on)
            self._apply(afresh=True)
        try:
            yield
        finally:
            with self._switching:
                self._overrides.remove(on)
                self._apply(afresh=False)

    def close(self, deadline: float) -> None:
        self._closed = True
        self._woken.set()
        self.starter.want(())
        if run := self.starter.current:
            run.stop(min(BYE_SECONDS, (deadline - self._connection.clock.now()) / 2))

    @property
    def _sources(self) -> dict[str, PartSource]:
        """Asked afresh, since a project can gain or lose a package."""
        return {source.name: source for user in self._users for source in user.sources}

    @property
    def _is_on(self) -> bool:
        return (self.on, *self._overrides)[-1] and not self._closed

    def _apply(self, *, afresh: bool) -> None:
        if afresh:
            if run := self.starter.current:
                run.stop(BYE_SECONDS)
            self.starter.setbacks = Setbacks(self._connection)
        self._review()
        self._woken.set()

    def _supervise(self) -> None:
        while not self._closed:
            is_active = self._is_on and self._connection.interest and self._connection.state.playing
            self._woken.wait(CHECK_SECONDS if is_active or self.starter.current else None)
            self._woken.clear()
            with surviving("Looking after the stream"), self._switching:
                self._review()

    def _review(self) -> None:
        connection, starter = self._connection, self.starter
        self.switched_off = switched_off = self._find_switched_off() if self._is_on else {}
        may_run = self._is_on and connection.pace != "hands-off" and CORE.name not in switched_off
        is_wanted = may_run and connection.state.playing and any(user.wants_ticks for user in self._users)
        starter.want([source for name, source in self._sources.items() if is_wanted and name not in switched_off])
        if (run := starter.current) and not may_run:
            run.stop(BYE_SECONDS)
        elif run:
            run.keep_awake(is_wanted)
            for part in switched_off.keys() & run.parts:
                run.drop(part)
        if (status := self.status) != self._shown:
            self._shown = status
            self.changed.fire()

    def _find_switched_off(self) -> dict[str, str]:
        bridge = self._connection.bridge
        if reason := bridge.switched_off(CodeRunner):
            return {CORE.name: reason}
        return {
            source.name: reason
            for user in self._users
            if (reason := next(filter(None, map(bridge.switched_off, user.replaces)), None))
            for source in user.sources
        }

    def _reasons(self) -> dict[str, str]:
        setbacks, switched_off = self.starter.setbacks, self.switched_off
        found = {name: switched_off.get(name) or setbacks.reason(name) for name in (CORE.name, *self._sources)}
        if self._connection.pace == "hands-off":
            found[CORE.name] = HANDS_OFF
        elif setbacks.fault and self.starter.next_source and not found[CORE.name]:
            found[CORE.name] = f"{setbacks.fault} The panel tries again by itself."
        return {name: f"{self._sources.get(name, CORE).loss}. {reason}" for name, reason in found.items() if reason}
