"""Input's share of the stream: which parts it wants, what they provide, and for how long someone is playing."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import cast

from webpanel.bridges import capabilities as can
from webpanel.bridges.errors import NeverRan
from webpanel.bridges.input_settings import lacks_input_system
from webpanel.bridges.inputs import Input, LivePointer, StreamedOnly
from webpanel.bridges.streamer.input import DEVICES, UGUI, DevicesPart, UguiPart
from webpanel.bridges.streamer.session import StreamSession
from webpanel.bridges.streamer.source import PartSource
from webpanel.connection.connection import Connection
from webpanel.core.errors import Failure, Refused, Unsupported
from webpanel.core.signals import Changed
from webpanel.features.input.bridge_sink import NOT_STREAMING
from webpanel.features.input.streamed_sink import StreamedSink
from webpanel.features.picture.hub import FrameHub
from webpanel.features.picture.targets import TargetFinder

REST_SECONDS = 10.0
PROBE_SECONDS, START_SECONDS = 2.0, 10.0
NO_INPUT_SYSTEM = (
    "Without Unity's Input System, the stream sends the game uGUI events alone: clicks, drags, the wheel and text. "
    "Keys, the mouse device, touch and gamepads need com.unity.inputsystem, enabled under Active Input Handling."
)
NO_LEGACY_INPUT = "Input reaches uGUI and the Input System, but not scripts that read the legacy Input Manager."


class StreamedInput:
    replaces = (can.Keyboard, can.Mouse, can.UiPointer)

    def __init__(
        self, connection: Connection, frames: FrameHub, targets: TargetFinder, wake_input: Callable[[], None]
    ) -> None:
        self.sink: StreamedSink | None = None
        self.wants_changed = Changed()
        self.stream_state: Callable[[], str] = lambda: "off"  # set once the stream, which is made from this, exists
        self.rests_at = math.inf  # when whoever gives input is taken to have stopped
        self._connection, self._frames, self._targets, self._wake_input = connection, frames, targets, wake_input
        self._project: Path = connection.project
        connection.add_provider(self)

    @property
    def sources(self) -> tuple[PartSource, ...]:
        return (UGUI,) if lacks_input_system(self._project) else (DEVICES, UGUI)

    @property
    def wants_ticks(self) -> bool:
        return self.rests_at < math.inf

    @property
    def caveat(self) -> str | None:
        """What streamed input does not reach. None while clicks go through the bridge."""
        if not (self.sink and self.sink.has(LivePointer)):
            return None
        return NO_LEGACY_INPUT if self.sink.devices.is_running else NO_INPUT_SYSTEM

    def attach(self, session: StreamSession) -> None:
        parts = DevicesPart(session, self._project), UguiPart(session)
        self.sink = StreamedSink(self._connection, self._frames, self._targets, *parts)

    def started(self, part: str) -> None:
        self._set_running(part, True)

    def stopped(self, part: str) -> None:
        self._set_running(part, False)

    def get(self, capability: type[can.Capability]) -> can.Capability:
        """Input is sent through the queue, so a capability says only that the sink takes it."""
        if not (self.sink and self.sink.has(capability)):
            raise Unsupported(self._why_not())
        return cast(can.Capability, self.sink)

    def require_for(self, given: Input) -> None:
        """Refuses a kind that no bridge has, unless it can be streamed."""
        if isinstance(given, StreamedOnly) and not (self.sink and self.sink.takes(given)):
            raise self._refusal()

    def prepare_for(self, replayed: Iterable[Input]) -> None:
        """Before a replay, which may begin while nobody watches: waits for the stream, if it needs that."""
        clock = self._connection.clock
        deadline = clock.now() + START_SECONDS
        for given in replayed:
            while isinstance(given, StreamedOnly) and not (self.sink and self.sink.takes(given)):
                if (refusal := self._refusal()).code != "stream-starting" or clock.now() > deadline:
                    raise refusal
                clock.sleep(0.05)

    def probe(self) -> bool:
        """Whether a move of the mouse reaches the game."""
        if not ((sink := self.sink) and sink.devices.is_running):
            raise Unsupported(self._why_not())
        self.note_input()
        self._wake_input()
        return sink.devices.probe(PROBE_SECONDS)

    def note_input(self) -> None:
        was_playing, self.rests_at = self.wants_ticks, self._connection.clock.now() + REST_SECONDS
        if not was_playing:
            self.wants_changed.fire()

    def rest_if_idle(self, *, is_holding: bool) -> None:
        """Unity gets its input settings back once nobody plays."""
        if self._connection.clock.now() < self.rests_at:
            return
        if is_holding:
            self.note_input()
            return
        self.rests_at = math.inf
        if self.sink and self.sink.devices.is_running:
            with suppress(NeverRan):
                self.sink.devices.rest()
        self.wants_changed.fire()

    def _refusal(self) -> Failure:
        if self.stream_state() not in ("waiting", "starting"):
            return Unsupported(self._why_not())
        if not self._connection.state.playing:
            return Refused("The game is not playing, so it takes no input. Press Play.", code="not-playing")
        if self._connection.pace == "hands-off":
            return Unsupported("Only the stream carries this kind of input, and the pace is Hands off.")
        self.note_input()
        self._wake_input()
        return Refused("The stream is starting. Send this again in a moment.", code="stream-starting")

    def _why_not(self) -> str:
        if self.sink and self.sink.ugui.is_running:
            return NO_INPUT_SYSTEM if lacks_input_system(self._project) else f"{DEVICES.loss}."
        return f"{UGUI.loss}." if self.sink and self.sink.devices.is_running else NOT_STREAMING

    def _set_running(self, name: str, is_running: bool) -> None:
        if sink := self.sink:
            (sink.devices if name == DEVICES.name else sink.ugui).is_running = is_running
