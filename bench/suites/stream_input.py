"""From a key or a click to the painted frame that shows it, while the rest of the picture moves."""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from bench.page import CANVAS, CLICK, DRIVE, Page, opened
from bench.setup import BenchRun
from bench.streaming import Window, ordinary_editor, polled_then_streamed
from bench.table import ResultRow

PATIENCE_MS = 5000
SKY = (0.5, 0.12)  # where a click hits nothing


def measure(run: BenchRun) -> Iterator[ResultRow]:
    window = run.size(full=Window(12, 60), quick=Window(4, 16))
    with ordinary_editor() as (editor, _), opened(run, editor) as page:
        page.probe("marks")
        polled, streamed = polled_then_streamed(editor, partial(_sample, page), window)
    for kind, times in streamed.items():
        what, taken = f"{kind} to painted frame, streamed, median of {len(times)}", median(times)
        against = f"polled, median of {len(polled[kind])}"
        yield ResultRow(what, taken, "ms", median(polled[kind]), against, "50 ms", taken <= 50)


def _sample(page: Page, count: float) -> dict[str, list[float]]:
    clicks = [_timed(page, "pointerup", partial(page.click, CANVAS, *SKY)) for _ in range(int(count))]
    page.click(DRIVE)
    presses = ["keydown", "keyup"] * (int(count) // 2)
    keys = [_timed(page, event, partial(page.key, "KeyW", down=event == "keydown")) for event in presses]
    page.click(CLICK)
    return {"Key": keys, "Click": clicks}


def _timed(page: Page, event: str, act: Callable[[], None]) -> float:
    time.sleep(random.uniform(0.05, 0.25))  # at any phase of the frames
    page.evaluate(f"void (window.flipped = nextFlip('{event}', {PATIENCE_MS}))")
    act()
    if (taken := page.evaluate("flipped")) is None:
        raise RuntimeError(f"No frame showed a {event} within {PATIENCE_MS} ms.")
    return taken
