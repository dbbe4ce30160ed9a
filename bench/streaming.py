"""The ordinary Editor, which each streaming benchmark measures polled and then streamed."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from bench.setup import panel_and_editor
from tests.support.panel import EditorApi
from tests.support.simulated import SimulatedEditor
from tests.support.waiting import eventually

T = TypeVar("T")
UNFOCUSED = {"tick": 0.1, "focused": False}
CLONES = [(x, ("Enemy(Clone)",)) for x in range(50)]
PARTS = {"picture", "log", "devices"}
SETTLE_SECONDS = 1.0


class Window(NamedTuple):
    """How much to measure: seconds, or samples."""

    polled: float
    streamed: float


@contextmanager
def ordinary_editor(bridge: str = "uloop") -> Iterator[tuple[EditorApi, SimulatedEditor]]:
    """Unfocused, with 100 ms ticks and noisy pictures. Its Game tab is hidden until the panel presses Play."""
    with panel_and_editor(bridge=bridge, canned="noisy") as (editor, unity):
        editor.post("stop")
        unity.configure(**UNFOCUSED, game_tab="hidden", spawned=CLONES)
        editor.post("play")
        yield editor, unity


def start_stream(editor: EditorApi) -> None:
    """Something must be watching, or the stream only waits."""
    editor.post("stream", on=True)
    eventually(lambda: editor.get()["stream"]["state"] in ("streaming", "failed"), 60, interval=0.1)
    time.sleep(SETTLE_SECONDS)
    require_stream(editor)


def require_stream(editor: EditorApi) -> None:
    stream = editor.get()["stream"]
    if stream["reasons"] or not PARTS.issubset(stream["parts"]):
        raise RuntimeError(f"Not all of the stream is running, so its figures would be those of polling: {stream}")


def polled_then_streamed(editor: EditorApi, measure: Callable[[float], T], window: Window) -> tuple[T, T]:
    polled = measure(window.polled)
    start_stream(editor)
    streamed = measure(window.streamed)
    require_stream(editor)
    return polled, streamed
