"""What a bridge's own tool sent to the game, as the panel's inputs, so that it can be recorded."""

from typing import Any

from webpanel.bridges.inputs import Drag, Input, Key
from webpanel.bridges.keys import KEYS
from webpanel.bridges.model import Geometry

# Each with its seconds from the start of the call.
Played = list[tuple[float, Input]]

CODES = {name.lower(): code for code, name in KEYS.items()}
LONGEST_GESTURE, LARGEST_AMOUNT = 5.0, 100_000.0


def fraction(value: float) -> float:
    return min(1.0, max(0.0, value))


def amount(value: float) -> float:
    return min(LARGEST_AMOUNT, max(-LARGEST_AMOUNT, value))


def gesture_seconds(seconds: float) -> float:
    return min(LONGEST_GESTURE, max(0.01, seconds))


def from_top(geometry: Geometry, x: float, y: float) -> dict[str, Any]:
    """An input's `x` and `y`, for a game pixel."""
    return dict(zip("xy", map(fraction, geometry.fraction(x, y)), strict=True))


def from_bottom(geometry: Geometry, x: float, y: float) -> dict[str, Any]:
    return from_top(geometry, x, geometry.height - y)


def key_held(code: str, seconds: float) -> Played:
    return [(0, Key(code, "down")), (seconds, Key(code, "up"))] if seconds > 0 else [(0, Key(code))]


def whole_drag(start: dict[str, Any], end: dict[str, Any], seconds: float) -> Played:
    return [
        (0, Drag(**start, phase="start")),
        (seconds / 2, Drag(**end, phase="move")),
        (seconds, Drag(**end, phase="end")),
    ]
