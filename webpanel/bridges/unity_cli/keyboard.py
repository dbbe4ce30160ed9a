"""The keyboard device: keys, and text."""

import time
from functools import partial
from typing import Any

from webpanel.bridges.errors import Busy
from webpanel.bridges.keys import KEYS, check_key
from webpanel.bridges.model import Delivery, KeyAction
from webpanel.bridges.snippets.text_field import TextField
from webpanel.bridges.unity_cli import evaluation
from webpanel.bridges.unity_cli.client import BRIEF, CliClient, preparing
from webpanel.bridges.unity_cli.devices import TAP_SECONDS, HeldDevices, read_devices
from webpanel.core.errors import Refused, Unsupported

KEYBOARD = "input_keyboard"
# The bridge ends a tap on a later frame, which a slow game takes a while to reach.
LONGEST_TAP = 1.0
STANDING_STILL = "Resume the game, click Unity's window, or turn on Run In Background in Player Settings."


class CliKeyboard:
    def __init__(self, client: CliClient) -> None:
        self._client = client
        self._held = HeldDevices(client)
        self._tapped_at: dict[str, float] = {}
        self._field = TextField(client.project, partial(evaluation.run, client))

    def check(self, code: str) -> None:
        check_key(code)

    def key(self, code: str, action: KeyAction) -> Delivery:
        self.check(code)
        key = KEYS[code]
        if action == "up":
            self._release(key)
        elif action == "down":
            self._make_way(key, action)
            with self._held.pressing(key):
                self._send(action="press", key=key)
        else:
            self._make_way(key, action)
            self._send(action="press", key=key, holdSeconds=TAP_SECONDS)
            self._tapped_at[key] = time.monotonic()
        return Delivery()

    def force_up(self, code: str) -> None:
        self._release(KEYS[code])

    def type_text(self, text: str) -> Delivery:
        try:
            return self._field.type_text(text)
        except Refused as no_field:
            try:
                self._send(action="type", text=text)
            except Unsupported:
                raise no_field from None
            return Delivery(warning=f"{no_field} The text went only to scripts that use Keyboard.onTextInput.")

    def _make_way(self, key: str, action: KeyAction) -> None:
        """The bridge reports success for pressing a key that is down, and does nothing."""
        devices = read_devices(self._client)
        if not devices.is_down(key):
            # The bridge's own list of keys outlives Play Mode, which resets the device.
            with preparing():
                self._release(key)
            self._tapped_at.pop(key, None)
        elif key in self._held and action == "down":
            raise Refused(f"{key} is already held down. Release it first.", code="key-held")
        elif key in self._held:
            with preparing():
                self._release(key)
        elif key not in self._tapped_at or not devices.scheduled_release_count:
            raise Refused(f"Another client is holding {key}. Try again when it has let go.", code="key-held")
        elif time.monotonic() < self._tapped_at[key] + LONGEST_TAP:
            raise Busy(f"{key} is still down from its last press. Try again in a moment.")
        else:
            raise Refused(f"The game has not run a frame since {key} was last pressed. {STANDING_STILL}")

    def _release(self, key: str) -> None:
        if key in self._held:
            self._send(action="release", key=key)
        self._held.discard(key)

    def _send(self, **params: Any) -> None:
        self._client.send(KEYBOARD, params, BRIEF)
