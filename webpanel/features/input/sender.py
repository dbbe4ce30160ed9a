"""Sends one input to a sink, and keeps track of what it leaves held."""

from dataclasses import dataclass

from msgspec.structs import replace

from webpanel.bridges.errors import BadReply, NeverRan, OutcomeUnknown
from webpanel.bridges.inputs import Drag, Input, Key, Receipt, Release
from webpanel.core.clock import Clock
from webpanel.core.errors import Refused
from webpanel.features.input.held import DRAG, HeldInput, HeldInputs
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
        return self.sink.send(given, self.deadline, self.on_sent)

    def _hold(self, name: str, press: Key | Drag, ending: Key | Drag) -> Receipt:
        with self.holds.pressing(name, HeldInput(self.sink, ending, {self.holder})):
            return self.sink.send(press, self.deadline, self.on_sent)

    def _release(self, name: str | None) -> Receipt:
        self.holds.let_go(self.holder, name)
        return Receipt(pending=not self.holds.send_releases())

    def _key_down(self, key: Key) -> Receipt:
        """Only Unity can say that the key is down already: the game may have restarted unseen."""
        try:
            return self._hold(key.code, key, Key(key.code, "up"))
        except Refused as refusal:
            if refusal.code != "key-held" or key.code not in self.holds.held:
                raise
        self.holds.held[key.code].holders.add(self.holder)
        return Receipt()

    def _continue_drag(self, drag: Drag) -> Receipt:
        hold = self.holds.held.get(DRAG)
        if not hold or self.holder not in hold.holders:
            raise Refused("No drag of yours is under way. Start one first.", code="no-drag")
        before, hold.ending = hold.ending, replace(drag, phase="end")
        if drag.phase == "end":
            return replace(self._release(DRAG), route="ui", pixel=hold.sink.drag_pixel(drag))
        try:
            return hold.sink.send(drag, self.deadline, self.on_sent)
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
