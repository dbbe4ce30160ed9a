"""The benchmarks, in the order they run. A new one is a module with `measure(run)` and a line here."""

from collections.abc import Callable, Iterator

from bench.setup import BenchRun
from bench.suites import (
    calls,
    clicks,
    commands,
    features,
    files,
    flood,
    frames,
    large,
    log,
    other_clicks,
    other_client,
    play,
    start,
    use,
    viewers,
)
from bench.table import ResultRow

SUITES: dict[str, Callable[[BenchRun], Iterator[ResultRow]]] = {
    "calls": calls.measure,
    "frames": frames.measure,
    "company": other_client.measure,
    "click": clicks.measure,
    "other-clicks": other_clicks.measure,
    "viewers": viewers.measure,
    "log": log.measure,
    "flood": flood.measure,
    "play": play.measure,
    "large": large.measure,
    "files": files.measure,
    "features": features.measure,
    "commands": commands.measure,
    "start": start.measure,
    "use": use.measure,
}
