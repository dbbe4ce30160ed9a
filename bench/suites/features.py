"""Every feature through each interface, at ten times its usual size against that size, without the browser.

The simulated Editor compiles and tests in no time, but its own work on a reply is counted.
"""

from collections.abc import Iterator
from contextlib import ExitStack

from bench.features import FEATURES, Feature
from bench.interfaces import Interfaces
from bench.meters import median_ms
from bench.setup import BenchRun, panel_and_editor
from bench.table import ResultRow


def measure(run: BenchRun) -> Iterator[ResultRow]:
    for feature in FEATURES.values():
        yield from _rows(feature, run.size(full=3, quick=1))


def _rows(feature: Feature, samples: int) -> Iterator[ResultRow]:
    with (
        panel_and_editor(compile_seconds=0, test_seconds=0, reload_seconds=0) as (editor, unity),
        ExitStack() as on_close,
    ):
        interfaces = Interfaces(editor, unity, on_close)
        usual, large = (_times(feature, interfaces, feature.usual * times, samples) for times in (1, 10))
    for interface, taken in large.items():
        what = f"{feature.what}, {10 * feature.usual:,} {feature.unit}: {interface}"
        yield ResultRow(
            what, taken, "ms", usual[interface], f"{feature.usual:,}", "at most 10×", taken <= 10 * usual[interface]
        )


def _times(feature: Feature, interfaces: Interfaces, size: int, samples: int) -> dict[str, float]:
    times = {}
    for interface, request in feature.prepare(interfaces, size).items():
        request()  # The first loads templates, and starts the MCP server.
        times[interface] = median_ms(request, samples)
    return times
