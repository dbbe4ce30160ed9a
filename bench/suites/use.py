"""The panel's memory while one Editor is used steadily, and much faster than a person would.

The log starts full, or a short run would only show it filling. The frames kept for a report take 30 s to fill.
"""

import time
from collections.abc import Iterator
from itertools import count
from statistics import median

from bench.direct import PICTURE
from bench.meters import memory_mb
from bench.setup import BenchRun, panel_and_editor
from bench.table import ResultRow
from tests.support.panel import EditorApi
from tests.support.simulated import SimulatedEditor
from webpanel.features.console.history import MAX_ENTRIES

ROUND_SECONDS, LINES = 0.1, 200
FLAT = 1.05


def measure(run: BenchRun) -> Iterator[ResultRow]:
    with panel_and_editor(canned="noisy") as (editor, unity):
        while editor.get("logs", limit=1)["last_seq"] < MAX_ENTRIES:
            unity.flood(count=5000)
        unity.clear_console()
        editor.post("pace", pace="smooth")
        started = time.monotonic()
        samples = list(_use(editor, unity, started + run.use_seconds))
        seconds = time.monotonic() - started

    # Medians, because a single sample may catch a passing reply in memory.
    few, half = max(1, len(samples) // 20), len(samples) // 2
    halfway, end = median(samples[half : half + few]), median(samples[-few:])
    what = f"{seconds:,.0f} s of use, {len(samples):,} rounds of frames, a click, {LINES} lines, a call and a job"
    yield ResultRow(
        f"{what}: memory at the end", end, "MB", halfway, "halfway", "flat, within 5%", end <= halfway * FLAT
    )
    yield ResultRow(
        f"{seconds:,.0f} s of use: peak memory",
        max(samples),
        "MB",
        samples[0],
        "first round",
        "under 200 MB",
        max(samples) < 200,
    )


def _use(editor: EditorApi, unity: SimulatedEditor, until: float) -> Iterator[float]:
    """The memory after each round."""
    slider = editor.target("GateSlider")["point"]
    with editor.viewer(*PICTURE) as viewer:
        for number in count(1):
            round_ends = time.monotonic() + ROUND_SECONDS
            unity.flood(count=LINES)
            if error := viewer.input(kind="click", **slider).get("error"):
                raise RuntimeError(error)
            editor.get("logs", limit=LINES)
            editor.post("tools/get-logs", MaxCount=number % LINES)
            editor.post("run-code", code=f"return {number};")
            if number % 50 == 0:
                unity.clear_console()  # Or the simulated Editor would slow down, and the rounds with it.
            while viewer.frame() and time.monotonic() < round_ends:
                pass
            yield memory_mb(editor.panel)
            if time.monotonic() > until:
                return
