"""Runs one of the .cs files here, and splits its answer: a heading, rows of tab-separated fields, and `end`."""

import time
from collections.abc import Callable
from copy import copy
from importlib import resources

from webpanel.bridges.errors import BadReply
from webpanel.core.errors import Refused

Run = Callable[[str], str]
VERSION = 1
COMPILE_PAUSE = 60.0


def source_of(*names: str) -> str:
    return "\n".join((resources.files(__package__) / f"{name}.cs").read_text(encoding="utf-8") for name in names)


class Snippet:
    def __init__(self, name: str, run: Run, loss: str, code: str | None = None) -> None:
        """`loss` starts the message of a refusal: what people go without. `code` is for one of several files."""
        self._name, self._run, self._loss = name, run, loss
        self._code = code or source_of(name)
        self._refusal: tuple[float, Refused] | None = None

    def rows(self) -> list[list[str]]:
        if self._refusal and time.monotonic() < self._refusal[0]:
            raise self._explained(self._refusal[1])
        try:
            return split(self._name, self._run(self._code))
        except Refused as error:
            # Compiling holds Unity's main thread, and the same text would only fail again.
            if _about_compiling(error):
                self._refusal = time.monotonic() + COMPILE_PAUSE, error
            raise self._explained(error) from error

    def _explained(self, error: Refused) -> Refused:
        explained = copy(error)
        explained.args = (f"{self._loss}: {error}",)
        return explained


def _about_compiling(error: Refused) -> bool:
    # Not "compiling", which is a busy Editor and soon passes.
    words = f"{error.code} {error}".lower()
    return any(sign in words for sign in ("compilation", "compile", "error cs"))


def split(name: str, text: object) -> list[list[str]]:
    lines = text.split("\n") if isinstance(text, str) else []
    if len(lines) < 2 or lines[0] != f"{name} {VERSION}" or lines[-1] != "end":
        raise unreadable(name, "it is cut short, or of another kind")
    return [line.split("\t") for line in lines[1:-1]]


def unreadable(name: str, why: str) -> BadReply:
    return BadReply(f"The panel cannot read Unity's answer to its {name} snippet: {why}. Please report this.")
