"""The streamer's own keyboard, mouse, touch screen and gamepad, and what the game makes of them."""

import time
from collections import deque
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import Any

from ..csharp import CompileError
from ..editor import Editor
from ..game.geometry import Point
from ..replay.pointer import Pointer
from .core import Part
from .steps import Refusal, Steps, from_top

BUTTONS = {1: "Left", 2: "Right", 4: "Middle"}
PHASES = {"start": "Began", "move": "Moved", "end": "Ended"}
SOUTH, DEAD_ZONE = 1 << 6, 0.4


@dataclass
class InputSystem:
    """What outlives a run of the part."""

    ours: list[str] = field(default_factory=list)
    seen: deque[list[Any]] = field(default_factory=lambda: deque(maxlen=1000))
    ignores_focus: bool = False
    loses_input: bool = False
    has_standalone_module: bool = False  # so that the UI hears no device


@cache
def input_system(editor: Editor) -> InputSystem:
    return InputSystem()


def check(editor: Editor) -> None:
    if not editor.settings.input_system:
        raise CompileError("The type or namespace name 'InputSystem' does not exist in 'UnityEngine'", "CS0234")


class Devices:
    def __init__(self, part: Part) -> None:
        self._editor, self._game, self._system = part.editor, part.editor.game, input_system(part.editor)
        self._send = part.send
        self._keys: set[str] = set()
        self._stick_keys: set[str] = set()
        self._touch_ids: dict[str, int] = {}
        self._ids = count(1)
        self._position: Point = (0, 0)
        self._presses: dict[int, tuple[float, dict[str, Any]]] = {}
        self._mouse, self._finger = Pointer(self._game), Pointer(self._game)
        self._steps = steps = Steps(part)
        steps.on("key", self._key, None)
        steps.on("characters", self._characters)
        steps.on("mouse", self._set_mouse, "mouse")
        steps.on("turn", self._turn)
        steps.on("touches", self._touches, "touch")
        steps.on("gamepad", self._gamepad, "gamepad")
        steps.on("probe_input", self._probe, "mouse")
        part.on("rest", self._rest)
        part.on_stop(self._let_go)
        self._system.ours.clear()

    def _use(self, device: str) -> None:
        self._system.ignores_focus = True
        if f"webpanel {device}" not in self._system.ours:
            self._system.ours.append(f"webpanel {device}")

    def _see(self, *what: object) -> None:
        self._system.seen.append([self._game.frame, *what])

    def _key(self, fields: list[str], is_release: bool) -> None:
        (key,) = fields
        if key in self._keys and not is_release:
            raise Refusal("key-held", f"{key} is already held down. Release it first.")
        if is_release and key not in self._keys:
            return
        self._use("Keyboard")
        self._keys ^= {key}
        self._see("key", key, "up" if is_release else "down")
        self._steps.use_up_frame(key)
        if is_release:
            self._game.held_keys.discard(key)
        else:
            self._game.held_keys.add(key)
            self._game.key_pressed(key)

    def _characters(self, fields: list[str], _: bool) -> None:
        self._use("Keyboard")
        for character in fields[0]:
            self._see("character", character)

    def _set_mouse(self, fields: list[str], is_release: bool) -> None:
        self._use("Mouse")
        point, bit = from_top(self._editor, *fields[:2]), int(fields[2])
        self._position = float(fields[0]), float(fields[1])
        if bit or self._presses:
            self._steps.use_up_frame("mouse")
        if is_release and bit in self._presses:
            since, click = self._presses.pop(bit)
            click["seconds"] = time.monotonic() - since
        elif bit and not is_release:
            self._press("device", BUTTONS[bit], point)
            self._presses[bit] = time.monotonic(), self._editor.clicks[-1]
        self._see("mouse", sum(self._presses), *self._position)
        if not self._system.has_standalone_module:
            self._mouse.update(point, down=1 in self._presses)

    def _press(self, route: str, button: str, point: Point) -> None:
        widget = None if self._system.has_standalone_module else self._game.widget_at(point)
        hit = widget or self._game.mouse_pressed(point, button)
        self._editor.note_click(route, button, point, hit.path if hit else None, 0)

    def _turn(self, fields: list[str], _: bool) -> None:
        self._use("Mouse")
        dx, dy, right, up = map(float, fields)
        if dx or dy:
            self._see("delta", dx, dy)
            self._game.look(dx)
        if right or up:
            self._see("scroll", right, up)
            self._game.scroll(up)

    def _touches(self, fields: list[str], _: bool) -> None:
        self._use("Touchscreen")
        for index in range(0, len(fields), 4):
            finger, phase, x, y = fields[index : index + 4]
            if phase == "start":
                self._touch_ids[finger] = next(self._ids)
            if finger not in self._touch_ids:
                continue
            self._see("touch", self._touch_ids[finger], PHASES[phase], float(x), float(y))
            if finger == next(iter(self._touch_ids)):
                point = from_top(self._editor, x, y)
                if phase == "start":
                    self._press("touch", "Left", point)
                if not self._system.has_standalone_module:
                    self._finger.update(point, down=phase != "end")
            if phase == "end":
                del self._touch_ids[finger]
        self._steps.use_up_frame("touch")

    def _gamepad(self, fields: list[str], _: bool) -> None:
        """The left stick walks, and the south button jumps."""
        self._use("Gamepad")
        buttons, (x, y, *others) = int(fields[0]), map(float, fields[1:])
        self._see("gamepad", buttons, x, y, *others)
        self._steps.use_up_frame("gamepad")
        self._game.held_keys -= self._stick_keys
        pushes = {"RightArrow": x, "LeftArrow": -x, "UpArrow": y, "DownArrow": -y}
        self._stick_keys = {key for key, push in pushes.items() if push > DEAD_ZONE}
        self._game.held_keys |= self._stick_keys
        if buttons & SOUTH:
            self._game.key_pressed("Space")

    def _probe(self, *_: object) -> int:
        self._use("Mouse")
        return int(not self._system.loses_input)

    def _rest(self, fields: list[str], _: float) -> None:
        self._steps.skip_all()
        self._let_go()
        self._send("answer", fields[1], "")

    def _let_go(self) -> None:
        for key in sorted(self._keys):
            self._key([key], True)
        self._game.held_keys -= self._stick_keys
        for held in (self._stick_keys, self._touch_ids, self._presses, self._system.ours):
            held.clear()
        self._mouse.abandon()
        self._finger.abandon()
        self._system.ignores_focus = False


def start(part: Part) -> None:
    Devices(part)


def on_seen(editor: Editor) -> list[list[Any]]:
    return list(input_system(editor).seen)


def on_state(editor: Editor) -> dict[str, Any]:
    system = input_system(editor)
    return {"ours": list(system.ours), "ignores_focus": system.ignores_focus}


def on_leave_behind(editor: Editor) -> None:
    input_system(editor).ours.append("webpanel Gamepad")


def on_lose_input(editor: Editor) -> None:
    input_system(editor).loses_input = True
