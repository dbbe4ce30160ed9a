"""The calls of the simulate-* tools, as inputs."""

import math
from typing import Any

from webpanel.bridges.inputs import Click, Drag, Key, LongPress, Look, Release, Route, Scroll
from webpanel.bridges.model import Button, DragPhase, Geometry
from webpanel.bridges.tool_inputs import CODES, Played, amount, from_top, gesture_seconds, key_held, whole_drag
from webpanel.bridges.uloop import keyboard, pointer, wire

PHASES: dict[str, DragPhase] = {"DragStart": "start", "DragMove": "move", "DragEnd": "end"}
BUTTONS: dict[str, Button] = {"Right": "right", "Middle": "middle"}
UI_HOLD_SECONDS = 0.5


class Simulated(wire.UloopShape):
    action: str = ""
    key: str = ""
    button: str = "Left"
    duration: float = 0
    x: float = 0
    y: float = 0
    from_x: float = 0
    from_y: float = 0
    drag_speed: float = 2000
    delta_x: float = 0
    delta_y: float = 0
    scroll_x: float = 0
    scroll_y: float = 0
    dry_run: bool = False
    bypass_raycast: bool = False


def played(tool: str, arguments: dict[str, Any], geometry: Geometry, notch: int) -> Played:
    if tool not in (keyboard.TOOL, pointer.MOUSE, pointer.UI):
        return []
    call = wire.shaped(arguments, Simulated)
    if tool == keyboard.TOOL:
        return _keys(call)
    # One that bypasses the raycast goes to a path, and not to a point.
    if call.dry_run or call.bypass_raycast:
        return []
    return _pointer(call, "ui" if tool == pointer.UI else "device", geometry, notch)


def _keys(call: Simulated) -> Played:
    if call.action == "ReleaseAll":
        return [(0, Release())]
    if not (code := CODES.get(call.key.lower())):
        return []
    if call.action in ("KeyDown", "KeyUp"):
        return [(0, Key(code, "down" if call.action == "KeyDown" else "up"))]
    return key_held(code, call.duration)


def _pointer(call: Simulated, route: Route, geometry: Geometry, notch: int) -> Played:
    at, button = from_top(geometry, call.x, call.y), BUTTONS.get(call.button, "left")
    match call.action:
        case "LongPress":
            seconds = gesture_seconds(call.duration or UI_HOLD_SECONDS)
            return [(0, LongPress(**at, button=button, route=route, seconds=seconds))]
        case "Drag":
            pixels = math.dist((call.from_x, call.from_y), (call.x, call.y))
            seconds = pixels / call.drag_speed if call.drag_speed else 0
            return whole_drag(from_top(geometry, call.from_x, call.from_y), at, seconds)
        case "DragStart" | "DragMove" | "DragEnd":
            return [(0, Drag(**at, phase=PHASES[call.action]))]
        case "MoveDelta" | "SmoothDelta":
            return [(0, Look(amount(call.delta_x), amount(-call.delta_y)))]
        case "Scroll":
            return [(0, Scroll(amount(call.scroll_x / notch), amount(-call.scroll_y / notch)))]
        case "Click" | "":
            return [(0, Click(**at, button=button, route=route))]
    return []
