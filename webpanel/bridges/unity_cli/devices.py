"""What is held down. The bridge has one set of devices for all its clients, and does not know whose a press is."""

from collections.abc import Iterator
from contextlib import contextmanager

from webpanel.bridges.errors import BadReply, OutcomeUnknown
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.client import BRIEF, CliClient, preparing
from webpanel.bridges.unity_cli.lockfiles import Endpoint

# A few frames, so that a game that polls sees it.
TAP_SECONDS = 0.1
# Unity's Key enum has several names for these, and may report any of them.
ALIASES = {
    "altgr": "rightalt",
    **{f"{side}{name}": f"{side}meta" for side in ("left", "right") for name in ("windows", "apple", "command")},
    **{digit: f"digit{digit}" for digit in "0123456789"},
}


class KeyboardState(wire.CliShape):
    pressed_keys: list[str] | None = None


class MouseState(wire.CliShape):
    left_button: bool = False


class Devices(wire.CliShape):
    keyboard: KeyboardState | None = None
    mouse: MouseState | None = None
    scheduled_release_count: int = 0

    @property
    def left_is_down(self) -> bool:
        return bool(self.mouse and self.mouse.left_button)

    def is_down(self, key: str) -> bool:
        pressed = map(str.lower, (self.keyboard and self.keyboard.pressed_keys) or [])
        return key.lower() in (ALIASES.get(name, name) for name in pressed)


def read_devices(client: CliClient) -> Devices:
    with preparing():
        return client.call("get_current_input_state", {}, Devices, BRIEF)


class HeldDevices:
    """The panel's own presses. A script reload ends them, so what is down after one is someone else's."""

    def __init__(self, client: CliClient) -> None:
        self._client = client
        self._since: dict[str, Endpoint | None] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._since and self._since[name] == self._client.life

    @contextmanager
    def pressing(self, name: str) -> Iterator[None]:
        life = self._client.life
        try:
            yield
        except (OutcomeUnknown, BadReply):
            self._since[name] = life
            raise
        self._since[name] = life

    def discard(self, name: str) -> None:
        self._since.pop(name, None)
