"""Sends input through the streamer, for as long as one connection lasts. It takes no turn on the bridge."""

from collections.abc import Callable, Iterator
from concurrent.futures import wait as wait_for
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from webpanel.bridges import capabilities as can
from webpanel.bridges import inputs
from webpanel.bridges.errors import NeverRan, OutcomeUnknown
from webpanel.bridges.input_settings import lacks_input_system
from webpanel.bridges.inputs import Holdable, Input, LiveDevices, LivePointer, Receipt
from webpanel.bridges.keys import check_key
from webpanel.bridges.model import Button, Geometry, Point, Spot
from webpanel.bridges.streamer.input import ANSWER_SECONDS, DevicesPart, Reply, UguiPart, wait
from webpanel.connection.connection import Connection
from webpanel.connection.state import obstacle
from webpanel.core.errors import Refused
from webpanel.features.input.bridge_sink import NO_UI
from webpanel.features.input.held import SHORTEST_HOLD
from webpanel.features.input.sink import OnSent
from webpanel.features.input.streamed_pointers import StreamedPointers
from webpanel.features.picture.hub import FrameHub
from webpanel.features.picture.targets import TargetFinder

STEP_SECONDS, PINCH_SECONDS = 1 / 60, 0.3
LATER_STEP_SECONDS = 2.0  # for each step of a gesture after its first
ONLY_DEVICES = (can.Keyboard, can.Mouse, can.Touch, LiveDevices)


