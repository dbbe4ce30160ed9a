"""The mouse device and the touchscreen."""

import time
from dataclasses import dataclass
from typing import Any

from webpanel.bridges.errors import Busy
from webpanel.bridges.input_settings import wheel_notch
from webpanel.bridges.model import Button, Delivery, DragPhase, Spot
from webpanel.bridges.unity_cli.client import BRIEF, CliClient, preparing
from webpanel.bridges.unity_cli.devices import TAP_SECONDS, HeldDevices, read_devices
from webpanel.core.errors import Refused

MOUSE, TOUCH = "input_mouse", "input_touch"


def _position(at: Spot, x_name: str = "x", y_name: str = "y") -> dict[str, Any]:
    # The devices count from the bottom left.
    x, y = at.pixel
    return {x_name: round(x, 2), y_name: round(at.geometry.height - max(0.5, y), 2)}


class CliMouse:
    drags_by_device = True

    def __init__(self, client: CliClient) -> None:
        self._client = client
        self._held = HeldDevices(client)
        self._up_at: dict[Button, float] = {}

    def click(self, at: Spot, button: Button, seconds: float) -> Delivery:
        # The bridge's own click is down and up within one frame, which a game that polls never sees.
        if button in self._held and read_devices(self._client).left_is_down:
            raise Refused("A drag is holding that button. End it first.")
        self._aim(at, button)
        seconds = seconds or TAP_SECONDS
        self._send(action="button", button=button, buttonAction="press", holdSeconds=seconds)
        self._up_at[button] = time.monotonic() + seconds + TAP_SECONDS / 2
        return Delivery()

    def look(self, right: float, down: float) -> Delivery:
        return self._send(action="move", x=right, y=-down, absolute=False)

    def scroll(self, right: float, down: float) -> Delivery:
        notch = wheel_notch(self._client.project)
        return self._send(action="scroll", deltaX=right * notch, deltaY=-down * notch)

    def drag(self, phase: DragPhase, at: Spot) -> Delivery:
        if phase == "start":
            self._aim(at, "left", unless_held=True)
            with self._held.pressing("left"):
                return self._send(action="button", button="left", buttonAction="press")
        if "left" not in self._held:
            raise Refused("The drag has already ended. Start another.", code="no-drag")
        self._send(action="move", **_position(at))
        if phase == "end":
            self._send(action="button", button="left", buttonAction="release")
            self._held.discard("left")
        return Delivery()

    def _aim(self, at: Spot, button: Button, *, unless_held: bool = False) -> None:
        # A press during the last one's hold would merge with it, and be cut short by its release.
        wait = self._up_at.get(button, 0) - time.monotonic()
        if wait > 2 * TAP_SECONDS:
            raise Busy("A long press is still holding that button. Try again when it has ended.")
        time.sleep(max(0.0, wait))
        if unless_held and button not in self._held and read_devices(self._client).left_is_down:
            raise Refused("Another client is holding the mouse button. Try again when it has let go.")
        with preparing():
            self._send(action="move", **_position(at))

    def _send(self, **params: Any) -> Delivery:
        self._client.send(MOUSE, params, BRIEF)
        return Delivery()


@dataclass
class CliTouch:
    client: CliClient

    def tap(self, at: Spot, seconds: float) -> Delivery:
        seconds = seconds or TAP_SECONDS
        return self._send(seconds, action="tap", holdSeconds=seconds, **_position(at))

    def swipe(self, start: Spot, end: Spot, seconds: float) -> Delivery:
        ends = _position(start, "startX", "startY") | _position(end, "endX", "endY")
        return self._send(seconds, action="swipe", duration=max(1, round(seconds * 1000)), **ends)

    def pinch(self, centre: Spot, start: float, end: float) -> Delivery:
        width, middle = centre.geometry.width, _position(centre, "centerX", "centerY")
        return self._send(0, action="pinch", startDistance=start * width, endDistance=end * width, **middle)

    def _send(self, seconds: float, **params: Any) -> Delivery:
        # Older builds answer only when the gesture is over.
        self.client.send(TOUCH, params, BRIEF + seconds)
        return Delivery()
