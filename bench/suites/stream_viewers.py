"""Twenty viewers of the stream against one, and with one of them stalled."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple

from bench.direct import PICTURE
from bench.meters import rate
from bench.setup import BenchRun
from bench.streaming import ordinary_editor, require_stream, start_stream
from bench.suites.viewers import JITTER, MANY, WARM_UP
from bench.table import ResultRow
from tests.support.panel import EditorApi, Viewer


class Rates(NamedTuple):
    sent: float  # frames from Unity, going by their ids
    slowest_viewer: float


def measure(run: BenchRun) -> Iterator[ResultRow]:
    seconds = run.size(full=6, quick=2)
    with ordinary_editor() as (editor, _):
        polled = _rates(editor, 2 * seconds, watching=MANY - 1, stalled=1)
        with editor.viewer(*PICTURE):
            start_stream(editor)
        one = _rates(editor, seconds, watching=1)
        many = _rates(editor, seconds, watching=MANY)
        held = _rates(editor, seconds, watching=MANY - 1, stalled=1)
        require_stream(editor)

    what, met = f"{MANY} viewers, streamed, noisy", many.sent <= one.sent * JITTER
    yield ResultRow(
        f"{what}: frames from Unity", many.sent, "a second", one.sent, "1 viewer", "no more, within 5%", met
    )
    for case, got, usual, against in (
        ("the slowest", many.slowest_viewer, one.slowest_viewer, "1 viewer"),
        ("one stalled, the slowest other", held.slowest_viewer, many.slowest_viewer, "none stalled"),
    ):
        yield ResultRow(f"{what}: {case}", got, "fps", usual, against, "at least 90%", got >= 0.9 * usual)
    yield ResultRow("… the same", held.slowest_viewer, "fps", polled.slowest_viewer, "polled")


def _rates(editor: EditorApi, seconds: float, *, watching: int, stalled: int = 0) -> Rates:
    with ExitStack() as stack, ThreadPoolExecutor(watching) as threads:
        viewers = [stack.enter_context(editor.viewer(*PICTURE)) for _ in range(watching + stalled)]
        start = time.time() + WARM_UP
        received = list(threads.map(lambda viewer: _watch(viewer, start, start + seconds), viewers[:watching]))
    ids = [id for frames in received for id in frames]
    sent = (max(ids) - min(ids) + 1) / seconds if ids else 0
    return Rates(sent, min(rate([*frames.values()], seconds) for frames in received))


def _watch(viewer: Viewer, start: float, end: float) -> dict[int, float]:
    """When each frame arrived, by its id."""
    moments = {}
    while (header := viewer.frame()[0]) and (now := time.time()) < end:
        if now >= start:
            moments[header["id"]] = now
    return moments
