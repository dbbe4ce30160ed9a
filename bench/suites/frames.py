"""Frames painted by the browser in a 720p box, with the grid on."""

import time
from collections.abc import Iterator
from typing import Any

from bench.direct import DIRECT
from bench.meters import median_ms, rate
from bench.page import CANVAS, opened
from bench.setup import BRIDGES, BenchRun, lone_editor, panel_and_editor
from bench.streaming import UNFOCUSED
from bench.table import ResultRow
from tests.support.panel import Guest

SHARE = 1 / 3


def measure(run: BenchRun) -> Iterator[ResultRow]:
    for kind in ("flat", "noisy"):
        painted, size = _painted(run, "smooth", run.size(full=5, quick=2), canned=kind)
        raw = 1000 / _capture_ms(50, canned=kind)
        goal = ("60 fps", painted >= 60) if kind == "flat" else ()
        yield ResultRow(
            f"Frames painted, Smooth, {kind}, {size}", painted, "fps", raw, "captures on a raw socket", *goal
        )
        painted, size = _painted(run, "smooth", run.size(full=5, quick=2), canned=kind, as_guest=True)
        goal = ("30 fps", painted >= 30) if kind == "flat" else ()
        what = f"Frames painted by a guest (JPEG, over loopback), Smooth, {kind}, {size}"
        yield ResultRow(what, painted, "fps", raw, "captures on a raw socket", *goal)

    for bridge in BRIDGES[1:]:
        painted, size = _painted(run, "smooth", run.size(full=4, quick=2), bridge=bridge)
        raw, what = 1000 / _capture_ms(50, bridge=bridge), f"Frames painted, {bridge}, Smooth, flat, {size}"
        yield ResultRow(what, painted, "fps", raw, "captures on a raw socket", "60 fps", painted >= 60)

    for label, seconds, settings in (
        ("a capture costs 30 ms", run.size(full=12, quick=2), {"capture_cost": 0.03}),
        ("a capture costs 150 ms", run.size(full=30, quick=3), {"capture_cost": 0.15}),
        *((f"{it}, 100 ms ticks", run.size(full=20, quick=3), {"bridge": it, **UNFOCUSED}) for it in BRIDGES),
    ):
        painted, size = _painted(run, "polite", seconds, **settings)
        allowed = SHARE * 1000 / _capture_ms(3, **settings)
        what, against = f"Frames painted, Polite, {label}, {size}", "a third of the rate on a raw socket"
        yield ResultRow(what, painted, "fps", allowed, against, "at least 90%", painted >= 0.9 * allowed)


def _painted(
    run: BenchRun,
    pace: str,
    seconds: float,
    *,
    bridge: str = "uloop",
    canned: str = "flat",
    as_guest: bool = False,
    **settings: Any,
) -> tuple[float, str]:
    """The rate, and the size of the last frame: the panel asks for smaller ones when captures are slow."""
    with panel_and_editor(bridge=bridge, canned=canned, **settings) as (editor, _):
        editor.post("pace", pace=pace)
        with opened(run, Guest(editor.panel, editor, "watch").editor if as_guest else editor) as page:
            cost = settings.get("capture_cost", 0) + settings.get("tick", 0)
            time.sleep(0.5 + 15 * cost)  # The size settles in a few captures.
            moments = page.probe("paints", seconds)
            width, height = page.evaluate(f"[{CANVAS}.width, {CANVAS}.height]")
            return rate(moments, seconds), f"{width}×{height}"


def _capture_ms(count: int, *, bridge: str = "uloop", canned: str = "flat", **settings: Any) -> float:
    with lone_editor(bridge=bridge, canned=canned, **settings) as unity:
        direct = DIRECT[bridge](unity)
        direct.capture()
        return median_ms(direct.capture, count)
