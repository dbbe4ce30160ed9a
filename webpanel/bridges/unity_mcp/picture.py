"""Captures. The server renders one camera off-screen, and does not say how large the picture was before it shrank."""

import math
import time
from typing import Annotated

from msgspec import Meta

from webpanel.bridges import pixels
from webpanel.bridges.model import Capture, Geometry, WindowMatch
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.client import TIMEOUT, McpClient
from webpanel.core.errors import Unsupported

CAMERAS = "render_camera_info"
UNSCALED = 16_384
SMALLEST_EDGE = 64
STALE_SECONDS = 2.0
SIZE_CHECK_SECONDS = 1.0
# A check that takes longer comes less often, or it would cost as much as the frames. Clicks need it, so not much less.
QUICK_CHECK, MAX_SLOWDOWN = 0.025, 4.0

Edge = Annotated[int, Meta(ge=1, le=UNSCALED)]


class McpScreenshot(wire.McpShape):
    image: bytes
    width: Edge
    height: Edge


class CameraSize(wire.McpShape):
    pixel_width: float = 0
    pixel_height: float = 0


class Cameras(wire.McpShape):
    cameras: list[CameraSize]


class McpPicture:
    needs_game_tab = False

    def __init__(self, client: McpClient) -> None:
        self._client = client
        self._game: Geometry | None = None
        self._cameras: Cameras | None = None
        self._check_at = -math.inf

    def capture(self, scale: float) -> Capture:
        if scale < 1:
            self._check_size()
        if scale < 1 and (game := self._game):
            edge = max(SMALLEST_EDGE, math.ceil(max(game.width, game.height) * scale))
            shot = self._shoot("game", edge)
            if _is_shrunk_from(shot, game, edge):
                return Capture(shot.image, shot.width, shot.height, game)
        self._game = None
        shot = self._shoot("game", UNSCALED)
        self._game = Geometry(shot.width, shot.height)
        return Capture(shot.image, shot.width, shot.height, self._game)

    def capture_windows(self, name: str, match: WindowMatch) -> list[bytes]:
        wanted = name.lower()
        if not {"exact": wanted == "scene", "prefix": "scene".startswith(wanted), "contains": wanted in "scene"}[match]:
            raise Unsupported(
                "Through UnityMCP only the window named Scene can be captured. It copies the others from the "
                "desktop, which fails whenever the browser is in front."
            )
        return [self._shoot("scene", UNSCALED).image]

    def _check_size(self) -> None:
        """A new resolution of the same shape shrinks to the same picture. Only the cameras' sizes give it away."""
        started = time.monotonic()
        if started < self._check_at:
            return
        has_tool = CAMERAS in self._client.catalog()
        cameras = self._client.read(CAMERAS, {"include_matrices": False}, Cameras) if has_tool else None
        if cameras is None or cameras != self._cameras:
            self._game = None
        slowdown = min(MAX_SLOWDOWN, max(1.0, (time.monotonic() - started) / QUICK_CHECK))
        self._cameras, self._check_at = cameras, time.monotonic() + SIZE_CHECK_SECONDS * slowdown

    def _shoot(self, view: str, edge: int) -> McpScreenshot:
        reply = self._client.call(
            "capture_screenshot", {"view": view, "max_size": edge}, TIMEOUT, queue_for=STALE_SECONDS
        )
        shot = wire.shaped(reply, McpScreenshot)
        if not shot.image.startswith(b"\x89PNG"):
            raise wire.unreadable("it holds no picture")
        shot.image = pixels.opaque(shot.image)
        return shot


def _is_shrunk_from(shot: McpScreenshot, game: Geometry, edge: int) -> bool:
    scale = min(1.0, edge / max(game.width, game.height))
    return abs(game.width * scale - shot.width) < 1 and abs(game.height * scale - shot.height) < 1
