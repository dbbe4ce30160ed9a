"""From a line being logged to its row being painted, while the picture streams."""

from collections.abc import Iterator

from bench.page import opened
from bench.setup import BenchRun
from bench.streaming import Window, ordinary_editor, polled_then_streamed
from bench.suites.log import median_delay
from bench.table import ResultRow


def measure(run: BenchRun) -> Iterator[ResultRow]:
    window = run.size(full=Window(40, 80), quick=Window(12, 20))
    with ordinary_editor() as (editor, unity), opened(run, editor) as page:
        page.probe("rows")
        polled, streamed = polled_then_streamed(editor, lambda count: median_delay(page, unity, int(count)), window)
    what = f"Log line to painted row, streamed, median of {window.streamed}"
    yield ResultRow(what, streamed, "ms", polled, "polled", "50 ms", streamed <= 50)
