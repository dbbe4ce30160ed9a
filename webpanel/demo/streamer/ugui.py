"""The streamer's uGUI events, and its typing."""

import time
from typing import Any

from ..csharp import CompileError
from ..editor import Editor
from ..game import canvas
from ..replay.pointer import Pointer
from ..snippets.text_field import type_into_field
from .core import Part
from .devices import input_system
from .steps import Steps, from_top


def check(editor: Editor) -> None:
    if not editor.settings.ugui:
        raise CompileError("The type or namespace name 'EventSystems' does not exist in 'UnityEngine'", "CS0234")


class Ugui:
    def __init__(self, part: Part) -> None:
        self._part, self._editor = part, part.editor
        self._presses: dict[str, tuple[Pointer, float, dict[str, Any]]] = {}
        self._was_deaf = False
        self._steps = steps = Steps(part)
        steps.on("ui_press", self._press, None)
        steps.on("ui_move", self._move, None)
        steps.on("ui_scroll", lambda *_: None)  # nothing in this game's UI scrolls
        steps.on("ui_text", lambda fields, _: type_into_field(part.editor.game, fields[0]))
        part.every_tick(self._tell_deafness)
        part.on_stop(self._abandon)
        self._tell_deafness()

    def _tell_deafness(self) -> None:
        is_deaf = input_system(self._editor).has_standalone_module or not self._editor.settings.input_system
        if is_deaf != self._was_deaf:
            self._was_deaf = is_deaf
            self._part.send("ui_deaf", int(is_deaf))

    def _press(self, fields: list[str], _: bool) -> str | None:
        name, point, editor = fields[0], from_top(self._editor, *fields[1:]), self._editor
        if name in self._presses or not (widget := editor.game.widget_at(point)):
            return None
        editor.note_click("ui", "Left" if name.isdecimal() else name.title(), point, widget.path, 0)
        pointer = Pointer(editor.game)
        self._presses[name] = pointer, time.monotonic(), editor.clicks[-1]
        self._steps.use_up_frame(name)
        pointer.update(point, down=name not in ("right", "middle"))
        return widget.path

    def _move(self, fields: list[str], is_release: bool) -> None:
        name, point = fields[0], from_top(self._editor, *fields[1:])
        if name not in self._presses:
            return
        pointer, since, click = self._presses[name]
        pointer.update(point, down=name not in ("right", "middle"))
        if is_release:
            del self._presses[name]
            click["seconds"] = time.monotonic() - since
            self._steps.use_up_frame(name)
            pointer.update(point, down=False)

    def _abandon(self) -> None:
        for pointer, *_ in self._presses.values():
            pointer.abandon()


def start(part: Part) -> None:
    Ugui(part)


def on_standalone(editor: Editor) -> None:
    input_system(editor).has_standalone_module = True


def on_focus(editor: Editor) -> None:
    editor.game.focused_field = ""


def on_text(editor: Editor) -> str | None:
    return editor.game.focused_field


def on_dragging(editor: Editor) -> bool:
    return editor.game.drag is not None


def on_places(editor: Editor) -> dict[str, tuple[float, float]]:
    """In fractions, from the top left."""
    width, height = size = editor.screen_size
    areas = {"Button": canvas.RESTART.rect(size), "Slider": canvas.SLIDER.rect(size)}
    return {name: ((it.left + it.right) / 2 / width, (it.top + it.bottom) / 2 / height) for name, it in areas.items()}
