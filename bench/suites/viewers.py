"""Twenty viewers against one. They hold a page's two sockets, and report each frame as painted without decoding it."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple

from bench.direct import PICTURE
from bench.meters import rate
from bench.setup import BenchRun, panel_and_editor
from bench.table import ResultRow
from tests.support.panel import EditorApi, Viewer
from tests.support.simulated import SimulatedEditor

MANY = 20
WARM_UP = 0.5
# The budget spaces captures at random, so two equal rates measure a little apart.
JITTER = 1.05


class Rates(NamedTuple):
    captures: float
    slowest_viewer: float


def measure(run: BenchRun) -> Iterator[ResultRow]:
    seconds = run.size(full=3.0, quick=0.8)
    for label, pace, cost in (("Polite, a capture costs 30 ms", "polite", 0.03), ("Smooth", "smooth", 0)):
        with panel_and_editor(canned="flat", capture_cost=cost) as (editor, unity):
            editor.post("pace", pace=pace)
            _rates(editor, unity, 0.3, watching=1)
            one = _rates(editor, unity, seconds, watching=1)
            many = _rates(editor, unity, seconds, watching=MANY)
            held = _rates(editor, unity, seconds, watching=MANY - 1, stalled=1)

        what, met = f"{MANY} viewers, {label}", many.captures <= one.captures * JITTER
        yield ResultRow(
            f"{what}: captures", many.captures, "a second", one.captures, "1 viewer", "no more, within 5%", met
        )
        for case, got, usual, against in (
            ("the slowest", many.slowest_viewer, one.slowest_viewer, "1 viewer"),
            ("one stalled, the slowest other", held.slowest_viewer, many.slowest_viewer, "none stalled"),
        ):
            yield ResultRow(f"{what}: {case}", got, "fps", usual, against, "at least 90%", got >= 0.9 * usual)


def _rates(editor: EditorApi, unity: SimulatedEditor, seconds: float, *, watching: int, stalled: int = 0) -> Rates:
    with ExitStack() as stack, ThreadPoolExecutor(watching) as threads:
        viewers = [stack.enter_context(editor.viewer(*PICTURE)) for _ in range(watching + stalled)]
        start = time.time() + WARM_UP
        received = list(threads.map(lambda viewer: _watch(viewer, start, start + seconds), viewers[:watching]))
    captures = [call["end"] for call in unity.calls("screenshot") if start <= call["end"] < start + seconds]
    return Rates(rate(captures, seconds), min(rate(moments, seconds) for moments in received))


def _watch(viewer: Viewer, start: float, end: float) -> list[float]:
    moments = []
    while viewer.frame() and (now := time.time()) < end:
        if now >= start:
            moments.append(now)
    return moments
