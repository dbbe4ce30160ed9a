"""Starting, and what the panel costs while nothing happens."""

import subprocess
import sys
import time
from collections.abc import Iterator
from statistics import median

from bench.meters import cpu_percent, median_ms, memory_mb
from bench.page import opened
from bench.setup import BenchRun, lone_editor
from bench.table import ResultRow
from tests.support.panel import Panel, sandbox_folder

SETTLE = 1.0


def measure(run: BenchRun) -> Iterator[ResultRow]:
    count = run.size(full=5, quick=1)
    flask = median_ms(lambda: subprocess.run([sys.executable, "-c", "import flask"], check=True), count)
    for label, arguments in (("", ()), (", with --demo", ("--demo",))):
        taken = median(_first_page_ms(*arguments) for _ in range(count))
        yield ResultRow(
            f"Start to first page{label}", taken, "ms", flask, "Python importing Flask", "700 ms", taken <= 700
        )

    seconds = run.size(full=12, quick=2)
    # Not added through the API, because the panel keeps polling for a minute after a call.
    with lone_editor(playing=False) as unity, Panel(unity.project.parent, "--project", unity.project) as panel:
        yield from _idle("no page", panel, seconds)
        with opened(run, panel.add(unity.project)):
            yield from _idle("a page open on a stopped game", panel, seconds)


def _first_page_ms(*arguments: str) -> float:
    """From nothing, with a new state folder, to the Editors page's HTML."""
    with sandbox_folder() as sandbox:
        started = time.perf_counter()
        with Panel(sandbox, *arguments) as panel:
            panel.http.get("/").raise_for_status()
            return (time.perf_counter() - started) * 1000


def _idle(label: str, panel: Panel, seconds: float) -> Iterator[ResultRow]:
    time.sleep(SETTLE)
    cpu, memory = cpu_percent(panel, seconds), memory_mb(panel)
    yield ResultRow(f"Idle, {label}: processor", cpu, "% of a core", goal="under 1%", met=cpu < 1)
    yield ResultRow(f"Idle, {label}: memory", memory, "MB", goal="under 200 MB", met=memory < 200)
