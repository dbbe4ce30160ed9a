"""From a click to the painted frame that shows it, on unity-cli and UnityMCP.

Their pictures leave out the UI, so the clicks are on the slider, which moves the gate. Animation is off.
"""

import random
import time
from collections.abc import Iterator
from statistics import median

from bench.direct import DIRECT, PICTURE
from bench.page import CANVAS, opened
from bench.setup import BRIDGES, BenchRun, lone_editor, panel_and_editor
from bench.table import ResultRow
from tests.support.waiting import eventually


def measure(run: BenchRun) -> Iterator[ResultRow]:
    count = run.size(full=6, quick=2)
    for bridge in BRIDGES[1:]:
        in_page, raw = map(median, zip(*_pairs(run, bridge, count), strict=True))
        what = f"Click on UI to painted frame, {bridge}, Editor answering at once, median of {count}"
        against = "input and capture on a raw socket"
        yield ResultRow(what, in_page, "ms", raw, against, "at most 25 ms more", in_page - raw <= 25)


def _pairs(run: BenchRun, bridge: str, count: int) -> Iterator[tuple[float, float]]:
    with (
        lone_editor(bridge=bridge, animate=False) as alone,
        panel_and_editor(bridge=bridge, animate=False) as (editor, _),
        opened(run, editor) as page,
    ):
        direct, box = DIRECT[bridge](alone), editor.target("GateSlider")["bounds"]
        direct.capture()
        page.probe("clicks")
        for number in range(count):
            across = random.uniform(0.1, 0.2) if number % 2 else random.uniform(0.8, 0.9)
            point = box["x"] + across * box["width"], box["y"] + box["height"] / 2
            time.sleep(random.uniform(0.1, 0.5))
            page.click(CANVAS, *point)
            time.sleep(0.6)  # Asking would disturb what is being timed.
            frame = eventually(lambda: page.evaluate("lastClick()"), interval=0.1)
            started = time.perf_counter()
            direct.slide(across, point)
            direct.capture(min(1.0, frame["width"] / PICTURE[0]))
            yield frame["ms"], (time.perf_counter() - started) * 1000
