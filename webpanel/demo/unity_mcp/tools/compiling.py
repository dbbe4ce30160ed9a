"""Compiling the project's scripts."""

from ...scripting import SIMULATED
from ..call import Arguments, Call, Tool
from ..wire import Json


class Read(Arguments):
    include_warnings: bool = False
    limit: int = 50


def compile_request(call: Call, arguments: Arguments) -> Json:
    requested = call.editor.scripting.compile(always=True)
    return {"requested": requested, "message": SIMULATED if requested else "A compile is already in progress."}


def compile_status(call: Call, arguments: Read) -> Json:
    settings = call.editor.settings
    completed = None if settings.compiling else call.state.compiled_at
    errors = () if settings.compiling else settings.compile_errors
    warnings = call.editor.scripting.warnings if arguments.include_warnings and not settings.compiling else []
    messages = [
        {"assembly": "Assembly-CSharp.dll", "type": kind, "message": each.message}
        | {"file": each.file, "line": each.line, "column": 1}
        for kind, found in (("warning", warnings), ("error", errors))
        for each in found
    ]
    kept = messages[max(0, len(messages) - arguments.limit) :]
    return {
        "isCompiling": settings.compiling,
        "isUpdating": False,
        "succeeded": not errors if completed else None,
        "errorCount": len(errors),
        "completedAt": completed,
        "messages": kept,
        "truncated": len(kept) < len(messages),
    }


TOOLS = [Tool(compile_request), Tool(compile_status, safe=True)]
