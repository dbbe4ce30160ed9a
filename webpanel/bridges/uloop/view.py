"""The Game view's size, and the Device Simulator."""

from dataclasses import dataclass
from typing import Any

from msgspec import field

from webpanel.bridges.model import ViewKind, ViewMode, ViewSize
from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.client import UloopClient

SIZE = "set-game-view-size"
MODE = "game-view-mode"
VIEWS: dict[str, ViewKind] = {"gameview": "game", "simulator": "simulator"}


class ViewResult(wire.UloopResult):
    view: str = ""
    current_width: int = 0
    current_height: int = 0
    device: str | None = None
    available_devices: list[str] = field(default_factory=list)


@dataclass
class UloopView:
    client: UloopClient

    def size(self) -> ViewSize:
        return self._size({})

    def resize(self, width: int, height: int) -> ViewSize:
        return self._size({"Width": width, "Height": height})

    def reset(self) -> ViewSize:
        return self._size({"Reset": True})

    def mode(self) -> ViewMode:
        return self._mode(self.client.optional(MODE, {"ListDevices": True}))

    def switch(self, view: ViewKind, device: str | None) -> ViewMode:
        return self._mode({"Device": device} if device else {"To": "GameView" if view == "game" else "Simulator"})

    def _size(self, params: dict[str, Any]) -> ViewSize:
        result = self.client.call(SIZE, params, ViewResult)
        return ViewSize(result.current_width, result.current_height, result.warning or None)

    def _mode(self, params: dict[str, Any]) -> ViewMode:
        result = self.client.call(MODE, params, ViewResult)
        return ViewMode(VIEWS.get(result.view.lower()), result.device, result.available_devices, result.warning or None)
