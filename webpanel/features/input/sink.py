"""Where input goes. The queue, what is held and the journal are the same for every sink."""

from collections.abc import Callable
from typing import Protocol

from webpanel.bridges.inputs import Drag, Holdable, Input, Receipt
from webpanel.bridges.model import Point

OnSent = Callable[[float, Input], None]


class InputSink(Protocol):
    """Used by the input thread alone. It raises `NeverRan` or `Refused` only if nothing reached the game."""

    def takes(self, given: Input) -> bool:
        """Whether this is still the way for it."""

    def opens_at(self) -> float:
        """When it will next take a press."""

    def send(self, given: Input, deadline: float, on_sent: OnSent) -> Receipt:
        """Anything but a release. `on_sent` gets when it left, and the input as a replay should send it."""

    def release(self, ending: Holdable, *, force: bool) -> None:
        """Ends what it was sent earlier. `force` lets go of a key even in a paused game."""

    def drag_pixel(self, drag: Drag) -> Point:
        """Where a point lies in the picture that the drag began on."""
