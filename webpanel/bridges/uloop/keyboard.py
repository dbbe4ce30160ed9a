"""The keyboard device."""

from dataclasses import dataclass

from webpanel.bridges.keys import KEYS
from webpanel.bridges.model import Delivery, KeyAction
from webpanel.bridges.uloop.client import UloopClient
from webpanel.bridges.uloop.inputs import InputResult, call_device
from webpanel.core.errors import BadInput, Refused

TOOL = "simulate-keyboard"
ACTIONS = {"down": "KeyDown", "up": "KeyUp", "press": "Press"}


class KeyResult(InputResult):
    press_edge_observed: bool | None = None


@dataclass
class UloopKeyboard:
    client: UloopClient

    def check(self, code: str) -> None:
        if code not in KEYS:
            raise BadInput(
                f"The key {code} is not supported: Unity has no fixed name for it. "
                "Use a KeyboardEvent.code such as KeyW, Space or ArrowUp.",
                code="unsupported-key",
            )

    def key(self, code: str, action: KeyAction) -> Delivery:
        try:
            result = call_device(self.client, TOOL, {"Action": ACTIONS[action], "Key": KEYS[code]}, KeyResult)
        except Refused as refusal:
            if "already held" in str(refusal):
                raise Refused(f"{KEYS[code]} is already held down. Release it first.", code="key-held") from refusal
            raise
        if result.interruption:
            return Delivery(warning=result.interruption)
        if action != "up" and result.press_edge_observed is False:
            missed = result.warning or "The game did not see this key press."
            return Delivery(warning=f"{missed} Click Unity's window once, or restart the game with webpanel.")
        return Delivery(warning=result.warning or None)

    def force_up(self, code: str) -> None:
        """A paused game takes no KeyUp."""
        call_device(self.client, TOOL, {"Action": "ReleaseAll"}, KeyResult)
