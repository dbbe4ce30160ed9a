"""Clicks on uGUI, the only input of this bridge that reaches the game."""

import re
from dataclasses import dataclass

from webpanel.bridges.model import Button, Delivery, Spot
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.client import McpClient
from webpanel.core.errors import Refused, Unsupported

TOOL = "ui_click"
# An escaped character, or the index that tells namesakes apart.
PATH_SYNTAX = re.compile(r"\\([\\/\[])|\[\d+\](?=/|$)")
NO_EVENT_SYSTEM = "The scene has no active EventSystem, and UnityMCP can click only through one."


class McpClick(wire.McpShape):
    clicked: bool
    hit: str | None = None
    handler: str | None = None
    stopped_at: str | None = None
    at: tuple[float, float] | None = None


@dataclass
class McpPointer:
    client: McpClient

    def click(self, at: Spot, button: Button, seconds: float) -> Delivery:
        if button != "left":
            raise Unsupported(f"UnityMCP can click only with the left button, not the {button} one.")
        if seconds:
            raise Unsupported("UnityMCP cannot hold a button down. Use an ordinary click.")
        x, y = at.pixel
        # From the bottom left, where the top edge is already outside the screen.
        position = [round(x, 2), round(min(at.geometry.height - y, at.geometry.height - 0.5), 2)]
        try:
            # Waiting for a frame would step a paused game, and never end in one that stands still.
            reply = self.client.act(TOOL, {"position": position, "wait_frames": 0, "text_changes": False})
        except Refused as refusal:
            if wire.code_of(refusal) != "conflict":
                raise
            # One code covers a stopped game, a scene with no EventSystem and an empty spot.
            if "play mode" in str(refusal):
                raise Refused("The game is stopped. Press Play.", code="not-playing") from refusal
            return Delivery(warning=NO_EVENT_SYSTEM if "No EventSystem" in str(refusal) else None)
        return _delivery(wire.shaped(reply, McpClick))


def _delivery(click: McpClick) -> Delivery:
    hit = plain_path(click.handler or click.hit or "") or "The UI there"
    # Not clicked, yet pressed: a slider acts on the press alone, and a control may switch itself off as it is pressed.
    if click.clicked or click.handler or click.stopped_at == "down":
        return Delivery(hit)
    if click.stopped_at == "click":
        return Delivery(hit, f"{hit} does nothing with a click.")
    raise Refused(f"{hit} did not take the click. It is inactive, or not interactable.", code="not-clicked")


def plain_path(path: str) -> str:
    """One of the server's paths, as the panel writes it."""
    return PATH_SYNTAX.sub(r"\1", path.removeprefix("/"))
