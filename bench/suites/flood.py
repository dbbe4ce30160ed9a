"""2,000 log lines a second with a page open. The limits that stand for "responsive" are this benchmark's own."""

import time
from collections import Counter
from collections.abc import Iterator
from functools import partial

from bench.meters import median_ms, memory_mb
from bench.page import STOP, Page, opened
from bench.setup import BenchRun, panel_and_editor
from bench.table import ResultRow
from tests.support.panel import EditorApi
from tests.support.waiting import eventually

PER_SECOND, LINES = 2000, 200_000
STALL_MS, STOP_MS = 200, 500
# None matches, so each reads every line.
SEARCHES = {
    "text": {"q": "no such line"},
    "regular expression": {"q": r"flood \d+[a-z]", "regex": True},
    "text, with stack traces": {"q": "no such line", "stacks": True},
}


def measure(run: BenchRun) -> Iterator[ResultRow]:
    seconds = run.size(full=100, quick=5)
    sent = PER_SECOND * seconds
    with panel_and_editor() as (editor, unity), opened(run, editor) as page:
        page.probe("stalls")
        time.sleep(run.size(full=3, quick=1))
        calm_stall, calm_memory = page.evaluate("longestStall()"), memory_mb(editor.panel)
        calm_stop = _stop_ms(page)
        editor.post("play")
        editor.get("logs")
        page.box(STOP)

        page.evaluate("longestStall()")
        unity.flood(PER_SECOND, seconds)
        # Stop is pressed while lines still pour in. The simulated Editor goes on logging after it.
        memory = _peak_memory(editor, seconds - 1.5)
        stall = page.evaluate("longestStall()")
        stop = _stop_ms(page)
        memory = max(memory, _peak_memory(editor, 1.5))
        _wait_for(editor, sent)

        what, against = f"{PER_SECOND:,} lines a second for {seconds} s", "before the flood"
        wrong = _lost_or_repeated(editor, sent)
        yield ResultRow(f"{what}: lost or repeated", wrong, "lines", goal="none", met=not wrong)
        yield ResultRow(
            f"{what}: longest page stall", stall, "ms", calm_stall, against, f"{STALL_MS} ms", stall <= STALL_MS
        )
        yield ResultRow(
            f"{what}: Stop confirmed in the page", stop, "ms", calm_stop, against, f"{STOP_MS} ms", stop <= STOP_MS
        )
        yield ResultRow(
            f"{what}: the panel's peak memory", memory, "MB", calm_memory, against, "under 200 MB", memory < 200
        )

        if sent < LINES:
            unity.flood(count=LINES - sent)
            _wait_for(editor, LINES - sent)
        yield from _searches(editor, run.size(full=7, quick=3))


def _stop_ms(page: Page) -> float:
    page.probe("stop")
    page.click(STOP)
    return page.evaluate("stopped")


def _peak_memory(editor: EditorApi, seconds: float) -> float:
    peak, deadline = 0.0, time.monotonic() + seconds
    while time.monotonic() < deadline:
        time.sleep(0.1)
        peak = max(peak, memory_mb(editor.panel))
    return peak


def _wait_for(editor: EditorApi, lines: int) -> None:
    def arrived() -> bool:
        return any(entry["message"] == f"flood {lines - 1}" for entry in editor.get("logs", limit=5)["entries"])

    eventually(arrived, 60, interval=0.25)


def _lost_or_repeated(editor: EditorApi, sent: int) -> int:
    seen: Counter[str] = Counter()
    for after in range(0, editor.get("logs", limit=1)["last_seq"], 10_000):
        entries = editor.get("logs", after=after, before=after + 10_001, limit=10_000, fresh=False)["entries"]
        seen.update(entry["message"] for entry in entries)
    return sum(abs(seen[f"flood {number}"] - 1) for number in range(sent))


def _searches(editor: EditorApi, count: int) -> Iterator[ResultRow]:
    span = editor.get("logs", limit=1)
    kept = span["last_seq"] - span["first_seq"] + 1
    for name, query in SEARCHES.items():
        taken = median_ms(partial(editor.get, "logs", limit=150, fresh=False, **query), count)
        met = taken <= 100 and kept >= LINES
        yield ResultRow(f"Search of {kept:,} lines with no match: {name}", taken, "ms", goal="100 ms", met=met)
