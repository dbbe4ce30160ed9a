"""`input_touch`. The game gets a whole gesture at once, though the real bridge plays it over frames."""

import time
from typing import Any

import msgspec

from ..call import Call, Params
from ..wire import RefusedError, Result
from .simulation import InputParams, perform, unknown

FIELDS = {
    "tap": ("x", "y", "touchId", "holdSeconds"),
    "swipe": ("startX", "startY", "endX", "endY", "duration", "touchId"),
    "pinch": ("centerX", "centerY", "startDistance", "endDistance"),
    "multi": ("touches",),
}

PINCH_PIXELS = 120  # that zoom as far as a notch of the wheel


class Finger(Params):
    x: float = 0
    y: float = 0
    phase: str = "began"


class TouchParams(InputParams):
    x: float = 0
    y: float = 0
    touch_id: int = 0
    start_x: float = 0
    start_y: float = 0
    end_x: float = 0
    end_y: float = 0
    duration: int = 500
    center_x: float | None = None
    center_y: float | None = None
    start_distance: float = 100
    end_distance: float = 200
    touches: tuple[Any, ...] = ()


def simulate(call: Call, params: TouchParams) -> Result:
    return perform(call, params, _step)


def _step(call: Call, params: TouchParams) -> None:
    devices, seconds = call.domain.devices, 0.0
    match params.action:
        case "tap":
            seconds = params.hold_seconds
            devices.touch((params.x, params.y), down=True, seconds=seconds)
            devices.touch((params.x, params.y), down=False)
        case "swipe":
            seconds = params.duration / 1000
            devices.touch((params.start_x, params.start_y), down=True, seconds=seconds)
            devices.touch((params.end_x, params.end_y), down=True)
            devices.touch((params.end_x, params.end_y), down=False)
        case "pinch":
            if devices.observed:
                call.editor.game.scroll((params.end_distance - params.start_distance) / PINCH_PIXELS)
        case "multi":
            _multi(call, [call.parse(Finger, given) for given in params.touches])
        case _:
            raise unknown(call, params.action)
    values = msgspec.to_builtins(params)
    call.package.gestures.append({name: values[name] for name in ("action", *FIELDS[params.action])})
    if call.package.old:
        time.sleep(max(0, seconds))  # on the main thread


def _multi(call: Call, fingers: list[Finger]) -> None:
    if not fingers:
        raise RefusedError("touches is required")
    devices = call.domain.devices
    for index, finger in enumerate(fingers):
        if finger.phase == "ended":
            devices.touches.pop(index, None)
        else:
            devices.touches[index] = finger.x, finger.y
    devices.touch((fingers[0].x, fingers[0].y), down=0 in devices.touches)
