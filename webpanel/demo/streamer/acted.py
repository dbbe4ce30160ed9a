"""Takes the streamer's snippets in place of a compiler."""

import threading
from collections import Counter
from importlib import import_module

from ..csharp import CompileError
from ..editor import Editor
from .core import Core


class ActedStreamer:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._core: Core | None = None
        self._counts = Counter(ticks=0, signals=0)

    @property
    def awake(self) -> bool:
        return self._core is not None and self._core.awake

    def run(self, part: str, code: str) -> str:
        if part == "core":
            return self._start_core()
        try:
            module = import_module(f".{part}", __package__)
        except ImportError:
            raise CompileError("The simulated Editor runs no C#.") from None
        if hasattr(module, "check"):
            module.check(self._editor)
        if self._core is None or self._core.stopped:
            return "not playing"
        if part not in self._core.parts:
            joined = self._core.join(part)
            joined.guarded(lambda: module.start(joined))
        return "started"

    def stop(self, reason: str) -> None:
        if self._core:
            self._core.stop(reason)

    def order(self, name: str, arguments: list[str]) -> object:
        if name == "ticks":
            return dict(self._counts)
        if name == "quit":
            self.stop(name)
            return None
        if name == "held":
            threads = sum(thread.name.startswith("webpanel ") for thread in threading.enumerate())
            return dict(+Counter(thread=threads, handler=len(self._core.parts) if self._core else 0))
        part, _, order = name.partition(".")
        return getattr(import_module(f".{part}", __package__), f"on_{order}")(self._editor, *arguments)

    def _start_core(self) -> str:
        self.stop("replaced")
        if not self._editor.playing:
            return "not playing"
        self._core = Core(self._editor, self._counts)
        return self._core.start()


create = ActedStreamer
