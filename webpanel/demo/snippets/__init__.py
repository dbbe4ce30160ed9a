"""Stands in for a C# compiler: a snippet that starts "// webpanel NAME 1" is answered by the module of that name."""

import re
from collections.abc import Callable
from importlib import import_module

from ..csharp import CompileError, Ran, act_out, check
from ..editor import Editor

HEADING = re.compile(r"// webpanel (([a-z_]+) 1)\b")


def is_panels(code: str) -> bool:
    return code.startswith("// webpanel ")


def run(editor: Editor, code: str, sleep: Callable[[float], object], compiled: str | None = None) -> Ran:
    """`compiled` is the text that the bridge hands to the compiler, where that is laid out differently."""
    if editor.settings.snippets_fail:
        raise CompileError("The simulated Editor was told to compile nothing.")
    if heading := HEADING.match(code):
        if (part := heading[2].removeprefix("streamer_")) != heading[2]:
            if part in editor.settings.streamer_broken:
                raise CompileError(f"The simulated Editor was told not to compile the streamer's {part}.")
            return Ran(editor.streamer.run(part, code))
        return Ran("\n".join([heading[1], *_rows(heading[2], editor, code), "end"]))
    if is_panels(code):
        raise CompileError("The simulated Editor runs no C#.")
    source = code if compiled is None else compiled
    check(source)
    return act_out(editor, source, code, sleep)


def _rows(name: str, editor: Editor, code: str) -> list[str]:
    try:
        answer: Callable[[Editor, str], list[str]] = import_module(f".{name}", __name__).answer
    except (ImportError, AttributeError):
        raise CompileError("The simulated Editor runs no C#.") from None
    return answer(editor, code)
