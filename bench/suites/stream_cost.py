"""What a frame costs the main thread in the real streamer, under Mono. Unity's own share of the work is left out."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from bench.direct import PICTURE
from bench.setup import BenchRun, panel_and_editor
from bench.streaming import UNFOCUSED, require_stream
from bench.table import ResultRow
from tests.support.panel import EditorApi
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
            # Compiling takes longer than a viewer may go without painting.
            while viewer.frame() and editor.get()["stream"]["state"] not in ("streaming", "failed"):
                pass
        small, large = (_cost(editor, unity, size, seconds) for size in (SMALL, PICTURE))
        require_stream(editor)

    what, against = f"The streamer under Mono, a 720p frame at {large.fps:.0f} fps", f"320×180 at {small.fps:.0f} fps"
    yield ResultRow(f"{what}: main thread", large.ms, "ms", small.ms, against, "under 1 ms", large.ms < 1)
    met = large.bytes - small.bytes < GROWTH * (PICTURE[0] * PICTURE[1] - SMALL[0] * SMALL[1])
    yield ResultRow(
        f"{what}: allocated there", large.bytes, "B", small.bytes, against, "no growth with the picture", met
    )


def _cost(editor: EditorApi, unity: SimulatedEditor, size: tuple[int, int], seconds: float) -> FrameCost:
    """All the ticks between two frames count towards a frame."""
    with editor.viewer(*size) as viewer:

        def watch(seconds: float) -> int:
            until = time.monotonic() + seconds
            while (header := viewer.frame()[0]) and time.monotonic() < until:
                pass
            return header["id"]

        first, before = watch(WARM_UP), unity.order("cost")
        frames, after = watch(seconds) - first, unity.order("cost")
    spent, allocated = (after[key] - before[key] for key in ("seconds", "bytes"))
    return FrameCost(1000 * spent / frames, allocated / frames, frames / seconds)
