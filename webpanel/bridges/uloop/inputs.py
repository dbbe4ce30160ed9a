"""What the input tools share."""

from typing import Any

from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.client import R, UloopClient
from webpanel.core.errors import Refused, Unsupported

NO_INPUT_SYSTEM = (
    "Keys and the mouse device need Unity's Input System, so clicks reach only UI. Install com.unity.inputsystem, "
    "and enable it under Active Input Handling in Player Settings."
)


class InputResult(wire.UloopResult):
    interrupted_by_pause_point: bool = False
    pause_point_id: str = "a pause point"
    press_delivered_to_game: bool | None = None

    @property
    def interruption(self) -> str | None:
        if not self.interrupted_by_pause_point:
            return None
        missed = " before the game saw this input" if self.press_delivered_to_game is False else ""
        return f"Paused at {self.pause_point_id.rpartition('/')[2]}{missed}."


def call_device(client: UloopClient, tool: str, params: dict[str, Any], shape: type[R]) -> R:
    """uloop lists these tools in a project without the Input System too, and fails each call."""
    try:
        return client.call(tool, params, shape)
    except Refused as refusal:
        if "requires the Input System package" in str(refusal):
            raise Unsupported(NO_INPUT_SYSTEM) from refusal
        raise
