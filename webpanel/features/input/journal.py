"""The input that reached the game lately, for recordings and reports."""

from collections import deque
from operator import attrgetter

from msgspec.structs import replace

from webpanel.bridges.inputs import (
    DRAG,
    Drag,
    Fingers,
    Holdable,
    Input,
    Key,
    MouseButton,
    Move,
    Position,
    Release,
    Text,
    hold_of,
    lets_go,
)
from webpanel.bridges.tool_inputs import Played
from webpanel.outputs.recording import MAX_SECONDS, Timed

MAX_INPUTS = 60_000


class InputJournal:
    def __init__(self) -> None:
        self.last_at = 0.0
        self._inputs: deque[Timed] = deque(maxlen=MAX_INPUTS)

    def note(self, moment: float, given: Input) -> None:
        self.last_at = moment
        given = replace(given, frame=None) if isinstance(given, Position | Fingers) else given
        self._inputs.append(Timed(moment, given))
        while self._inputs[0].time < moment - 2 * MAX_SECONDS:
            self._inputs.popleft()

    def note_tool(self, started: float, played: Played) -> None:
        """What a bridge's tool sent. A hold's end may be yet to come."""
        held = _presses(self._until(started)) if played else {}
        for later, given in played:
            if isinstance(given, Release):
                sent: list[Input] = [Key(press.code, "up") for press in held.values() if isinstance(press, Key)]
            else:
                # A replay would stop at the rest of a drag whose start it lacks.
                is_stray = isinstance(given, Drag) and (given.phase == "start") == (DRAG in held)
                sent = [] if is_stray else [given]
            for each in sent:
                _apply(held, each)
                self._inputs.append(Timed(started + later, each))

    def between(self, start: float, end: float, *, with_text: bool = False) -> list[Timed]:
        """Timed from `start`. It opens with what was already held, and lets go of everything at its end.

        Typed text may be a password, so it is left out unless asked for.
        """
        everything = [timed for timed in self._until(end) if with_text or not isinstance(timed.input, Text)]
        opening = _held([timed for timed in everything if timed.time < start])
        inside = [Timed(round(timed.time - start, 3), timed.input) for timed in everything if timed.time >= start]
        found = [*(Timed(0.0, given) for given, _ in opening), *inside]
        return found + [Timed(round(end - start, 3), ending) for _, ending in _held(found)]

    def _until(self, end: float) -> list[Timed]:
        return sorted((timed for timed in self._inputs.copy() if timed.time <= end), key=attrgetter("time"))


def _held(inputs: list[Timed]) -> list[tuple[Input, Holdable]]:
    """The presses that would bring back what is held after these inputs, each with its release."""
    return [(press, hold[1]) for press in _presses(inputs).values() if (hold := hold_of(press))]


def _presses(inputs: list[Timed]) -> dict[str, Input]:
    held: dict[str, Input] = {}
    for timed in inputs:
        _apply(held, timed.input)
    return held


def _apply(held: dict[str, Input], given: Input) -> None:
    if isinstance(given, Move):
        buttons = {name: press for name, press in held.items() if isinstance(press, MouseButton)}
        held |= {name: replace(press, x=given.x, y=given.y) for name, press in buttons.items()}
    elif hold := hold_of(given):
        held[hold[0]] = replace(given, phase="start") if isinstance(given, Drag) else given
        if lets_go(given):
            del held[hold[0]]
