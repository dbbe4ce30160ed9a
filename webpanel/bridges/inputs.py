"""The inputs that can be sent to a game."""

from typing import Annotated, Literal, Protocol

from msgspec import Meta, Struct
from msgspec.structs import replace

from webpanel.bridges.model import Button, DragPhase, KeyAction, Point

Fraction = Annotated[float, Meta(ge=0, le=1)]
Amount = Annotated[float, Meta(ge=-100_000, le=100_000)]
Gesture = Annotated[float, Meta(gt=0, le=5)]
Route = Literal["ui", "device"]
Axis = Annotated[float, Meta(ge=-1, le=1)]
# In the order of the Input System's GamepadButton.
PadButton = Literal[
    "up", "down", "left", "right", "north", "east", "south", "west",
    "left_stick", "right_stick", "left_shoulder", "right_shoulder", "start", "select",
]  # fmt: skip
DRAG, FINGERS, GAMEPAD = "the drag", "the touch screen", "the gamepad"


class LivePointer(Protocol):
    """The capability to take `move` and `button`. Only the streamer has it."""


class LiveDevices(Protocol):
    """The capability to take `touch` and `gamepad`. Only the streamer has it."""


class Position(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    x: Fraction
    y: Fraction
    frame: int | None = None  # the picture that the point was taken from


class Press(Position, kw_only=True, frozen=True):
    button: Button = "left"
    route: Route | Literal["auto"] = "auto"


class Click(Press, tag_field="kind", tag="click", frozen=True):
    pass


class LongPress(Press, tag_field="kind", tag="long_press", kw_only=True, frozen=True):
    # The Editor does nothing else meanwhile, and an agent's command gives up after 10 s.
    seconds: Annotated[float, Meta(gt=0, le=5)] = 0.6


class MouseButton(Press, tag_field="kind", tag="button", kw_only=True, frozen=True):
    action: Literal["down", "up"]


class Move(Position, tag_field="kind", tag="move", frozen=True):
    """The mouse, with any button that is held."""


class Drag(Position, tag_field="kind", tag="drag", kw_only=True, frozen=True):
    """One phase of a drag, or a whole one to (`to_x`, `to_y`)."""

    phase: DragPhase | None = None
    to_x: Fraction | None = None
    to_y: Fraction | None = None

    def __post_init__(self) -> None:
        if [self.to_x is None, self.to_y is None] != [self.phase is not None] * 2:
            raise ValueError("a drag takes either a phase, or to_x and to_y")


class Tap(Position, tag_field="kind", tag="tap", kw_only=True, frozen=True):
    seconds: Gesture = 0.1


class Swipe(Position, tag_field="kind", tag="swipe", kw_only=True, frozen=True):
    to_x: Fraction
    to_y: Fraction
    seconds: Gesture = 0.3


class Pinch(Position, tag_field="kind", tag="pinch", kw_only=True, frozen=True):
    """Around the point. The distances between the fingers are fractions of the picture's width."""

    start: Fraction
    end: Fraction


class Unplaced(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag=str.lower):
    pass


class Scroll(Unplaced, frozen=True):
    """In wheel notches, right and down."""

    dx: Amount = 0
    dy: Amount = 0


class Look(Unplaced, frozen=True):
    """Mouse movement in pixels, right and down."""

    dx: Amount = 0
    dy: Amount = 0


class Key(Unplaced, frozen=True):
    code: Annotated[str, Meta(max_length=40)]
    action: KeyAction = "press"


class Text(Unplaced, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=1000)]


class Finger(Struct, frozen=True, forbid_unknown_fields=True):
    id: Annotated[int, Meta(ge=0, le=9)]
    x: Fraction
    y: Fraction


class Fingers(Unplaced, tag="touch", frozen=True):
    """All that are on the screen now. One that is left out is lifted."""

    fingers: Annotated[tuple[Finger, ...], Meta(max_length=10)] = ()
    frame: int | None = None

    def __post_init__(self) -> None:
        if len({finger.id for finger in self.fingers}) < len(self.fingers):
            raise ValueError("each finger needs an id of its own")


class Gamepad(Unplaced, frozen=True, omit_defaults=True):
    """Its whole state. The sticks count right and down."""

    buttons: Annotated[tuple[PadButton, ...], Meta(max_length=14)] = ()
    left_x: Axis = 0
    left_y: Axis = 0
    right_x: Axis = 0
    right_y: Axis = 0
    left_trigger: Fraction = 0
    right_trigger: Fraction = 0


class Release(Unplaced, frozen=True):
    """Lets go of all that the sender holds."""


StreamedOnly = Move | MouseButton | Fingers | Gamepad
Input = Click | LongPress | Drag | Scroll | Look | Key | Text | Tap | Swipe | Pinch | StreamedOnly | Release
Holdable = Key | Drag | MouseButton | Fingers | Gamepad


class Receipt(Struct, frozen=True, omit_defaults=True):
    route: Route | Literal["touch"] | None = None
    pixel: Point | None = None  # where it landed, in game pixels from the top left
    hit: str | None = None
    estimated: bool = False  # the hit is read off the outlines, as a ray would have delayed the click
    warning: str | None = None
    pending: bool = False  # a release that will be sent as soon as Unity can take it


def hold_of(given: Input) -> tuple[str, Holdable] | None:
    """The name of what an input holds or lets go of, and the input that lets go of it."""
    match given:
        case Key(action="down" | "up"):
            return given.code, Key(given.code, "up")
        case Drag(phase=str()):
            return DRAG, replace(given, phase="end")
        case MouseButton():
            return f"the {given.button} button", replace(given, action="up")
        case Fingers():
            return FINGERS, Fingers(frame=given.frame)
        case Gamepad():
            return GAMEPAD, Gamepad()
    return None


def lets_go(given: Input) -> bool:
    hold = hold_of(given)
    return hold[1] == given if hold else isinstance(given, Release)


def is_stream(given: Input) -> bool:
    return isinstance(given, Look | Scroll | Move | Fingers | Gamepad) or (
        isinstance(given, Drag) and given.phase == "move"
    )


def merged(earlier: Input, later: Input) -> Input | None:
    """One input that does the work of both, where there is one."""
    match earlier, later:
        case (Look() as first, Look() as second) | (Scroll() as first, Scroll() as second):
            return replace(first, dx=first.dx + second.dx, dy=first.dy + second.dy)
        case (Drag(phase="move"), Drag(phase="move")) | (Move(), Move()):
            return later
    return None
