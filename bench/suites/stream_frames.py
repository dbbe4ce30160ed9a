"""Streamed frames painted by the browser in a 720p box, and what they cost the panel."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import psutil

from bench.meters import rate
from bench.page import CANVAS, Page, opened
from bench.setup import BRIDGES, BenchRun
from bench.streaming import Window, ordinary_editor, polled_then_streamed
from bench.table import ResultRow
from tests.support.panel import Guest, Panel

# A stream that is paced at its goal measures a hair under it.
NEARLY = 0.98


class Painting(NamedTuple):
    fps: float
    size: str
    cpu_percent: float


def measure(run: BenchRun) -> Iterator[ResultRow]:
    window = run.size(full=Window(15, 10), quick=Window(4, 3))
    for bridge, who, goal in [*((it, "the owner", 60) for it in BRIDGES), ("uloop", "a guest, over loopback", 30)]:
        is_owner = who == "the owner"
        with (
            ordinary_editor(bridge) as (editor, _),
            opened(run, editor if is_owner else Guest(editor.panel, editor, "watch").editor) as page,
        ):
            polled, streamed = polled_then_streamed(editor, partial(_painting, page, editor.panel), window)
        what = f"Streamed frames painted for {who}, {bridge}, noisy, {streamed.size}"
        met = streamed.fps >= NEARLY * goal
        yield ResultRow(what, streamed.fps, "fps", polled.fps, f"polled, {polled.size}", f"{goal} fps, within 2%", met)
        if is_owner and bridge == "uloop":
            what, used = "The panel's processor time, streaming to one viewer", streamed.cpu_percent
            yield ResultRow(what, used, "% of a core", polled.cpu_percent, "polled", "under 15%", used < 15)


def _painting(page: Page, panel: Panel, seconds: float) -> Painting:
    process = psutil.Process(panel.process.pid)
    process.cpu_percent()
    moments = page.probe("paints", seconds)
    used = process.cpu_percent()
    return Painting(rate(moments, seconds), page.evaluate(f"`${{{CANVAS}.width}}×${{{CANVAS}.height}}`"), used)
