"""Sends one input to a sink, and keeps track of what it leaves held."""

from dataclasses import dataclass

from msgspec.structs import replace

from webpanel.bridges.errors import BadReply, NeverRan, OutcomeUnknown
from webpanel.bridges.inputs import (
    DRAG,
    Drag,
    Fingers,
    Gamepad,
    Holdable,
    Input,
    Key,
    MouseButton,
    Move,
    Receipt,
    Release,
    hold_of,
    lets_go,
)
from webpanel.core.clock import Clock
from webpanel.core.errors import Refused
from webpanel.features.input.held import HeldInput, HeldInputs
from webpanel.features.input.sink import InputSink, OnSent


@dataclass
class InputSender:
    sink: InputSink
    holds: HeldInputs
    clock: Clock
    on_sent: OnSent
    holder: str
    deadline: float

    def send(self, given: Input) -> Receipt:
        match given:
            case Release():
                return self._release(None)
            case Key(action="up"):
                return self._release(given.code)
            case Key(action="down"):
                return self._key_down(given)
            case Drag(to_x=float(x), to_y=float(y)):
                return self._whole_drag(Drag(x=given.x, y=given.y, frame=given.frame, phase="start"), x, y)
            case Drag(phase="start"):
                if DRAG in self.holds.held:
                    raise Refused("A drag is already under way. End it first.")
                return self._hold(DRAG, given, replace(given, phase="end"))
            case Drag():
                return self._continue_drag(given)
            case MouseButton() | Fingers() | Gamepad():
                return self._set_device(given)
            case Move():
                return self._move(given)
        return self.sink.send(given, self.deadline, self.on_sent)

    def _hold(self, name: str, press: Holdable, ending: Holdable) -> Receipt:
        hold = HeldInput(self.sink, ending, {self.holder})
        with self.holds.pressing(name, hold):
            hold.receipt = self.sink.send(press, self.deadline, self.on_sent)
        return hold.receipt

    def _release(self, name: str | None) -> Receipt:
        self.holds.let_go(self.holder, name)
        return Receipt(pending=not self.holds.send_releases())

    def _key_down(self, key: Key) -> Receipt:
        """Only Unity can say that the key is down already: the game may have restarted unseen."""
        # Pressed in two ways at once, it would be released in only one.
        if (hold := self.holds.held.get(key.code)) and hold.sink.takes(key):
            self.sink = hold.sink
        try:
            return self._hold(key.code, key, Key(key.code, "up"))
        except Refused as refusal:
            if refusal.code != "key-held" or key.code not in self.holds.held:
                raise
        self.holds.held[key.code].holders.add(self.holder)
        return Receipt()

    def _set_device(self, given: MouseButton | Fingers | Gamepad) -> Receipt:
        named = hold_of(given)
        assert named
        name, ending = named
        hold = self.holds.held.get(name)
        is_mine = hold is not None and self.holder in hold.holders
        if lets_go(given):
            if hold and is_mine:
                hold.ending = ending
            return self._release(name)
        if hold and hold.sink.takes(given) and not is_mine:
            raise Refused(f"Another tab or script is holding {name}. Try again when it has let go.", code="key-held")
        return self._hold(name, given, ending)

    def _move(self, move: Move) -> Receipt:
        receipt = self.sink.send(move, self.deadline, self.on_sent)
        for hold in self.holds.held.values():
            if isinstance(hold.ending, MouseButton):
                hold.ending = replace(hold.ending, x=move.x, y=move.y, frame=move.frame)
        return receipt

    def _continue_drag(self, drag: Drag) -> Receipt:
        hold = self.holds.held.get(DRAG)
        if not hold or self.holder not in hold.holders:
            raise Refused("No drag of yours is under way. Start one first.", code="no-drag")
        before, hold.ending = hold.ending, replace(drag, phase="end")
        if drag.phase == "end":
            return replace(self._release(DRAG), route=hold.receipt.route, pixel=hold.sink.drag_pixel(drag))
        try:
            return replace(hold.sink.send(drag, self.deadline, self.on_sent), route=hold.receipt.route)
        except NeverRan:
            hold.ending = before
            raise

    def _whole_drag(self, start: Drag, x: float, y: float) -> Receipt:
        try:
            started = self.send(start)
        except (OutcomeUnknown, BadReply):
            self._release(DRAG)
            raise
        try:
            self.deadline = max(self.deadline, self.clock.now() + 1.5)
            moved = self.send(replace(start, x=x, y=y, phase="move"))
        except NeverRan as failure:
            raise OutcomeUnknown(f"The drag began, but was let go where it started. {failure}") from failure
        finally:
            ended = self._release(DRAG)
        return replace(started, pixel=moved.pixel, pending=ended.pending)
