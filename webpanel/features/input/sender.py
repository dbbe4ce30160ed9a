"""Turns one input into calls on the bridge."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass

from msgspec.structs import replace

from webpanel.bridges.capabilities import Dragging, Keyboard, Mouse, Touch, Typing, UiPointer
from webpanel.bridges.errors import BadReply, NeverRan, OutcomeUnknown, before_sending
from webpanel.bridges.inputs import (
    Click,
    Drag,
    Input,
    Key,
    LongPress,
    Look,
    Pinch,
    Receipt,
    Release,
    Scroll,
    Swipe,
    Tap,
    Text,
)
from webpanel.bridges.model import Point, Spot
from webpanel.connection.budget import Rank
from webpanel.connection.connection import Connection
from webpanel.core.errors import Refused, Unsupported
from webpanel.features.input.held import DRAG, HeldInput, HeldInputs
from webpanel.features.input.hit_test import HitTest
from webpanel.features.input.journal import InputJournal
from webpanel.features.picture.poller import PicturePoller
from webpanel.features.picture.targets import TargetFinder

# The ground and the sky lie behind all UI, and are not what anyone aims at.
BACKDROP_AREA = 0.1
NO_UI = "There is no UI at that point."


@dataclass
class InputSender:
    connection: Connection
    picture: PicturePoller
    targets: TargetFinder
    holds: HeldInputs
    journal: InputJournal
    after_sending: Callable[[Input], None]
    holder: str
    deadline: float

    def perform(self, given: Input) -> Receipt:
        match given:
            case Release():
                return self._let_go(None)
            case Key(action="up"):
                return self._let_go(given.code)
            case Drag(to_x=float(x), to_y=float(y)):
                return self._whole_drag(Drag(x=given.x, y=given.y, frame=given.frame, phase="start"), x, y)
            case Drag(phase="end"):
                at = self._drag_to(given)
                return replace(self._let_go(DRAG), route="ui", pixel=Point(*at.pixel))
        # One turn for all its calls, so that no background work comes between them.
        return self.connection.ask("input", lambda: self._send(given), rank=Rank.INPUT, deadline=self.deadline)

    def _send(self, given: Click | LongPress | Drag | Key | Look | Scroll | Text | Tap | Swipe | Pinch) -> Receipt:
        self._require_time()
        bridge, started = self.connection.bridge, time.monotonic()
        match given:
            case Click() | LongPress():
                receipt = self._press(given)
                given = replace(given, route=receipt.route)
            case Drag(phase="start"):
                receipt = self._start_drag(given)
            case Drag():
                at = self._drag_to(given)
                receipt = Receipt("ui", Point(*at.pixel), warning=bridge.get(Dragging).drag("move", at).warning)
            case Key():
                if (pressed := self._key(given)) is None:
                    return Receipt()
                receipt = pressed
            case Text():
                receipt = Receipt(warning=bridge.get(Typing).type_text(given.text).warning)
            case Tap() | Swipe() | Pinch():
                receipt = self._touch(given)
            case Look():
                receipt = Receipt(warning=bridge.get(Mouse).look(given.dx, given.dy).warning)
            case Scroll():
                receipt = Receipt(warning=bridge.get(Mouse).scroll(given.dx, given.dy).warning)
        self.journal.note(started, given)
        self.after_sending(given)
        return receipt

    def _press(self, press: Click | LongPress) -> Receipt:
        aim, bridge = HitTest(self.picture, self.targets, press), self.connection.bridge
        seconds = press.seconds if isinstance(press, LongPress) else 0.0
        with self._aiming():
            at = aim.spot
            # Where there is no mouse device, the UI is all that a click can reach.
            only_ui = press.route == "ui" or (press.route == "auto" and self.connection.lacks(Mouse))
            on_ui = only_ui or (press.route == "auto" and aim.looks_like_ui())
        if on_ui:
            sent = bridge.get(UiPointer).click(at, press.button, seconds)
            if sent.hit or only_ui:
                missed = f"{NO_UI} {self.connection.lacks(Mouse) or ''}".strip()
                warning = sent.warning or (self._covered(at) if sent.hit else missed)
                return Receipt("ui", Point(*at.pixel), sent.hit, warning=warning)
            # The corner of a round button, or UI that has gone: nothing got the click, so the game still can.
        with self._aiming():
            estimated = aim.would_delay()
            hit = self.targets.outlined(at) if estimated else aim.collider()
        try:
            sent = bridge.get(Mouse).click(at, press.button, seconds)
        except Unsupported as reason:
            # Some bridges learn only now that there is no mouse device. Nothing was clicked.
            if press.route != "auto":
                raise
            sent = bridge.get(UiPointer).click(at, press.button, seconds)
            warning = sent.warning or (None if sent.hit else f"{NO_UI} {reason}")
            return Receipt("ui", Point(*at.pixel), sent.hit, warning=warning)
        return Receipt("device", Point(*at.pixel), hit.path if hit else None, estimated, sent.warning)

    def _touch(self, gesture: Tap | Swipe | Pinch) -> Receipt:
        touch = self.connection.get(Touch)
        with self._aiming():
            at = HitTest(self.picture, self.targets, gesture).spot
        match gesture:
            case Tap():
                sent = touch.tap(at, gesture.seconds)
            case Swipe():
                sent = touch.swipe(at, Spot(gesture.to_x, gesture.to_y, at.geometry), gesture.seconds)
            case Pinch():
                sent = touch.pinch(at, gesture.start, gesture.end)
        return Receipt("touch", Point(*at.pixel), warning=sent.warning)

    @contextmanager
    def _aiming(self) -> Iterator[None]:
        """Whatever goes wrong in here, the input itself has not been sent."""
        with before_sending("Unity did not say what is at that point."):
            yield
        self._require_time()

    def _require_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise NeverRan("Unity was too slow to take it.")

    def _covered(self, at: Spot) -> str | None:
        target = self.targets.outlined(at)
        if target and not self.connection.lacks(Mouse) and target.bounds.width * target.bounds.height < BACKDROP_AREA:
            return f"UI covers {target.name} there. To click through it, send clicks to the mouse device."
        return None

    def _whole_drag(self, start: Drag, x: float, y: float) -> Receipt:
        try:
            started = self.perform(start)
        except (OutcomeUnknown, BadReply):
            self._let_go(DRAG)
            raise
        try:
            self.deadline = max(self.deadline, time.monotonic() + 1.5)
            moved = self.perform(replace(start, x=x, y=y, phase="move"))
        except NeverRan as failure:
            raise OutcomeUnknown(f"The drag began, but was let go where it started. {failure}") from failure
        finally:
            ended = self._let_go(DRAG)
        return replace(started, pixel=moved.pixel, pending=ended.pending)

    def _start_drag(self, drag: Drag) -> Receipt:
        if DRAG in self.holds.held:
            raise Refused("A drag is already under way. End it first.")
        pointer = self.connection.get(Dragging)
        with self._aiming():
            at = HitTest(self.picture, self.targets, drag).spot
        hold = HeldInput(lambda: pointer.drag("end", at), replace(drag, phase="end"), {self.holder}, at.geometry)
        with self.holds.taking(DRAG, hold):
            sent = pointer.drag("start", at)
        return Receipt("ui", Point(*at.pixel), sent.hit, warning=sent.warning)

    def _drag_to(self, drag: Drag) -> Spot:
        """Makes this the point where the drag will end."""
        hold = self.holds.held.get(DRAG)
        if not hold or not hold.geometry or self.holder not in hold.holders:
            raise Refused("No drag of yours is under way. Start one first.", code="no-drag")
        pointer, at = self.connection.get(Dragging), Spot(drag.x, drag.y, hold.geometry)
        hold.release, hold.ending = lambda: pointer.drag("end", at), replace(drag, phase="end")
        return at

    def _key(self, key: Key) -> Receipt | None:
        """None for a key that the panel holds already. Only Unity can say so: the game may have restarted unseen."""
        keyboard = self.connection.get(Keyboard)
        hold = HeldInput(lambda: keyboard.key(key.code, "up"), Key(key.code, "up"), {self.holder})
        hold.force = lambda: keyboard.force_up(key.code)
        try:
            with self.holds.taking(key.code, hold) if key.action == "down" else nullcontext():
                return Receipt(warning=keyboard.key(key.code, key.action).warning)
        except Refused as refusal:
            if refusal.code != "key-held" or key.action != "down" or key.code not in self.holds.held:
                raise
        self.holds.held[key.code].holders.add(self.holder)
        return None

    def _let_go(self, name: str | None) -> Receipt:
        self.holds.let_go(self.holder, name)
        return Receipt(pending=not self.holds.settle())
