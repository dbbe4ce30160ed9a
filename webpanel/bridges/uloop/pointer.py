"""The mouse device, the UI's pointer, and the dry-run ray."""

from dataclasses import dataclass
from typing import Any

from webpanel.bridges.input_settings import wheel_notch
from webpanel.bridges.model import Button, Delivery, DragPhase, Hit, Spot
from webpanel.bridges.uloop.client import UloopClient
from webpanel.bridges.uloop.inputs import InputResult, call_device

MOUSE = "simulate-mouse-input"
UI = "simulate-mouse-ui"


class PointerResult(InputResult):
    hit: bool = False
    hit_game_object_name: str = ""
    hit_game_object_path: str = ""
    hit_path: str = ""
    hit_layer_name: str = ""
    distance: float | None = None

    def delivery(self) -> Delivery:
        warning = self.interruption or self.warning
        return Delivery(self.hit_path or self.hit_game_object_name or None, warning or None)


def _position(at: Spot) -> dict[str, Any]:
    # Top-left, as the picture is: the Editor flips Y itself.
    x, y = at.pixel
    return {"X": round(x, 2), "Y": round(y, 2)}


def _press(at: Spot, button: Button, seconds: float) -> dict[str, Any]:
    action = {"Action": "LongPress", "Duration": seconds} if seconds else {"Action": "Click"}
    return {**action, **_position(at), "Button": button.title()}


@dataclass
class UloopMouse:
    client: UloopClient

    def click(self, at: Spot, button: Button, seconds: float) -> Delivery:
        return self._call(_press(at, button, seconds)).delivery()

    def look(self, right: float, down: float) -> Delivery:
        return self._call({"Action": "MoveDelta", "DeltaX": right, "DeltaY": -down}).delivery()

    def scroll(self, right: float, down: float) -> Delivery:
        notch = wheel_notch(self.client.project)
        return self._call({"Action": "Scroll", "ScrollX": right * notch, "ScrollY": -down * notch}).delivery()

    def cast(self, at: Spot) -> Hit | None:
        result = self._call({"Action": "Click", "DryRun": True, **_position(at)})
        if not result.hit:
            return None
        path = result.hit_game_object_path or result.hit_game_object_name
        return Hit("collider", path, result.hit_layer_name, result.distance)

    def _call(self, params: dict[str, Any]) -> PointerResult:
        return call_device(self.client, MOUSE, params, PointerResult)


@dataclass
class UloopUiPointer:
    client: UloopClient
    drags_by_device: bool = False

    def click(self, at: Spot, button: Button, seconds: float) -> Delivery:
        return self.client.call(UI, _press(at, button, seconds), PointerResult).delivery()

    def drag(self, phase: DragPhase, at: Spot) -> Delivery:
        params = {"Action": f"Drag{phase.title()}", **_position(at), "DragSpeed": 0}
        return self.client.call(UI, params, PointerResult).delivery()
