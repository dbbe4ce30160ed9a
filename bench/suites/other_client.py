"""Another client's calls while a page is open. It retries once a second, as uloop's command line does."""

import math
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import mean, stdev
from typing import Any

from bench.direct import UloopDirect
from bench.page import opened
from bench.setup import BenchRun, lone_editor, panel_and_editor
from bench.table import ResultRow
from tests.support.agent import AgentError
from tests.support.simulated import SimulatedEditor

CALLS: list[tuple[str, dict[str, Any]]] = [
    ("get-logs", {"MaxCount": 20}),
    ("get-hierarchy", {}),
    ("simulate-mouse-input", {"Action": "Click", "X": 640, "Y": 360, "DryRun": True}),
]


@dataclass
class OtherClient:
    direct: UloopDirect
    times: list[float] = field(default_factory=list)
    failures: int = 0

    def call(self, method: str, params: dict[str, Any]) -> None:
        started = time.perf_counter()
        try:
            self.direct.call(method, **params)
        except (AgentError, OSError):
            self.failures += 1
        self.times.append((time.perf_counter() - started) * 1000)


def measure(run: BenchRun) -> Iterator[ResultRow]:
    for label, tick in (("Editor answering at once", 0), ("100 ms ticks", 0.1)):
        with lone_editor(tick=tick) as alone, panel_and_editor(tick=tick) as (editor, unity), opened(run, editor):
            beside, baseline = compare(unity, alone, run.size(full=45, quick=3))

        count, taken, usual = len(beside.times), mean(beside.times), mean(baseline.times)
        what, failures = f"Another client with a page open, {label}", beside.failures
        yield ResultRow(
            f"{what}: of {count} calls", failures, "failed", baseline.failures, "no panel", "none", not failures
        )
        what += f": mean call (standard error {stdev(beside.times) / math.sqrt(count):.0f} ms)"
        yield ResultRow(what, taken, "ms", usual, "no panel", "at most 300 ms more", taken - usual <= 300)


def compare(unity: SimulatedEditor, alone: SimulatedEditor, seconds: float) -> tuple[OtherClient, OtherClient]:
    """Makes the same calls on an Editor that a panel watches, and on one that is alone."""
    beside, baseline = OtherClient(UloopDirect(unity)), OtherClient(UloopDirect(alone))
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline or len(beside.times) < 3:
        method, params = random.choice(CALLS)
        baseline.call(method, params)
        # Without a pause, a call would find the gap that the last one found.
        time.sleep(random.uniform(0.05, 0.35))
        beside.call(method, params)
    return beside, baseline
