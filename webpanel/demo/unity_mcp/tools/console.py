"""The Console: newest first, with no ids and no cursor."""

import re
from collections import Counter
from itertools import groupby

from ...console import Entry
from ..call import Arguments, Call, Tool
from ..wire import Json, ToolError, page

LOCATION = re.compile(r"\(at (.+):(\d+)\)\s*$", re.MULTILINE)
FRAME = re.compile(r"[\w.<>+`|/]+:[\w<>$|.`]+\s*\(")  # An exception's frames have no colon, and pass for text.
LOGGING_CALL = re.compile(r"UnityEngine\.(Debug|Logger):Log")


class Read(Arguments):
    limit: int = 50
    offset: int = 0
    type: str = "all"
    fields: str = ""
    stack_trace: bool = False


def console_read_logs(call: Call, arguments: Read) -> Json:
    kinds = {arguments.type} if call.state.old_package else {kind.strip() for kind in arguments.type.split(",")}
    if kinds - {"all", "error", "warning", "log"}:
        raise ToolError(f"Unknown type '{arguments.type}'.")
    entries = call.editor.console.rows(call.editor.settings)
    matching = [entry for entry in reversed(entries) if "all" in kinds or entry.level.lower() in kinds]
    logs, paging = page(matching, arguments, lambda entry: _row(entry, arguments.stack_trace))
    counts = _counts(call)
    return {
        "logs": logs,
        "stackTrace": arguments.stack_trace,
        "total": len(matching),
        "inConsole": len(entries),
        "errors": counts["Error"],
        "warnings": counts["Warning"],
        **_hidden(call),
        **paging,
    }


def console_get_count(call: Call, arguments: Arguments) -> Json:
    counts = _counts(call)
    return {
        "success": True,
        "totalCount": len(call.editor.console.rows(call.editor.settings)),
        "errorCount": counts["Error"],
        "warningCount": counts["Warning"],
        "logCount": counts["Log"] + call.state.hidden_logs,
        **_hidden(call),
    }


def console_clear(call: Call, arguments: Arguments) -> Json:
    call.editor.console.clear()
    call.state.hidden_logs = 0
    return {"success": True}


def _counts(call: Call) -> Counter[str]:
    return Counter(entry.level for entry in call.editor.console.rows(call.editor.settings, filtered=False))


def _hidden(call: Call) -> Json:
    count = call.state.hidden_logs + _counts(call).total() - len(call.editor.console.rows(call.editor.settings))
    return {"hiddenByConsoleFilter": count, "note": f"The Console's filter hides {count} entries."} if count else {}


def _row(entry: Entry, with_stack: bool) -> Json:
    place = LOCATION.search(entry.stack)
    file, line = (_shortened(place[1]), int(place[2])) if place else ("", 0)
    runs = groupby(entry.stack.split("\n") if with_stack and entry.stack else [], lambda text: bool(FRAME.match(text)))
    stack = [text for are_frames, run in runs for text in (_trimmed(list(run)) if are_frames else run)]
    return {"t": entry.level[0], "m": "\n".join([entry.message, *stack]), "f": file, "l": line}


def _trimmed(frames: list[str]) -> list[str]:
    located = [frame for frame in frames if LOCATION.search(frame)]
    kept = [frame for frame in located if not LOGGING_CALL.match(frame)][:4] if located else frames[:3]
    lines = [LOCATION.sub(lambda place: f"(at {_shortened(place[1])}:{place[2]})", frame) for frame in kept]
    if origins := sorted({re.split("[.:]", frame)[0] for frame in frames if frame not in kept}):
        lines.append(f"    (+{len(frames) - len(kept)} frames via {', '.join(origins)})")
    return lines


def _shortened(path: str) -> str:
    return "/".join(path.split("/")[-3:])


TOOLS = [Tool(console_read_logs, safe=True), Tool(console_get_count, safe=True), Tool(console_clear)]
