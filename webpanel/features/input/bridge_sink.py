"""Sends input as calls on the bridge, each in a turn of the scheduler's."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from webpanel.bridges.capabilities import Dragging, Keyboard, Mouse, Touch, Typing, UiPointer
from webpanel.bridges.errors import NeverRan, before_sending
from webpanel.bridges.inputs import (
    Click,
    Drag,
    Holdable,
    Input,
    Key,
    LongPress,
    Look,
    Pinch,
    Receipt,
    Scroll,
    StreamedOnly,
    Swipe,
    Tap,
    Text,
)
from webpanel.bridges.model import Geometry, Point, Spot
from webpanel.connection.budget import Rank
from webpanel.connection.connection import Connection
from webpanel.core.errors import Unsupported
from webpanel.features.input.hit_test import HitTest
from webpanel.features.input.sink import OnSent
from webpanel.features.picture.poller import PicturePoller
from webpanel.features.picture.targets import TargetFinder

# The ground and the sky lie behind all UI, and are not what anyone aims at.
BACKDROP_AREA = 0.1
NO_UI = "There is no UI at that point."
NOT_STREAMING = "Only the stream carries this kind of input. The owner turns on Stream, above the picture."


def bridge_lacks(connection: Connection, capability: type) -> str | None:
    """Whatever the streamer provides."""
    try:
        connection.bridge.get(capability)
    except Unsupported as reason:
        return str(reason)
    return None


class BridgeSink:
    def __init__(self, connection: Connection, picture: PicturePoller, targets: TargetFinder) -> None:
        self._connection, self._picture, self._targets = connection, picture, targets
        # A release goes to whatever took the press, even if another bridge is in use by then.
        self._keyboards: dict[str, Keyboard] = {}
        self._dragging: Dragging | None = None
        self._drag_geometry = Geometry(1, 1)

    def takes(self, given: Input) -> bool:
        return not isinstance(given, StreamedOnly)

    def opens_at(self) -> float:
        return self._connection.opens_at(Rank.INPUT)

    def send(self, given: Input, deadline: float, on_sent: OnSent) -> Receipt:
        if isinstance(given, Key | Look | Drag):
            self._connection.saw_driving()

        # One turn for all its calls, so that no background work comes between them.
        def call() -> Receipt:
            self._require_time(deadline)
            started, receipt = self._connection.clock.now(), self._send(given, deadline)
            on_sent(started, replace(given, route=receipt.route) if isinstance(given, Click | LongPress) else given)
            return receipt

        return self._connection.ask("input", call, rank=Rank.INPUT, deadline=deadline)

    def release(self, ending: Holdable, *, force: bool) -> None:
        ask = partial(self._connection.ask, rank=Rank.RELEASE, deadline=self._connection.clock.now() + 0.5)
        if isinstance(ending, Drag):
            if pointer := self._dragging:
                ask("releasing the drag", lambda: pointer.drag("end", self._drag_spot(ending)))
        elif isinstance(ending, Key) and (keyboard := self._keyboards.get(code := ending.code)):
            ask(f"releasing {code}", lambda: keyboard.force_up(code) if force else keyboard.key(code, "up"))

    def drag_pixel(self, drag: Drag) -> Point:
        return Point(*self._drag_spot(drag).pixel)

    def _drag_spot(self, drag: Drag) -> Spot:
        return Spot(drag.x, drag.y, self._drag_geometry)

    def _send(self, given: Input, deadline: float) -> Receipt:
        get = self._connection.bridge.get
        match given:
            case Click() | LongPress():
                return self._press(given, deadline)
            case Tap() | Swipe() | Pinch():
                return self._touch(given, deadline)
            case Drag(phase="start"):
                return self._start_drag(given, deadline)
            case Drag():
                sent = get(Dragging).drag("move", self._drag_spot(given))
                return Receipt(pixel=self.drag_pixel(given), warning=sent.warning)
            case Key():
                keyboard = get(Keyboard)
                if given.action == "down":
                    self._keyboards[given.code] = keyboard
                sent = keyboard.key(given.code, given.action)
            case Text():
                sent = get(Typing).type_text(given.text)
            case Look():
                sent = get(Mouse).look(given.dx, given.dy)
            case Scroll():
                sent = get(Mouse).scroll(given.dx, given.dy)
            case _:
                raise Unsupported(NOT_STREAMING)
        return Receipt(warning=sent.warning)

    def _lacks_mouse(self) -> str | None:
        return bridge_lacks(self._connection, Mouse)

    def _press(self, press: Click | LongPress, deadline: float) -> Receipt:
        aim, get = HitTest(self._picture, self._targets, press), self._connection.bridge.get
        seconds = press.seconds if isinstance(press, LongPress) else 0.0
        with self._aiming(deadline):
            at = aim.spot
            # Where there is no mouse device, the UI is all that a click can reach.
            only_ui = press.route == "ui" or (press.route == "auto" and self._lacks_mouse())
            on_ui = only_ui or (press.route == "auto" and aim.looks_like_ui())
        if on_ui:
            sent = get(UiPointer).click(at, press.button, seconds)
            if sent.hit or only_ui:
                missed = f"{NO_UI} {self._lacks_mouse() or ''}".strip()
                warning = sent.warning or (self._covered(at) if sent.hit else missed)
                return Receipt("ui", Point(*at.pixel), sent.hit, warning=warning)
            # The corner of a round button, or UI that has gone: nothing got the click, so the game still can.
        with self._aiming(deadline):
            hit, estimated = self._collider(aim)
        try:
            sent = get(Mouse).click(at, press.button, seconds)
        except Unsupported as reason:
            # Some bridges learn only now that there is no mouse device. Nothing was clicked.
            if press.route != "auto":
                raise
            sent = get(UiPointer).click(at, press.button, seconds)
            warning = sent.warning or (None if sent.hit else f"{NO_UI} {reason}")
            return Receipt("ui", Point(*at.pixel), sent.hit, warning=warning)
        return Receipt("device", Point(*at.pixel), hit, estimated, sent.warning)

    def _start_drag(self, drag: Drag, deadline: float) -> Receipt:
        aim, pointer = HitTest(self._picture, self._targets, drag), self._connection.bridge.get(Dragging)
        with self._aiming(deadline):
            at = aim.spot
            if pointer.drags_by_device:
                hit, estimated = (ui.path, False) if (ui := aim.ui()) else self._collider(aim)
        self._dragging, self._drag_geometry = pointer, at.geometry
        sent = pointer.drag("start", at)
        if pointer.drags_by_device:
            return Receipt("device", Point(*at.pixel), hit, estimated, sent.warning)
        return Receipt("ui", Point(*at.pixel), sent.hit, warning=sent.warning)

    def _collider(self, aim: HitTest) -> tuple[str | None, bool]:
        """Its path, and whether that is only read off the outlines."""
        estimated = aim.would_delay()
        hit = self._targets.outlined(aim.spot) if estimated else aim.collider()
        return hit.path if hit else None, estimated

    def _touch(self, gesture: Tap | Swipe | Pinch, deadline: float) -> Receipt:
        touch = self._connection.bridge.get(Touch)
        with self._aiming(deadline):
            at = HitTest(self._picture, self._targets, gesture).spot
        match gesture:
            case Tap():
                sent = touch.tap(at, gesture.seconds)
            case Swipe():
                sent = touch.swipe(at, Spot(gesture.to_x, gesture.to_y, at.geometry), gesture.seconds)
            case Pinch():
                sent = touch.pinch(at, gesture.start, gesture.end)
        return Receipt("touch", Point(*at.pixel), warning=sent.warning)

    @contextmanager
    def _aiming(self, deadline: float) -> Iterator[None]:
        """Whatever goes wrong in here, the input itself has not been sent."""
        with before_sending("Unity did not say what is at that point."):
            yield
        self._require_time(deadline)

    def _require_time(self, deadline: float) -> None:
        if self._connection.clock.now() > deadline:
            raise NeverRan("Unity was too slow to take it.")

    def _covered(self, at: Spot) -> str | None:
        target = self._targets.outlined(at)
        if target and not self._lacks_mouse() and target.bounds.width * target.bounds.height < BACKDROP_AREA:
            return f"UI covers {target.name} there. To click through it, send clicks to the mouse device."
        return None
