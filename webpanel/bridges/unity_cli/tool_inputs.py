"""The calls of the input commands, as inputs."""

from dataclasses import dataclass
from typing import Any

import msgspec

from webpanel.bridges.input_settings import wheel_notch
from webpanel.bridges.inputs import Click, Drag, Key, LongPress, Look, Pinch, Scroll, Swipe, Tap, Text
from webpanel.bridges.model import Button, Geometry
from webpanel.bridges.tool_inputs import (
    CODES,
    Played,
    amount,
    fraction,
    from_bottom,
    gesture_seconds,
    key_held,
    whole_drag,
)
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.client import BRIEF, CliClient
from webpanel.bridges.unity_cli.devices import TAP_SECONDS

BUTTONS: dict[str, Button] = {"left": "left", "right": "right", "middle": "middle"}
LONGEST_TEXT, MOST_CLICKS = 1000, 10


class Simulated(wire.CliShape):
    action: str = ""
    key: str = ""
    keys: tuple[str, ...] = ()
    text: str = ""
    hold_seconds: float = 0
    button: str = "left"
    button_action: str = "press"
    click_count: int = 1
    x: float = 0
    y: float = 0
    absolute: bool = True
    start_x: float = 0
    start_y: float = 0
    end_x: float = 0
    end_y: float = 0
    delta_x: float = 0
    delta_y: float = 0
    duration: float = 500
    center_x: float | None = None
    center_y: float | None = None
    start_distance: float = 100
    end_distance: float = 200


class Step(wire.CliShape):
    type: str
    params: Simulated


class Sequence(wire.CliShape):
    sequence: list[Step]
    delay_between: float = 100


class Place(wire.CliShape):
    x: float
    y: float


class Pointer(wire.CliShape):
    position: Place


class PointerState(wire.CliShape):
    mouse: Pointer


@dataclass
class ToolInputs:
    """For one call."""

    client: CliClient
    geometry: Geometry
    moved_to: Place | None = None

    def played(self, tool: str, arguments: dict[str, Any]) -> Played:
        if tool in ("input_keyboard", "input_mouse", "input_touch"):
            arguments = {"sequence": [{"type": tool.removeprefix("input_"), "params": arguments}]}
        elif tool != "create_input_sequence":
            return []
        try:
            call = msgspec.convert(arguments, Sequence, strict=False)
        except msgspec.ValidationError:
            return []
        devices = {"keyboard": _keys, "mouse": self._mouse, "touch": self._touch}
        return [
            (number * max(0, call.delay_between) / 1000 + later, given)
            for number, step in enumerate(call.sequence)
            if step.type in devices
            for later, given in devices[step.type](step.params)
        ]

    def _mouse(self, call: Simulated) -> Played:
        match call.action:
            case "move" if call.absolute:
                self.moved_to = Place(call.x, call.y)
                return [(0, Drag(**self._mouse_place(), phase="move"))]
            case "move":
                return [(0, Look(amount(call.x), amount(-call.y)))]
            case "scroll":
                notch = wheel_notch(self.client.project)
                return [(0, Scroll(amount(call.delta_x / notch), amount(-call.delta_y / notch)))]
            case "drag" if call.button == "left":
                self.moved_to = Place(call.end_x, call.end_y)
                return whole_drag(from_bottom(self.geometry, call.start_x, call.start_y), self._mouse_place(), 0)
            case "click" | "button" if call.button in BUTTONS:
                return self._press(call, BUTTONS[call.button])
        return []

    def _press(self, call: Simulated, button: Button) -> Played:
        at, is_down = self._mouse_place(), call.button_action == "press"
        click = Click(**at, button=button, route="device")
        if call.action == "click":
            return [(0, click)] * min(call.click_count, MOST_CLICKS)
        if is_down and call.hold_seconds > 0:
            return [(0, LongPress(**at, button=button, route="device", seconds=gesture_seconds(call.hold_seconds)))]
        if button == "left":
            return [(0, Drag(**at, phase="start" if is_down else "end"))]
        # Only the stream could replay a hold of another button.
        return [(0, click)] if is_down else []

    def _mouse_place(self) -> dict[str, Any]:
        """A press names no point, and any client may have moved the mouse."""
        place = self.moved_to or self.client.call("get_current_input_state", {}, PointerState, BRIEF).mouse.position
        return from_bottom(self.geometry, place.x, place.y)

    def _touch(self, call: Simulated) -> Played:
        geometry = self.geometry
        match call.action:
            case "tap":
                seconds = gesture_seconds(call.hold_seconds or TAP_SECONDS)
                return [(0, Tap(**from_bottom(geometry, call.x, call.y), seconds=seconds))]
            case "swipe":
                start = from_bottom(geometry, call.start_x, call.start_y)
                x, y = from_bottom(geometry, call.end_x, call.end_y).values()
                return [(0, Swipe(**start, to_x=x, to_y=y, seconds=gesture_seconds(call.duration / 1000)))]
            case "pinch":
                x = geometry.width / 2 if call.center_x is None else call.center_x
                y = geometry.height / 2 if call.center_y is None else call.center_y
                near, far = (fraction(pixels / geometry.width) for pixels in (call.start_distance, call.end_distance))
                return [(0, Pinch(**from_bottom(geometry, x, y), start=near, end=far))]
        return []


def _keys(call: Simulated) -> Played:
    if call.action == "type":
        return [(0, Text(call.text[at : at + LONGEST_TEXT])) for at in range(0, len(call.text), LONGEST_TEXT)]
    names = call.keys if call.action == "combo" else (call.key,)
    codes = [CODES[name] for name in map(str.lower, names) if name in CODES]
    if call.action == "release":
        return [(0, Key(code, "up")) for code in codes]
    if call.action == "press" and call.hold_seconds <= 0:
        return [(0, Key(code, "down")) for code in codes]
    return [each for code in codes for each in key_held(code, max(call.hold_seconds, 0.001))]
