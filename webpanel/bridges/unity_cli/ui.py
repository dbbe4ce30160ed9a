"""Clicks on UI elements, which need no Input System."""

from dataclasses import dataclass
from typing import Any

from webpanel.bridges.capabilities import Targets
from webpanel.bridges.model import Button, Delivery, Spot
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.client import BRIEF, CliClient, preparing
from webpanel.core.errors import Refused


class Clicked(wire.CliShape):
    warnings: list[str] | None = None


@dataclass
class CliUiPointer:
    client: CliClient
    targets: Targets

    def click(self, at: Spot, button: Button, seconds: float) -> Delivery:
        # The bridge clicks a path with no hit test, so only a new survey can say that it is still at this point.
        with preparing():
            survey = self.targets.survey(colliders=False)
        x, y = survey.geometry.fraction(*at.pixel)
        elements = [target for target in survey.targets if target.kind == "ui"]
        target = next((element for element in elements if element.bounds.holds(x, y)), None)
        # The bridge's path is an object's, which an element of UI Toolkit is not.
        if target is None or target.element:
            return Delivery()
        if sum(element.path == target.path for element in elements) > 1:
            return Delivery(warning=f"Several elements are at {target.path}, and unity-cli cannot tell them apart.")
        box = target.bounds
        within = {"x": (x - box.x) / (box.width or 1), "y": 1 - (y - box.y) / (box.height or 1)}
        params: dict[str, Any] = {"elementPath": f"/{target.path}", "clickType": button, "position": within}
        if seconds:
            # Unity 2022 does not resume a wait while paused, and every client's commands would queue behind it.
            if self.client.state and self.client.state.is_paused:
                raise Refused("A long press cannot end while the game is paused. Resume it first.", code="paused")
            params["holdDuration"] = round(seconds * 1000)
        clicked = self.client.call("click_ui_element", params, Clicked, BRIEF + seconds)
        return Delivery(target.path, " ".join(clicked.warnings or []) or None)
