"""The mouse's buttons and the fingers. Each press goes to uGUI or to a device, never both, and stays with it."""

from webpanel.bridges.inputs import Route
from webpanel.bridges.model import Button, DragPhase, Spot
from webpanel.bridges.streamer.input import DevicesPart, Reply, UguiPart, wait
from webpanel.core.errors import Refused


class StreamedPointers:
    """A press that fails may still be down, so its caller releases it."""

    def __init__(self, devices: DevicesPart, ugui: UguiPart) -> None:
        self._devices, self._ugui = devices, ugui
        self.buttons: dict[Button, Route] = {}
        self.fingers: dict[int, tuple[Route, Spot]] = {}

    @property
    def ui_needs_events(self) -> bool:
        """Otherwise its input module hears our devices, and events would click twice."""
        return self._ugui.is_running and (self._ugui.is_deaf or not self._devices.is_running)

    def press(self, within: float, button: Button, at: Spot, route: str) -> tuple[Route, str | None]:
        """The route that it took, and the UI that took it as events."""
        if button in self.buttons:
            raise Refused(f"The {button} button is already held down. Release it first.", code="key-held")
        only_ui = route == "ui" or not self._devices.is_running
        if only_ui or (route == "auto" and self.ui_needs_events):
            self.buttons[button] = "ui"
            if (hit := self._ugui.press(within, button, at)) or only_ui:
                return "ui", hit
        self.buttons[button] = "device"
        wait(self._devices.mouse(within, at, button), within)
        return "device", None

    def move(self, within: float, at: Spot) -> None:
        on_ui = [button for button, route in self.buttons.items() if route == "ui"]
        if not self.buttons and self.ui_needs_events:
            on_ui = ["left"]
        replies = [self._ugui.move(within, button, at) for button in on_ui if self._ugui.is_running]
        if self._devices.is_running and "ui" not in self.buttons.values():
            replies.append(self._devices.mouse(within, at))
        for reply in replies:
            wait(reply, within)

    def scroll(self, within: float, right: float, down: float) -> None:
        replies = [self._ugui.scroll(within, right, down)] if self.ui_needs_events else []
        if self._devices.is_running:
            replies.append(self._devices.scroll(within, right, down))
        for reply in replies:
            wait(reply, within)

    def release(self, button: Button, at: Spot) -> list[Reply]:
        match self.buttons.pop(button, None):
            case "ui" if self._ugui.is_running:
                return [self._ugui.move(None, button, at)]
            case "device" if self._devices.is_running:
                return [self._devices.mouse(None, at, button)]
        return []

    def touch(self, within: float, places: dict[int, Spot]) -> None:
        """Puts these fingers on the screen, and lifts the others."""
        self.lift(keeping=set(places))
        changes: list[tuple[int, DragPhase, Spot]] = []
        replies = []
        for id, at in places.items():
            if id not in self.fingers:
                self.fingers[id] = "ui", at
                if not (self.ui_needs_events and self._ugui.press(within, id, at)):
                    self.fingers[id] = "device", at
                    changes.append((id, "start", at))
            elif (before := self.fingers[id])[1] != at:
                self.fingers[id] = before[0], at
                if before[0] == "device":
                    changes.append((id, "move", at))
                elif self._ugui.is_running:
                    replies.append(self._ugui.move(within, id, at))
        if changes:
            replies.append(self._devices.touches(within, changes))
        for reply in replies:
            wait(reply, within)

    def lift(self, keeping: set[int] | None = None) -> list[Reply]:
        lifted = [(id, *self.fingers.pop(id)) for id in self.fingers.keys() - (keeping or set())]
        replies = [self._ugui.move(None, id, at) for id, route, at in lifted if route == "ui" and self._ugui.is_running]
        ends: list[tuple[int, DragPhase, Spot]] = [(id, "end", at) for id, route, at in lifted if route == "device"]
        if ends and self._devices.is_running:
            replies.append(self._devices.touches(None, ends))
        return replies
