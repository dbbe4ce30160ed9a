"""From a line being logged to its row being painted, while the game plays and the picture is live."""

import random
import time
from collections.abc import Iterator
from statistics import median

from bench.page import Page, opened
from bench.setup import BenchRun, panel_and_editor
from bench.table import ResultRow
from tests.support.simulated import SimulatedEditor
from tests.support.waiting import eventually

BATCH_MS = 250


def measure(run: BenchRun) -> Iterator[ResultRow]:
    count = run.size(full=80, quick=15)
    with panel_and_editor() as (editor, unity), opened(run, editor) as page:
        page.probe("rows")
        taken = median_delay(page, unity, count)
        read = median(call["end"] - call["start"] for call in unity.calls("get-logs")) * 1000

    what = f"Log line to painted row, median of {count} (a read costs the Editor {read:.1f} ms)"
    yield ResultRow(
        what, taken, "ms", BATCH_MS, "Dozzle's batching interval, not measured here", "125 ms", taken <= 125
    )


def median_delay(page: Page, unity: SimulatedEditor, count: int) -> float:
    """In milliseconds. The page must have the `rows` probe."""
    first, logged = len(page.evaluate("rowsPainted")), {}
    for number in range(first, first + count):
        time.sleep(random.uniform(0, 0.3))  # at any phase of the panel's polling
        unity.log(f"probe {number};")
        # Taken afterwards: the Editor cannot log until a capture that is under way has ended.
        logged[str(number)] = time.time() * 1000
    eventually(lambda: len(page.evaluate("rowsPainted")) == first + count, interval=0.25)
    painted = page.evaluate("rowsPainted")
    return median(painted[number] - moment for number, moment in logged.items())
