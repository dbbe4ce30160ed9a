"""The picture part: the game as JPEG, as fast as Python draws it."""

import copy
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from weakref import WeakKeyDictionary

from .. import capture
from ..editor import Editor
from ..game.geometry import Size
from ..game.picture import render
from .core import Part

LONGEST_SIDE, FRAME_RATE = 4096, 60
STILL_SECONDS, SAME_SECONDS, UNDRAWN_SECONDS, LONGEST_TICK = 0.5, 0.25, 3.0, 0.1

_counts: WeakKeyDictionary[Editor, Counter[str]] = WeakKeyDictionary()


class Picture:
    def __init__(self, part: Part) -> None:
        self._part, self._editor = part, part.editor
        self._box, self._interval = (0, 0), 0.0
        self._told_tab: str | None = None
        self._due_at = self._taken_at = self._ticked_at = self._undrawn_for = self._told_at = 0.0
        self._taken_frame = -1
        self._sent: tuple[bytes, Size] | None = None
        self._encoder = ThreadPoolExecutor(1, "webpanel encoding")
        self._encoding: Future[None] | None = None

    def want(self, fields: list[str], _: float) -> None:
        width, height = (max(0, min(LONGEST_SIDE, int(side))) for side in fields[1:3])
        self._box, self._interval, self._due_at, self._taken_frame = (width, height), float(fields[3]), 0.0, -1
        if not width:
            self._encoder.submit(setattr, self, "_sent", None)

    def stop(self) -> None:
        self._encoder.shutdown()

    def tick(self) -> None:
        editor, now = self._editor, time.monotonic()
        elapsed, self._ticked_at = min(LONGEST_TICK, now - self._ticked_at), now
        if (tab := editor.settings.game_tab) != self._told_tab and self._part.send("tab", tab):
            self._told_tab = tab
        if tab != "shown" or not self._box[0]:
            self._undrawn_for = 0
        elif now < self._due_at or (self._encoding and not self._encoding.done()):
            return
        elif editor.paused:
            if editor.game.frame != self._taken_frame or now - self._taken_at >= STILL_SECONDS:
                self._capture(now)
        elif not (editor.settings.minimised or editor.standing_still):
            self._capture(now)
        elif (undrawn_for := self._undrawn_for + elapsed) < UNDRAWN_SECONDS:
            self._undrawn_for = undrawn_for
        else:
            self._undrawn_for = 0
            self._part.send("undrawn")

    def _capture(self, now: float) -> None:
        editor, screen = self._editor, self._editor.screen_size
        scale = min(1, self._box[0] / screen[0], self._box[1] / screen[1])
        size = max(1, round(screen[0] * scale)), max(1, round(screen[1] * scale))
        game = copy.copy(editor.game)
        game.edits = copy.deepcopy(game.edits)

        def draw() -> bytes:
            if editor.settings.canned:
                return capture.canned(editor, size, capture.as_jpeg)
            return capture.as_jpeg(render(game, size))

        work = partial(self._encode, draw, size, screen, now, time.monotonic() - now)
        self._encoding = self._encoder.submit(self._part.guarded, work)
        interval = max(self._interval, 1 / FRAME_RATE)
        self._due_at = max(self._due_at + interval, now + interval / 2)
        self._taken_at, self._taken_frame, self._undrawn_for = now, game.frame, 0
        _counts.setdefault(editor, Counter()).update(captures=1)

    def _encode(self, draw: Callable[[], bytes], size: Size, screen: Size, taken_at: float, spent: float) -> None:
        jpeg, now = draw(), time.monotonic()
        if (jpeg, screen) != self._sent:
            self._sent, self._told_at = (jpeg, screen), now
            self._part.send_frame(jpeg, "frame", *size, *screen, now - taken_at, spent, now - taken_at)
        elif now - self._told_at >= SAME_SECONDS:
            self._told_at = now
            self._part.send("same")


def start(part: Part) -> None:
    picture = Picture(part)
    part.on_stop(picture.stop)
    part.on("view", picture.want)
    part.every_tick(picture.tick)


def on_counts(editor: Editor) -> dict[str, int]:
    return {"captures": _counts.get(editor, Counter())["captures"]}
