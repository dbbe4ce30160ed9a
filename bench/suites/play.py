"""How long after the Editor is back from its reload the API confirms Play."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from statistics import median

from bench.direct import UloopDirect
from bench.setup import BenchRun, panel_and_editor
from bench.table import ResultRow
from tests.support.simulated import SimulatedEditor
from tests.support.waiting import eventually

# The schedule in unity-cli's specification.
FIRST_WAIT, POLL = 3.0, 0.8


def measure(run: BenchRun) -> Iterator[ResultRow]:
    by_panel, by_schedule = [], []
    with panel_and_editor(playing=False) as (editor, unity), ThreadPoolExecutor(2) as threads:
        for _ in range(run.size(full=5, quick=1)):
            unity.configure(reload_seconds=random.uniform(2, 3.8))
            back, polled = threads.submit(_back_at, unity), threads.submit(_polled_at, UloopDirect(unity))
            editor.post("play")
            confirmed = time.perf_counter()
            by_panel.append((confirmed - back.result()) * 1000)
            by_schedule.append((polled.result() - back.result()) * 1000)
            editor.post("stop")

    taken, against = median(by_panel), "waiting 3 s, then polling every 800 ms"
    what = f"Play confirmed after the Editor is back from a reload of 2 to 3.8 s, median of {len(by_panel)}"
    yield ResultRow(what, taken, "ms", median(by_schedule), against, "150 ms", taken <= 150)


def _back_at(unity: SimulatedEditor) -> float:
    """The last moment at which the Editor was known to be away, so that any error counts against the panel."""
    away = time.perf_counter()

    def is_back() -> bool:
        nonlocal away
        asked, state = time.perf_counter(), unity.state()
        if state["playing"] and not state["reloading"]:
            return True
        away = asked
        return False

    eventually(is_back, interval=0.002)
    return away


def _polled_at(direct: UloopDirect) -> float:
    def is_playing() -> bool:
        with suppress(OSError):
            return direct.call("get-editor-status")["IsPlaying"]
        return False

    time.sleep(FIRST_WAIT)
    eventually(is_playing, interval=POLL)
    return time.perf_counter()
