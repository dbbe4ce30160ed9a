"""From a click to the painted frame that shows it, against the same input and capture on a raw socket.

Animation is off, so only clicks change the picture. The pointer jumps to a random place and clicks at once,
so no answer to a hover is waiting there. Two Editors get the same clicks, one through the page and one directly.
"""

import random
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from statistics import median
from typing import NamedTuple

from bench.direct import PICTURE, UloopDirect
from bench.page import CANVAS, Page, opened
from bench.setup import BenchRun, lone_editor, panel_and_editor
from bench.table import ResultRow
from tests.support.panel import EditorApi
from tests.support.simulated import SimulatedEditor
from tests.support.waiting import eventually

UI, WORLD = "simulate-mouse-ui", "simulate-mouse-input"
ROUTES = {UI: "UI", WORLD: "a collider"}
DROPPED_AFTER = 4  # seconds; the panel drops input that it could not send within 2


class TimedClick(NamedTuple):
    tool: str
    x: float
    y: float


@dataclass
class Samples:
    # By tool: the time in the page, and on the raw socket.
    pairs: defaultdict[str, list[tuple[float, float]]] = field(default_factory=lambda: defaultdict(list))
    # By tool: the panel's own account of each click, beside the raw call's time.
    splits: defaultdict[str, list[tuple[float, float, float]]] = field(default_factory=lambda: defaultdict(list))
    dropped: int = 0


def measure(run: BenchRun) -> Iterator[ResultRow]:
    cases = [
        ("Editor answering at once", 0, 0, run.size(full=24, quick=4)),
        ("100 ms ticks, a click 1 s after each result", 0.1, 0, run.size(full=12, quick=2)),
    ]
    if not run.quick:
        # On a slow Editor the last click's debt to the budget delays the next. A longer rest shows how much.
        cases.append(("100 ms ticks, a click 4 s after each result", 0.1, 3, 12))
    for label, tick, rest, count in cases:
        samples = _sample(run, tick, rest, count)
        for tool, pairs in sorted(samples.pairs.items()):
            in_page, raw = (median(times) for times in zip(*pairs, strict=True))
            what = f"Click on {ROUTES[tool]} to painted frame, {label}, median of {len(pairs)}"
            against = "input and capture on a raw socket"
            yield ResultRow(what, in_page, "ms", raw, against, "at most 25 ms more", in_page - raw <= 25)
            if tick:
                waiting, in_editor, call = (median(times) for times in zip(*samples.splits[tool], strict=True))
                yield ResultRow("… of which waiting for a turn", waiting, "ms")
                yield ResultRow(
                    "… of which the click, with finding what is under it", in_editor, "ms", call, "the click alone"
                )
        if samples.dropped:
            yield ResultRow(
                f"Clicks that the panel dropped, {label}", samples.dropped, "dropped", goal="none", met=False
            )


def _sample(run: BenchRun, tick: float, rest: float, count: int) -> Samples:
    samples = Samples()
    with (
        lone_editor(animate=False, tick=tick) as alone,
        panel_and_editor(animate=False, tick=tick) as (editor, unity),
        opened(run, editor) as page,
    ):
        direct = UloopDirect(alone)
        direct.capture()
        page.probe("clicks")
        for click in islice(_clicks(editor), count):
            time.sleep(rest + random.uniform(0.1, 0.5))
            # Later clicks build on this one, so it is repeated until it arrives.
            while not (result := _in_page(page, unity, click)):
                samples.dropped += 1
                if samples.dropped > count:
                    raise RuntimeError("The panel drops most clicks.")
            in_page, scale = result
            started = time.perf_counter()
            direct.call(click.tool, Action="Click", X=click.x * PICTURE[0], Y=click.y * PICTURE[1])
            call = (time.perf_counter() - started) * 1000
            direct.capture(scale)
            samples.pairs[click.tool].append((in_page, (time.perf_counter() - started) * 1000))
            spent = editor.get("activity")["entries"][-1]["ms"]
            samples.splits[click.tool].append((spent["waiting"], spent["editor"], call))
    return samples


def _in_page(page: Page, unity: SimulatedEditor, click: TimedClick) -> tuple[float, float] | None:
    """Milliseconds and the scale of the frame, or None if the click never reached the Editor."""
    clicked_at = time.time()
    page.click(CANVAS, click.x, click.y)
    time.sleep(0.3)  # Asking would disturb what is being timed.
    while not (sent_at := _first(unity, click.tool, "Action", clicked_at)):
        if time.time() > clicked_at + DROPPED_AFTER:
            return None
        time.sleep(0.1)
    eventually(lambda: _first(unity, "screenshot", "ResolutionScale", sent_at), interval=0.1)
    time.sleep(0.15)
    frame = eventually(lambda: page.evaluate("lastClick()"), interval=0.1)
    return frame["ms"], min(1.0, frame["width"] / PICTURE[0])


def _first(unity: SimulatedEditor, tool: str, parameter: str, since: float) -> float | None:
    """When the first real call of a tool with this parameter began, once it has ended."""
    for call in unity.calls(tool):
        params = call["params"]
        if call["start"] >= since and call["outcome"] == "ok" and parameter in params and not params.get("DryRun"):
            return call["start"]
    return None


def _clicks(editor: EditorApi) -> Iterator[TimedClick]:
    """Clicks that each change the picture: three hits on the slime and two moves of the slider, then Restart."""
    bounds = {target["name"]: target["bounds"] for target in editor.get("targets")["targets"]}

    def within(tool: str, name: str, left: float = 0.35, right: float = 0.65) -> TimedClick:
        box, across, down = bounds[name], random.uniform(left, right), random.uniform(0.35, 0.65)
        return TimedClick(tool, box["x"] + across * box["width"], box["y"] + down * box["height"])

    while True:
        halves = random.sample([(0.2, 0.4), (0.6, 0.85)], 2)
        clicks = [within(UI, "GateSlider", *half) for half in halves] + [within(WORLD, "Slime") for _ in range(3)]
        yield from random.sample(clicks, len(clicks))
        yield within(UI, "RestartButton")
