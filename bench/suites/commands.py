"""A whole `webpanel call`, from start to exit, against the least that a Python HTTP client costs to start."""

import json
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from bench.interfaces import run_process
from bench.meters import elapsed_ms
from bench.setup import CHEAP_TOOLS, BenchRun, lone_editor, panel_and_editor
from bench.table import ResultRow
from tests.support.panel import COMMAND

BASELINE = [sys.executable, "-c", "import httpx"]


def measure(run: BenchRun) -> Iterator[ResultRow]:
    count = run.size(full=5, quick=2)
    for bridge, (tool, arguments) in CHEAP_TOOLS.items():
        command = [*COMMAND, "call", tool, "--json", json.dumps(arguments)]
        with panel_and_editor(bridge=bridge) as (_, unity):
            yield _row(f"{bridge}, through a panel", unity.project, command, count)
        with lone_editor(bridge=bridge) as unity:
            yield _row(f"{bridge}, with no panel", unity.project, command, count)


def _row(label: str, project: Path, command: list[str], count: int) -> ResultRow:
    # In turn, so that a change in the machine's load falls on both. The first pair caches the bytecode.
    pairs = [[elapsed_ms(partial(run_process, project, it)) for it in (command, BASELINE)] for _ in range(count + 1)]
    taken, least = map(median, zip(*pairs[1:], strict=True))
    return ResultRow(
        f"`webpanel call`, {label}", taken, "ms", least, "Python importing httpx", "at most 2×", taken <= 2 * least
    )
