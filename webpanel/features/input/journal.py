"""The input that reached the game lately, for recordings and reports."""

from collections import deque

from msgspec.structs import replace

from webpanel.bridges.inputs import Drag, Input, Key, Position, Text
from webpanel.outputs.recording import MAX_SECONDS, Timed

MAX_INPUTS = 60_000


class InputJournal:
    def __init__(self) -> None:
        self.last_at = 0.0
        self._inputs: deque[Timed] = deque(maxlen=MAX_INPUTS)

    def note(self, moment: float, given: Input) -> None:
        self.last_at = moment
        self._inputs.append(Timed(moment, replace(given, frame=None) if isinstance(given, Position) else given))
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
        found = [*(Timed(0.0, given) for given in opening), *inside]
        closing = (
            Key(held.code, "up") if isinstance(held, Key) else replace(held, phase="end") for held in _held(found)
        )
        return found + [Timed(round(end - start, 3), given) for given in closing]


def _held(inputs: list[Timed]) -> list[Key | Drag]:
    """The presses that would bring back what is held after these inputs."""
    held: dict[str, Key | Drag] = {}
    for timed in inputs:
        match given := timed.input:
            case Key(action="down"):
                held[given.code] = given
            case Key(action="up"):
                held.pop(given.code, None)
            case Drag(phase="end"):
                held.pop("", None)
            case Drag():
                held[""] = replace(given, phase="start")
    return list(held.values())
