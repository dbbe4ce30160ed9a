"""The two input parts: `devices`, for the Input System, and `ugui`, for UI events and text.

Every message is a request whose first field is its deadline in Unix seconds. A release has none, and is never dropped.
Places are game pixels from the bottom left. The refusals are `paused`, `dropped` and `key-held`.

    devices   key name | characters text | mouse x y button-bit | turn dx dy scroll-x scroll-y
              touches (finger start|move|end x y)… | gamepad button-bits left-x left-y right-x right-y left right
              probe_input -> 1 once the game has read it | rest (removes the devices, and puts the settings back)
    ugui      ui_press pointer x y -> the path of what took it | ui_move pointer x y | ui_scroll x y
              ui_text text -> UTF-16 units taken, -1 for no field, or `threw`
    both      PART_size -> width height

`ugui` also sends `ui_deaf 0|1`, whenever it changes: whether the scene has UI that hears no device.
"""

import math
import time
from collections.abc import Iterable
from concurrent.futures import Future
from concurrent.futures import TimeoutError as FutureTimeout
from pathlib import Path
from typing import get_args

from webpanel.bridges.errors import BadReply, NeverRan, OutcomeUnknown
from webpanel.bridges.input_settings import wheel_notch
from webpanel.bridges.inputs import Gamepad, PadButton
from webpanel.bridges.keys import KEYS
from webpanel.bridges.model import Button, Delivery, DragPhase, Geometry, Spot
from webpanel.bridges.snippets import text_field
from webpanel.bridges.streamer.session import StreamSession
from webpanel.bridges.streamer.source import PartSource
from webpanel.bridges.streamer.wire import StreamMessage
from webpanel.core.errors import Refused

DEVICES = PartSource(
    "devices",
    ("input/steps.cs", "input/control.cs", "input/devices.cs"),
    "Keys, the mouse device, touch and gamepads are not streamed",
)
UGUI = PartSource(
    "ugui",
    ("input/steps.cs", "../../snippets/typing.cs", "input/pointers.cs", "input/ugui.cs"),
    "Clicks and text are not streamed",
)
ANSWER_SECONDS = 0.5
BUTTON_BITS = {None: 0, "left": 1, "right": 2, "middle": 4}

Reply = Future[list[str]]
Within = float | None  # the seconds in which an input must reach the game. None makes it a release


def wait(reply: Reply, seconds: float) -> list[str]:
    try:
        return reply.result(max(0.0, seconds) + ANSWER_SECONDS)
    except FutureTimeout:
        raise OutcomeUnknown("Unity did not answer in time. It drops any press that it has not taken yet.") from None
    except Refused as refusal:
        if refusal.code == "dropped":
            raise NeverRan(str(refusal)) from None
        raise


def _place(at: Spot) -> tuple[float, float]:
    # The top edge is already outside the screen.
    x, y = at.pixel
    return round(x, 2), round(at.geometry.height - max(0.5, y - at.geometry.top), 2)


class InputPart:
    source: PartSource

    def __init__(self, session: StreamSession) -> None:
        self.is_running = False
        self._session = session

    def geometry(self, within: float) -> Geometry:
        try:
            reply = self._ask(f"{self.source.name}_size", within)
            width, height = map(float, wait(reply, within))
        except (OutcomeUnknown, ValueError):
            raise NeverRan("Unity did not say how large the Game view is.") from None
        if not (1 <= width < math.inf and 1 <= height < math.inf):
            raise NeverRan("The Game view has no size.")
        return Geometry(width, height)

    def _ask(self, verb: str, within: Within, *fields: object) -> Reply:
        deadline = "" if within is None else f"{time.time() + within:.3f}"
        return self._session.request(self.source.name, verb, deadline, *fields)


class DevicesPart(InputPart):
    source = DEVICES

    def __init__(self, session: StreamSession, project: Path) -> None:
        super().__init__(session)
        self._project = project

    def key(self, within: Within, code: str) -> Reply:
        return self._ask("key", within, KEYS[code])

    def characters(self, within: float, text: str) -> Reply:
        return self._ask("characters", within, text)

    def mouse(self, within: Within, at: Spot, button: Button | None = None) -> Reply:
        return self._ask("mouse", within, *_place(at), BUTTON_BITS[button])

    def look(self, within: float, right: float, down: float) -> Reply:
        return self._ask("turn", within, right, -down, 0, 0)

    def scroll(self, within: float, right: float, down: float) -> Reply:
        notch = wheel_notch(self._project)
        return self._ask("turn", within, 0, 0, right * notch, -down * notch)

    def touches(self, within: Within, changes: Iterable[tuple[int, DragPhase, Spot]]) -> Reply:
        return self._ask("touches", within, *(it for id, phase, at in changes for it in (id, phase, *_place(at))))

    def gamepad(self, within: Within, pad: Gamepad) -> Reply:
        bits = sum(1 << bit for bit, name in enumerate(get_args(PadButton)) if name in pad.buttons)
        sticks = pad.left_x, -pad.left_y, pad.right_x, -pad.right_y
        return self._ask("gamepad", within, bits, *sticks, pad.left_trigger, pad.right_trigger)

    def probe(self, within: float) -> bool:
        try:
            return wait(self._ask("probe_input", within), within) == ["1"]
        except (NeverRan, OutcomeUnknown):
            return False

    def rest(self) -> None:
        self._ask("rest", None)


class UguiPart(InputPart):
    """A pointer is a mouse button's name, or a finger's number."""

    source = UGUI

    def __init__(self, session: StreamSession) -> None:
        super().__init__(session)
        self.is_deaf = False
        session.on("ui_deaf", self._note_deafness)

    def press(self, within: float, pointer: Button | int, at: Spot) -> str | None:
        """What took the press. With no UI there, nothing is held."""
        return "".join(wait(self._ask("ui_press", within, pointer, *_place(at)), within))[:1000] or None

    def move(self, within: Within, pointer: Button | int, at: Spot) -> Reply:
        return self._ask("ui_move", within, pointer, *_place(at))

    def scroll(self, within: float, right: float, down: float) -> Reply:
        return self._ask("ui_scroll", within, right, -down)

    def type_text(self, within: float, text: str) -> Delivery:
        match wait(self._ask("ui_text", within, text), within):
            case ["threw"]:
                raise OutcomeUnknown(text_field.THREW)
            case [taken] if taken == "-1" or taken.isdecimal():
                return text_field.delivery(text, int(taken))
        raise BadReply("The streamer did not say how much of the text was typed.")

    def _note_deafness(self, message: StreamMessage) -> None:
        self.is_deaf = message.fields == ["1"]
