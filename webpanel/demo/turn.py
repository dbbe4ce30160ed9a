"""One call's time on the Editor's main thread."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from .editor import Editor
from .game.rules import FRAME


class CancelledError(Exception):
    """The call was told to give up while it waited."""


class StalledError(Exception):
    """The main thread stayed stuck for longer than the call would wait."""


class Turn:
    """Like an `async` method in Unity, a turn gives up the main thread whenever it waits."""

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.created = time.monotonic()
        self.started = False
        self._cancelled = False

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.created

    @contextmanager
    def taken(self, patience: float | None = None) -> Iterator[None]:
        """Wait for the next tick, through a stall of at most `patience` seconds."""
        with self.editor.main:
            self.sleep(self.editor.tick, patience)
            self.started = True
            yield

    def cancel(self) -> None:
        with self.editor.main:
            self._cancelled = True
            self.editor.main.notify_all()

    def ticks(self, count: int) -> None:
        self.sleep(count * self.editor.tick)

    def hold(self, seconds: float) -> None:
        """Wait out a press. The game sees it for two frames at least, however quickly the Editor ticks."""
        seconds = max(seconds, 2 * self.editor.tick)
        self.sleep(seconds)
        if seconds < 2 * FRAME and not self.editor.standing_still:
            self.editor.advance(2 * FRAME - seconds)

    def sleep(self, seconds: float, patience: float | None = None) -> None:
        editor = self.editor
        editor.main.wait_for(lambda: self._cancelled, max(0, seconds))
        while not self._cancelled and (stall := editor.stall) is not None:
            if patience is not None and stall >= patience:
                raise StalledError
            editor.main.wait(None if patience is None else patience - stall)
        editor.catch_up()
        if self._cancelled:
            raise CancelledError
