"""Input waiting, in order, until the game can see it. Both input parts have such a queue."""

import time
from collections import deque
from collections.abc import Callable

from ..editor import Editor
from ..game.geometry import Point
from ..game.rules import FRAME
from .core import Part

# Gets a request's own fields, and whether it is a release.
Run = Callable[[list[str], bool], object]


class Refusal(Exception):
    """With its code and its reason."""


def from_top(editor: Editor, x: str, y: str) -> Point:
    return float(x), editor.screen_size[1] - float(y)


class Steps:
    def __init__(self, part: Part) -> None:
        self._part, self._editor = part, part.editor
        self._waiting: deque[tuple[list[str], str, Run]] = deque()
        self._free_at: dict[str, float] = {}
        part.on(f"{part.name}_size", lambda fields, _: part.send("answer", fields[1], *part.editor.screen_size))
        part.every_tick(self._take)

    def on(self, verb: str, run: Run, control: str | None = "") -> None:
        """With no `control`, the request's first field names it."""
        self._part.on(
            verb, lambda fields, _: self._waiting.append((fields, fields[3] if control is None else control, run))
        )

    def use_up_frame(self, control: str) -> None:
        self._free_at[control] = self._editor.game.time + FRAME

    def skip_all(self) -> None:
        while self._waiting:
            self._part.send("answer", self._waiting.popleft()[0][1], "")

    def _take(self) -> None:
        editor = self._editor
        self._waiting = deque(step for step in self._waiting if not self._drop_if_late(step[0]))
        while self._waiting and not editor.paused and editor.game.time >= self._free_at.get(self._waiting[0][1], 0):
            (_, id, deadline, *fields), _, run = self._waiting.popleft()
            try:
                answer = run(fields, not deadline)
            except Refusal as refusal:
                self._part.send("refused", id, *refusal.args)
            else:
                self._part.send("answer", id, "" if answer is None else answer)

    def _drop_if_late(self, fields: list[str]) -> bool:
        _, id, deadline, *_ = fields
        if deadline and self._editor.paused:
            self._part.send("refused", id, "paused", "The game is paused, so it takes no input. Press Resume.")
        elif deadline and time.time() > float(deadline):
            self._part.send("refused", id, "dropped", "The game ran no frame in time.")
        else:
            return False
        return True
