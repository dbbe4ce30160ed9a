"""What a frame costs the main thread in the real streamer, under Mono. Unity's own share of the work is left out."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from bench.direct import PICTURE
from bench.setup import BenchRun, panel_and_editor
from bench.streaming import UNFOCUSED, require_stream
from bench.table import ResultRow
from tests.support.panel import EditorApi, Viewer
from tests.support.simulated import SimulatedEditor
from tests.support.streaming import KINDS

SMALL = (320, 180)
WARM_UP = 1.0
# Of one byte for each pixel that was added. A copy of the picture would take four.
GROWTH = 0.01


class FrameCost(NamedTuple):
    ms: float
    bytes: float
    fps: float


def measure(run: BenchRun) -> Iterator[ResultRow]:
    seconds = run.size(full=10, quick=3)
    with panel_and_editor(**UNFOCUSED) as (editor, unity):
        unity.use_streamer(KINDS["mono"])
        with editor.viewer(*SMALL) as viewer:
            editor.post("stream", on=True)
            while editor.get()["stream"]["state"] not in ("streaming", "failed"):
                _watch(viewer, 0.2)
        small, large = (_cost(editor, unity, size, seconds) for size in (SMALL, PICTURE))
        require_stream(editor)

    what, against = f"The streamer under Mono, a 720p frame at {large.fps:.0f} fps", f"320×180 at {small.fps:.0f} fps"
    yield ResultRow(f"{what}: main thread", large.ms, "ms", small.ms, against, "under 1 ms", large.ms < 1)
    met = large.bytes - small.bytes < GROWTH * (PICTURE[0] * PICTURE[1] - SMALL[0] * SMALL[1])
    yield ResultRow(
        f"{what}: allocated there", large.bytes, "B", small.bytes, against, "no growth with the picture", met
    )


def _cost(editor: EditorApi, unity: SimulatedEditor, size: tuple[int, int], seconds: float) -> FrameCost:
    """All the ticks between two frames count towards a frame. The stand-in's game is still, so few are sent on."""
    with editor.viewer(*size) as viewer:
        _watch(viewer, WARM_UP)
        before = unity.order("cost") | unity.order("picture.counts")
        _watch(viewer, seconds)
        after = unity.order("cost") | unity.order("picture.counts")
    spent, allocated, frames = (after[key] - before[key] for key in ("seconds", "bytes", "captures"))
    return FrameCost(1000 * spent / frames, allocated / frames, frames / seconds)


def _watch(viewer: Viewer, seconds: float) -> None:
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        viewer.keep_up()
        time.sleep(0.02)
