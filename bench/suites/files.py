"""The library at full size against a tenth of it, and saving a report."""

import time
from collections.abc import Iterator
from functools import partial

from bench.meters import elapsed_ms, median_ms
from bench.setup import BenchRun, panel_and_editor
from bench.suites.large import against_a_tenth, fetch
from bench.table import ResultRow
from tests.support import media

FILES, PAGE = 5000, 60
SETTLED = 5.5  # a folder is scanned at each request until it has been still for this long


def measure(run: BenchRun) -> Iterator[ResultRow]:
    yield from against_a_tenth("files", FILES, partial(_gallery, run.size(full=15, quick=3)))

    seconds = run.size(full=31, quick=4)
    with panel_and_editor() as (editor, _), editor.viewer(1280, 720) as viewer:
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            viewer.frame()
        taken = elapsed_ms(partial(editor.post, "save-report"))
        [report] = editor.get("files")["files"]
    yield ResultRow("Saving a report at 720p", taken, "ms", report["seconds"] * 1000, "the play that it holds")


def _gallery(samples: int, count: int) -> dict[str, float]:
    with panel_and_editor() as (editor, unity):
        picture = media.png()
        for number in range(count):
            media.put(unity.project, f"Screenshots/shot {number}.png", picture, age=60 + number)
        time.sleep(SETTLED)

        def gallery(**query: str) -> None:
            fetch(editor.panel, "GET", f"{editor.path}/fragments/files", params={"limit": PAGE, **query})

        gallery()
        requests = {"gallery page": gallery, "search, by name": partial(gallery, q="shot 4", sort="name")}
        return {name: median_ms(request, samples) for name, request in requests.items()}
