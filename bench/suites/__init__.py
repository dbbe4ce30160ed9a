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
    stream_company,
    stream_cost,
    stream_frames,
    stream_input,
    stream_log,
    stream_viewers,
    use,
    viewers,
)
from bench.table import ResultRow

SUITES: dict[str, Callable[[BenchRun], Iterator[ResultRow]]] = {
    "stream-frames": stream_frames.measure,
    "stream-input": stream_input.measure,
    "stream-cost": stream_cost.measure,
    "stream-company": stream_company.measure,
    "stream-viewers": stream_viewers.measure,
    "stream-log": stream_log.measure,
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
