"""Refreshing, and the compiler's lines in the Console."""

import re
from collections import Counter
from datetime import datetime

from ...scripting import SIMULATED
from ...settings import CompileError
from ..call import Call, Params
from ..wire import Result, timestamp
from .console import place_of, text_of, type_of


class CompilationParams(Params):
    include_messages: bool = False
    max_messages: int = 50


def refresh(call: Call, params: Params) -> Result:
    call.editor.scripting.compile(always=False)
    return {"message": SIMULATED, "isCompiling": call.editor.settings.compiling, "timestamp": timestamp()}


def compilation(call: Call, params: CompilationParams) -> Result:
    settings, scripting = call.editor.settings, call.editor.scripting
    rows = [row for row in call.editor.console.entries() if type_of(row) in ("Error", "Warning")]
    runtime = [row for row in rows if row.level == "Warning" or row.message not in scripting.logged]
    errors, totals = len(settings.compile_errors), Counter(row.level for row in runtime)
    result: Result = {
        "success": True,
        "isCompiling": settings.compiling,
        "isUpdating": False,
        "isMonitoring": False,
        "lastCompilationTime": None,
        "messageCount": min(errors + len(runtime), params.max_messages),
        "errorCount": errors,
        "warningCount": sum(row.message in scripting.logged for row in runtime),
        "consoleErrorCount": errors + totals["Error"],
        "consoleWarningCount": totals["Warning"],
    }
    if params.include_messages:
        messages = [_diagnostic(error) for error in settings.compile_errors]
        messages += [
            {"type": row.level, "message": text_of(row), **place_of(row)}
            for row in dict.fromkeys(runtime[-max(params.max_messages, 50) :])
        ]
        stamp = {"column": 0, "timestamp": datetime.now().astimezone().isoformat()}
        result["messages"] = [message | stamp for message in messages[: params.max_messages]]
    return result


def _diagnostic(error: CompileError) -> Result:
    text = error.message
    if not re.search(r"\(\d+,\d+\): error ", text):
        code = "" if re.match(r"(error )?CS\d+", text) else "CS1002: "
        text = f"{error.file}({error.line},1): error {code}{text.removeprefix('error ')}"
    return {"type": "Error", "message": text, "file": error.file, "line": error.line}
