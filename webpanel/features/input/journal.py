"""The input that reached the game lately, for recordings and reports."""

from collections import deque

from msgspec.structs import replace

from webpanel.bridges.inputs import Drag, Fingers, Holdable, Input, MouseButton, Move, Position, Text, hold_of, lets_go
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

    def between(self, start: float, end: float, *, with_text: bool = False) -> list[Timed]:
        """Timed from `start`. It opens with what was already held, and lets go of everything at its end.

        Typed text may be a password, so it is left out unless asked for.
        """
        everything = [timed for timed in self._inputs.copy() if timed.time <= end]
        everything = [timed for timed in everything if with_text or not isinstance(timed.input, Text)]
        opening = _held([timed for timed in everything if timed.time < start])
        inside = [Timed(round(timed.time - start, 3), timed.input) for timed in everything if timed.time >= start]
        found = [*(Timed(0.0, given) for given, _ in opening), *inside]
        return found + [Timed(round(end - start, 3), ending) for _, ending in _held(found)]


def _held(inputs: list[Timed]) -> list[tuple[Input, Holdable]]:
    """The presses that would bring back what is held after these inputs, each with its release."""
    held: dict[str, Input] = {}
    for given in (timed.input for timed in inputs):
        if isinstance(given, Move):
            buttons = {name: press for name, press in held.items() if isinstance(press, MouseButton)}
            held |= {name: replace(press, x=given.x, y=given.y) for name, press in buttons.items()}
        elif hold := hold_of(given):
            held[hold[0]] = replace(given, phase="start") if isinstance(given, Drag) else given
            if lets_go(given):
                del held[hold[0]]
    return [(press, hold[1]) for press in held.values() if (hold := hold_of(press))]
