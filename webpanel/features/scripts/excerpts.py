"""Lines of a project's scripts, for stack traces."""

from pathlib import Path

from msgspec import Struct

from webpanel.core.errors import NotFound
from webpanel.core.texts import shortened
from webpanel.features.scripts import files

CONTEXT = 4
MAX_LINE = 400


class SourceLine(Struct):
    number: int
    text: str


class Excerpt(Struct):
    file: str
    line: int
    lines: list[SourceLine]
    warning: str | None = None


def excerpt(project: Path, file: str, line: int, context: int = CONTEXT) -> Excerpt:
    script = files.read(project, file)
    lines = script.lines
    if line > len(lines):
        raise NotFound(f"{file} has no line {line}. It has changed since this was logged.")
    numbers = range(max(1, line - context), min(len(lines), line + context) + 1)
    shown = [SourceLine(number, shortened(lines[number - 1], MAX_LINE)) for number in numbers]
    return Excerpt(file, line, shown, script.warning)
