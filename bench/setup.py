"""What a benchmark runs on: real processes, each set in a temporary folder of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from bench.chromium import Chromium
from bench.direct import DIRECT, PICTURE
from tests.support.panel import EditorApi, Panel, sandbox_folder, share_host
from tests.support.simulated import SimulatedEditor

T = TypeVar("T")
# By bridge: a tool that reads one line of the Console, and its arguments.
CHEAP_TOOLS = {
    "uloop": ("get-logs", {"MaxCount": 1}),
    "unity-cli": ("read_console", {"count": 1}),
    "unity-mcp": ("console_read_logs", {"limit": 1}),
}
BRIDGES = tuple(CHEAP_TOOLS)


@dataclass(frozen=True)
class BenchRun:
    browser: Chromium
    quick: bool
    use_seconds: float

    def size(self, *, full: T, quick: T) -> T:
        return quick if self.quick else full


@contextmanager
def lone_editor(*, bridge: str = "uloop", playing: bool = True, **settings: Any) -> Iterator[SimulatedEditor]:
    """An Editor that no panel knows of, for baselines."""
    with (
        sandbox_folder() as sandbox,
        SimulatedEditor(sandbox / "Sky Garden", sandbox, playing=playing, bridges=[bridge]) as unity,
    ):
        unity.configure(view_size=PICTURE, **settings)
        yield unity


@contextmanager
def panel_and_editor(**settings: Any) -> Iterator[tuple[EditorApi, SimulatedEditor]]:
    """Takes what `lone_editor` does."""
    with lone_editor(**settings) as unity:
        if settings.get("canned"):
            # The first capture prepares the pictures. The panel would take it for a slow Editor, or a busy one.
            DIRECT[settings.get("bridge", "uloop")](unity).capture()
        with Panel(unity.project.parent, "--share-host", share_host()) as panel:
            editor = panel.add(unity.project)
            editor.reaches("ready")
            yield editor, unity
            if problems := panel.stderr() or unity.violations():
                raise RuntimeError(f"The panel misbehaved, so its figures mean nothing: {problems}")
