"""Calls straight to the Editor, with no panel between."""

import base64
from pathlib import Path
from typing import Any

from tests.support.agent import Agent
from tests.support.cli_agent import CliAgent
from tests.support.mcp_agent import McpAgent
from tests.support.simulated import SimulatedEditor

PICTURE = (1280, 720)


class UloopDirect:
    def __init__(self, unity: SimulatedEditor) -> None:
        self._agent = Agent(unity)
        self._folder = unity.project.parent / "captures"
        self._folder.mkdir(exist_ok=True)

    def call(self, method: str, **params: Any) -> dict[str, Any]:
        result = self._agent.call(method, **params)
        if not result["Success"]:
            raise RuntimeError(f"{method} failed: {result}")
        return result

    def capture(self, scale: float = 1.0) -> bytes:
        shots = self.call(
            "screenshot", CaptureMode="rendering", ResolutionScale=scale, OutputDirectory=str(self._folder)
        )
        file = Path(shots["Screenshots"][0]["ImagePath"])
        png = file.read_bytes()
        file.unlink()
        return png


class CliDirect:
    def __init__(self, unity: SimulatedEditor) -> None:
        self._agent = CliAgent(unity)

    def slide(self, across: float, _point: tuple[float, float]) -> None:
        self._agent.call("click_ui_element", elementPath="/Canvas/GateSlider", position={"x": across, "y": 0.5})

    def capture(self, scale: float = 1.0) -> bytes:
        width, height = (round(side * scale) for side in PICTURE)
        shot = self._agent.call(
            "capture_screenshot", captureMode="game", includeUI=False, encodeAsBase64=True, width=width, height=height
        )
        Path(shot["path"]).unlink()
        return base64.b64decode(shot["base64Data"])


class McpDirect:
    def __init__(self, unity: SimulatedEditor) -> None:
        self._agent = McpAgent(unity)

    def slide(self, _across: float, point: tuple[float, float]) -> None:
        position = [point[0], 1 - point[1]]
        self._agent.call("ui_click", position=position, normalized=True, wait_frames=0, text_changes=False)

    def capture(self, scale: float = 1.0) -> bytes:
        shot = self._agent.call("capture_screenshot", view="game", max_size=round(PICTURE[0] * scale))
        return base64.b64decode(shot["image"])


DIRECT = {"uloop": UloopDirect, "unity-cli": CliDirect, "unity-mcp": McpDirect}