class StreamedSink:
    def __init__(
        self, connection: Connection, frames: FrameHub, targets: TargetFinder, devices: DevicesPart, ugui: UguiPart
    ) -> None:
        self.devices, self.ugui = devices, ugui
        self._connection, self._clock, self._frames, self._targets = connection, connection.clock, frames, targets
        self._pointers = StreamedPointers(devices, ugui)
        self._geometry = Geometry(1, 1)  # of the last press, for what follows it without a frame
        self._releases: dict[Holdable, list[Reply]] = {}  # sent, but not yet answered
        self._deadline = 0.0

    def has(self, capability: type) -> bool:
        if capability in ONLY_DEVICES:
            return self.devices.is_running
        if capability in (can.UiPointer, can.Typing):
            return self.ugui.is_running
        # With one part of two, the bridge reaches more of the game.
        is_whole = self.ugui.is_running and (self.devices.is_running or lacks_input_system(self._connection.project))
        return capability in (LivePointer, can.Dragging) and is_whole

    def check(self, code: str) -> None:
        check_key(code)

    def takes(self, given: Input) -> bool:
        match given:
            case inputs.Press(route="ui") | inputs.Text():
                return self.ugui.is_running
            case inputs.Press(route="auto") | inputs.Drag() | inputs.Move():
                return self.has(LivePointer)
            case inputs.Scroll():
                return self.has(LivePointer) or self.devices.is_running
        return self.devices.is_running

    def opens_at(self) -> float:
        return 0.0

    def send(self, given: Input, deadline: float, on_sent: OnSent) -> Receipt:
        if not self.takes(given):
            raise Refused("The stream has ended, and with it all that was held. Start again.", code="no-drag")
        if (state := self._connection.state).state in ("blocked", "not-responding"):
            raise obstacle(state)
        started, self._deadline = self._clock.now(), deadline
        if started > deadline:
            raise NeverRan("Unity was too slow to take it.")
        receipt = self._send(given)
        # Not the route that it took: a replay through a bridge finds its own.
        on_sent(started, given)
        return receipt

    def release(self, ending: Holdable, *, force: bool) -> None:
        if ending not in self._releases:
            with suppress(NeverRan):
                self._releases[ending] = self._let_go(ending)
        # Unity keeps a release through a pause or a stall, so it is sent only once.
        patience = 0 if self._connection.state.paused else ANSWER_SECONDS
        if wait_for(self._releases.get(ending, ()), patience).not_done:
            raise OutcomeUnknown("Unity has not taken the release yet.")
        self._releases.pop(ending, None)

    def drag_pixel(self, drag: inputs.Drag) -> Point:
        return Point(*Spot(drag.x, drag.y, self._geometry).pixel)

    @property
    def _within(self) -> float:
        return self._deadline - self._clock.now()

    def _send(self, given: Input) -> Receipt:
        match given:
            case inputs.Click() | inputs.LongPress():
                return self._click(given)
            case inputs.MouseButton():
                return self._press(self._spot(given), given.button, given.route)
            case inputs.Drag(phase="start"):
                return self._press(self._spot(given), "left", "auto")
            case inputs.Drag():
                self._pointers.move(self._within, Spot(given.x, given.y, self._geometry))
                return Receipt(pixel=self.drag_pixel(given))
            case inputs.Move():
                at = self._spot(given)
                self._pointers.move(self._within, at)
                return Receipt(pixel=Point(*at.pixel))
            case inputs.Tap() | inputs.Swipe() | inputs.Pinch():
                return self._gesture(given)
            case inputs.Fingers():
                return self._touch(given)
            case inputs.Text():
                return self._type(given.text)
            case inputs.Key(action="down"):
                wait(self.devices.key(self._within, given.code), self._within)
            case inputs.Key():
                with self._ending(lambda: [self.devices.key(None, given.code)]):
                    wait(self.devices.key(self._within, given.code), self._within)
                    self._clock.sleep(SHORTEST_HOLD)
            case inputs.Look():
                wait(self.devices.look(self._within, given.dx, given.dy), self._within)
            case inputs.Scroll():
                self._pointers.scroll(self._within, given.dx, given.dy)
            case inputs.Gamepad():
                wait(self.devices.gamepad(self._within, given), self._within)
        return Receipt()

    def _let_go(self, ending: Holdable) -> list[Reply]:
        """A part that has stopped has released everything itself."""
        match ending:
            case inputs.MouseButton() | inputs.Drag():
                button = ending.button if isinstance(ending, inputs.MouseButton) else "left"
                return self._pointers.release(button, Spot(ending.x, ending.y, self._geometry))
            case inputs.Fingers():
                return self._pointers.lift()
            case inputs.Key() if self.devices.is_running:
                return [self.devices.key(None, ending.code)]
            case inputs.Gamepad() if self.devices.is_running:
                return [self.devices.gamepad(None, ending)]
        return []

    @contextmanager
    def _ending(self, release: Callable[[], list[Reply]]) -> Iterator[None]:
        """Lets go after a press of its own, unless that was refused for being someone else's."""
        is_ours = True
        try:
            yield
        except Refused as refusal:
            is_ours = refusal.code != "key-held"
            raise
        finally:
            with suppress(NeverRan):
                wait_for(release() if is_ours else (), ANSWER_SECONDS)

    def _geometry_of(self, frame: int | None) -> Geometry:
        part = self.devices if self.devices.is_running else self.ugui
        self._geometry = part.geometry(self._within) if frame is None else self._frames.geometry_of(frame)
        return self._geometry

    def _spot(self, position: inputs.Position) -> Spot:
        return Spot(position.x, position.y, self._geometry_of(position.frame))

    def _click(self, click: inputs.Click | inputs.LongPress) -> Receipt:
        at = self._spot(click)
        with self._ending(lambda: self._pointers.release(click.button, at)):
            receipt = self._press(at, click.button, click.route)
            self._clock.sleep(click.seconds if isinstance(click, inputs.LongPress) else 0)
        return receipt

    def _press(self, at: Spot, button: Button, wanted: str) -> Receipt:
        # Asked first, so that it names what was there before the press. Its answer comes before the press's.
        asked = self._targets.streamed.hit(at) if self._targets.streamed.running else None
        try:
            route, path = self._pointers.press(self._within, button, at, wanted)
        except (NeverRan, Refused) as failure:
            if failure.code != "key-held":
                self._pointers.buttons.pop(button, None)
            raise
        pixel = Point(*at.pixel)
        if route == "ui":
            return Receipt("ui", pixel, path, warning=None if path else NO_UI)
        is_exact = asked is not None and not wait_for([asked], ANSWER_SECONDS).not_done
        hit = asked.result() if asked and is_exact else self._targets.outlined(at)
        is_ui = wanted == "auto" and hit is not None and hit.kind == "ui"
        return Receipt("ui" if is_ui else "device", pixel, hit.path if hit else None, bool(hit) and not is_exact)

    def _touch(self, touch: inputs.Fingers) -> Receipt:
        geometry = self._geometry_of(touch.frame)
        places = {finger.id: Spot(finger.x, finger.y, geometry) for finger in touch.fingers}
        new = [at for id, at in places.items() if id not in self._pointers.fingers]
        try:
            self._pointers.touch(self._within, places)
        except (NeverRan, Refused):
            # What is still down in Unity is no longer known.
            self._pointers.lift()
            raise
        return Receipt("touch", Point(*new[0].pixel) if new else None)

    def _gesture(self, gesture: inputs.Tap | inputs.Swipe | inputs.Pinch) -> Receipt:
        if self._pointers.fingers:
            raise Refused("Fingers are on the touch screen. Lift them first.", code="key-held")
        at = self._spot(gesture)
        seconds = PINCH_SECONDS if isinstance(gesture, inputs.Pinch) else gesture.seconds
        with self._ending(self._pointers.lift):
            self._pointers.touch(self._within, _fingers(gesture, at, 0))
            began, done = self._clock.now(), 0.0
            while done < 1:
                self._clock.sleep(STEP_SECONDS)
                done = min(1.0, (self._clock.now() - began) / seconds)
                try:
                    self._pointers.touch(LATER_STEP_SECONDS, _fingers(gesture, at, done))
                except (NeverRan, Refused) as failure:
                    raise OutcomeUnknown(f"The gesture began, but was cut short. {failure}") from failure
        return Receipt("touch", Point(*at.pixel))

    def _type(self, text: str) -> Receipt:
        try:
            return Receipt(warning=self.ugui.type_text(self._within, text).warning)
        except Refused as refusal:
            if refusal.code != "no-field" or not self.devices.is_running:
                raise
            wait(self.devices.characters(self._within, text), self._within)
            return Receipt(warning=f"{refusal} The text went only to scripts that use Keyboard.onTextInput.")


def _fingers(gesture: inputs.Tap | inputs.Swipe | inputs.Pinch, at: Spot, done: float) -> dict[int, Spot]:
    """Where they are when this fraction of the gesture is done."""
    match gesture:
        case inputs.Swipe():
            return {0: replace(at, x=at.x + (gesture.to_x - at.x) * done, y=at.y + (gesture.to_y - at.y) * done)}
        case inputs.Pinch():
            reach = (gesture.start + (gesture.end - gesture.start) * done) / 2
            return {0: replace(at, x=max(0.0, at.x - reach)), 1: replace(at, x=min(1.0, at.x + reach))}
    return {0: at}
