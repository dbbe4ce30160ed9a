"""An Editor's page in the browser, and the scripts that take times inside it."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from bench.chromium import DevTools
from bench.direct import PICTURE
from bench.setup import BenchRun
from tests.support.panel import EditorApi
from tests.support.waiting import eventually

PROBES = Path(__file__).with_name("probes")
WINDOW_WIDTH = 1920

# Elements, as JavaScript.
CANVAS = """document.querySelector('[aria-label="Game view"][data-frame]')"""
LOG = """document.querySelector('[role="log"]')"""
CLICK, DRIVE = (f"""document.querySelector('button[data-mode="{mode}"]')""" for mode in ("click", "drive"))
STOP = """[...document.querySelectorAll("button")].find((button) => button.textContent.trim() === "Stop")"""


class Page:
    def __init__(self, tab: DevTools) -> None:
        self._tab = tab

    def evaluate(self, expression: str) -> Any:
        reply = self._tab.send("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["result"].get("description"))
        return reply["result"].get("value")

    def probe(self, name: str, argument: Any = None) -> Any:
        """Runs the function in `probes/NAME.js`."""
        source = (PROBES / f"{name}.js").read_text(encoding="utf-8")
        return self.evaluate(f"({source})({json.dumps(argument)})")

    def box(self, element: str) -> dict[str, float]:
        """Waits for the element to appear."""

        def found() -> Any:
            with suppress(RuntimeError):  # The page may be between two documents.
                return self.evaluate(f"{element}?.getBoundingClientRect().toJSON()")

        return eventually(found)

    def click(self, element: str, x: float = 0.5, y: float = 0.5) -> None:
        """At a fraction of the element."""
        box = self.box(element)
        place = {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}
        self._tab.send("Input.dispatchMouseEvent", type="mouseMoved", **place)
        for kind in ("mousePressed", "mouseReleased"):
            self._tab.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def key(self, code: str, *, down: bool) -> None:
        self._tab.send("Input.dispatchKeyEvent", type="rawKeyDown" if down else "keyUp", code=code)

    def resize(self, height: int) -> None:
        metrics = {"width": WINDOW_WIDTH, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self._tab.send("Emulation.setDeviceMetricsOverride", **metrics)


@contextmanager
def opened(run: BenchRun, editor: EditorApi) -> Iterator[Page]:
    """The page in its default state. While the game plays, the window is sized so that the picture is 720p."""
    with run.browser.tab() as tab:
        page = Page(tab)
        page.resize(1200)
        tab.send("Page.navigate", url=f"{editor.panel.url}{editor.path}?token={editor.panel.token}")
        page.box(LOG)
        if editor.get()["playing"]:
            _fit(page)
        yield page


def _fit(page: Page) -> None:
    for _ in range(20):
        box = page.box(CANVAS)
        missing = PICTURE[1] - round(box["height"])
        if not missing and abs(box["width"] - PICTURE[0]) < 1:
            return
        page.resize(page.evaluate("innerHeight") + missing)
        time.sleep(0.05)
    raise RuntimeError(f"No window height gives the picture a box of {PICTURE}. The last was {box}.")
