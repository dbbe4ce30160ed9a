"""Another client's calls while a page streams, against the same calls with no panel."""

from collections.abc import Iterator
from functools import partial
from statistics import mean

from bench.page import opened
from bench.setup import BenchRun, lone_editor
from bench.streaming import CLONES, UNFOCUSED, Window, ordinary_editor, polled_then_streamed
from bench.suites.other_client import compare
from bench.table import ResultRow


def measure(run: BenchRun) -> Iterator[ResultRow]:
    window = run.size(full=Window(30, 30), quick=Window(6, 6))
    with lone_editor(**UNFOCUSED, spawned=CLONES) as alone, ordinary_editor() as (editor, unity), opened(run, editor):
        (polled, _), (beside, baseline) = polled_then_streamed(editor, partial(compare, unity, alone), window)

    what, failed = "Another client while a page streams", beside.failures
    taken, usual = mean(beside.times), mean(baseline.times)
    yield ResultRow(
        f"{what}: of {len(beside.times)} calls", failed, "failed", polled.failures, "polled", "none", not failed
    )
    yield ResultRow(f"{what}: mean call", taken, "ms", usual, "no panel", "at most 30 ms more", taken - usual <= 30)
    yield ResultRow("… the same", taken, "ms", mean(polled.times), f"polled, {len(polled.times)} calls")
