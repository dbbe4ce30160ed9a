"""Pages and fragments at full size, against a tenth of it. Times are of the request, without the browser."""

import random
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from statistics import median
from typing import Any

from bench.meters import median_ms
from bench.setup import BenchRun, panel_and_editor
from bench.table import ResultRow
from tests.support.panel import EditorApi, Panel, sandbox_folder
from tests.support.simulated import SimulatedEditor

EDITORS, OBJECTS = 20, 50_000
WINDOW = 120  # the rows that the page asks for
STATUS_AGE = 0.3  # after which the panel asks the Editors again, as it must for a person's visit
FIRST_READING, EXPORT = "first reading of the hierarchy", "… of which the simulated Editor's export"


def measure(run: BenchRun) -> Iterator[ResultRow]:
    yield from against_a_tenth("Editors", EDITORS, partial(_editors, run.size(full=5, quick=2)))
    yield from against_a_tenth("objects", OBJECTS, partial(_objects, run.size(full=15, quick=3)))


def against_a_tenth(noun: str, size: int, times_at: Callable[[int], dict[str, float]]) -> Iterator[ResultRow]:
    small = times_at(size // 10)
    for name, taken in times_at(size).items():
        goal, met = "at most 10×", taken <= 10 * small[name]
        if name == EXPORT:
            goal, met = "", None
        elif name != FIRST_READING:
            goal, met = f"under 50 ms, {goal}", met and taken < 50
        yield ResultRow(f"{size:,} {noun}: {name}", taken, "ms", small[name], f"{size // 10:,} {noun}", goal, met)


def _editors(samples: int, count: int) -> dict[str, float]:
    with sandbox_folder() as sandbox, ExitStack() as stack:

        def start(number: int) -> SimulatedEditor:
            return stack.enter_context(SimulatedEditor(sandbox / f"Game {number}", sandbox))

        with ThreadPoolExecutor(4) as threads:
            unities = list(threads.map(start, range(count)))
        panel = stack.enter_context(Panel(sandbox))
        editors = [panel.add(unity.project) for unity in unities]
        for editor in editors:
            editor.reaches("ready")

        times = {}
        for name, path in (("Editors page", "/"), ("an Editor's page", editors[0].path)):
            fetch(panel, "GET", path)
            times[name] = median_ms(partial(fetch, panel, "GET", path), samples, pause=STATUS_AGE)
        return times


def _objects(samples: int, count: int) -> dict[str, float]:
    with panel_and_editor(extra_objects=count) as (editor, unity):

        def tree(**body: Any) -> None:
            fetch(editor.panel, "POST", f"{editor.path}/fragments/tree", json={"limit": WINDOW, **body})

        def inspect() -> None:
            fetch(editor.panel, "GET", f"{editor.path}/fragments/object", params={"id": random.choice(leaves)})

        times = {FIRST_READING: median_ms(partial(tree, refresh=True), samples // 3)}
        times[EXPORT] = median(call["end"] - call["start"] for call in unity.calls("get-hierarchy")) * 1000
        parents = _expand_all(editor)
        rows = editor.post("tree", toggled=parents, offset=count // 2)["rows"]
        leaves = [row["id"] for row in rows if row["expanded"] is None]
        requests = {
            "tree window": tree,
            "tree window, everything expanded": lambda: tree(toggled=parents, offset=random.randrange(count)),
            "search by name": lambda: tree(q=f"extra {random.randrange(100)}"),
            "search by component": lambda: tree(q="t:MeshRenderer"),
            "inspector": inspect,
        }
        return times | {name: median_ms(request, samples) for name, request in requests.items()}


def _expand_all(editor: EditorApi) -> list[str]:
    """The ids of all objects that have children."""

    def parents(nodes: list[dict[str, Any]]) -> Iterator[str]:
        for node in nodes:
            if node.get("children"):
                yield f"0:{node['path']}"
                yield from parents(node["children"])

    ids = [id for scene in editor.get("hierarchy")["scenes"] for id in parents(scene["roots"])]
    window = editor.post("tree", toggled=ids)
    if window["total"] < window["objects"]:
        raise RuntimeError(f"Only {window['total']} of {window['objects']} objects are showing.")
    return ids


def fetch(panel: Panel, method: str, path: str, **options: Any) -> None:
    panel.http.request(method, path, **options).raise_for_status()
