"""`get-logs` and `clear-console`."""

import re
from collections import Counter

from ..call import Call, ParameterError, Result
from ..schema import Params


class LogParams(Params):
    log_type: str = "All"
    max_count: int = 100
    search_text: str = ""
    use_regex: bool = False
    search_in_stack_trace: bool = False
    include_stack_trace: bool = False


class ClearParams(Params):
    add_confirmation_message: bool = False


def read(call: Call, params: LogParams) -> Result:
    if params.max_count < 0:
        raise ParameterError("MaxCount must not be negative.")
    entries = call.editor.console.rows(call.editor.settings, filtered=False)
    wanted = params.log_type.capitalize()
    if wanted not in ("All", "Error", "Warning", "Log"):
        call.blame(f"LogType {params.log_type!r}, which acts as Log")
        wanted = "Log"
    if wanted != "All":
        entries = [entry for entry in entries if entry.level == wanted]
    if params.search_text:
        search = _pattern(params).search
        entries = [e for e in entries if search(e.message) or (params.search_in_stack_trace and search(e.stack))]
    logs = [
        {
            "Type": entry.level,
            "Message": entry.message,
            "StackTrace": entry.stack if params.include_stack_trace else None,
        }
        for entry in entries[: -params.max_count - 1 : -1]
    ]
    return {
        "TotalCount": len(entries),
        "DisplayedCount": len(logs),
        "LogType": params.log_type,
        "MaxCount": params.max_count,
        "SearchText": params.search_text,
        "IncludeStackTrace": params.include_stack_trace,
        "Logs": logs,
    }


def clear(call: Call, params: ClearParams) -> Result:
    counts = Counter(entry.level for entry in call.editor.console.clear())
    if params.add_confirmation_message:
        call.editor.console.log("Console cleared")
    return {
        "ClearedLogCount": counts.total(),
        "ClearedCounts": {"ErrorCount": counts["Error"], "WarningCount": counts["Warning"], "LogCount": counts["Log"]},
        "Message": f"Cleared {counts.total()} entries.",
        "ErrorMessage": "",
    }


def _pattern(params: LogParams) -> re.Pattern[str]:
    if not params.use_regex:
        return re.compile(re.escape(params.search_text), re.IGNORECASE)
    try:
        return re.compile(params.search_text)
    except re.error as error:
        raise ParameterError(f"SearchText is not a valid pattern: {error}") from None
