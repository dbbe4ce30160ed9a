"""Reading and clearing the Console."""

import re
from collections import Counter
from typing import Literal

from ...console import Entry
from ..call import Call, Params
from ..wire import Result, timestamp

PLACE = re.compile(r"\(at (.+?):(\d+)\)")
EXCEPTION = re.compile(r"[\w.]*Exception: ")
STATISTICS = {"errors": "Error", "warnings": "Warning", "logs": "Log", "asserts": "Assert", "exceptions": "Exception"}


class ReadParams(Params):
    count: int = 100
    log_types: tuple[Literal["Log", "Warning", "Error", "Assert", "Exception", "All"], ...] = ("All",)
    filter_text: str = ""
    include_stack_trace: bool = False
    format: Literal["compact", "plain", "detailed", "json"] = "compact"
    sort_order: Literal["newest", "oldest"] = "newest"
    group_by: Literal["none", "type", "file", "time"] = "none"


class ClearParams(Params):
    clear_on_play: bool = False
    clear_on_recompile: bool = False
    clear_on_build: bool = False
    preserve_warnings: bool = False
    preserve_errors: bool = False


def read(call: Call, params: ReadParams) -> Result:
    rows, now = call.editor.console.rows(call.editor.settings), timestamp()
    found: list[Entry] = []
    for row in reversed(rows):
        if len(found) >= params.count:
            break
        wanted = "All" in params.log_types or type_of(row) in params.log_types
        if text_of(row) and wanted and params.filter_text.lower() in text_of(row).lower():
            found.append(row)
    if params.sort_order == "oldest":
        found.reverse()
    totals = Counter(map(type_of, rows))
    statistics = {name: totals[kind] for name, kind in STATISTICS.items()}
    result: Result = {"success": True, "count": len(found), "totalCaptured": len(rows), "statistics": statistics}
    if params.group_by == "none":
        return result | {"logs": [_entry(row, params, now) for row in found]}
    groups: dict[str, list[Result | str]] = {}
    for row in found:
        keys = {"type": type_of(row), "file": place_of(row)["file"], "time": f"{now[:10]} {now[11:13]}:00"}
        key = keys[params.group_by] if params.format in ("detailed", "json") else "unknown"
        groups.setdefault(key, []).append(_entry(row, params, now))
    return result | {"groupedLogs": groups}


def clear(call: Call, params: ClearParams) -> Result:
    before, call.package.clear_on_play = call.package.clear_on_play, params.clear_on_play
    return {
        "success": True,
        "message": "Console cleared successfully",
        "clearedCount": len(call.editor.console.clear()),
        "remainingCount": 0,
        "settingsUpdated": before != params.clear_on_play,
        "clearOnPlay": params.clear_on_play,
        "clearOnRecompile": params.clear_on_recompile,
        "clearOnBuild": params.clear_on_build,
        "timestamp": timestamp(),
    }


def _entry(row: Entry, params: ReadParams, now: str) -> Result | str:
    split = params.include_stack_trace and row.stack
    message, kind = row.message.partition("\n")[0] if split else text_of(row), type_of(row)
    if params.format == "plain":
        return message
    if params.format == "compact":
        return {"message": message, "logType": kind, "formattedCompact": f"[{kind}] {message}"}
    stack = {"stackTrace": row.stack} if split else {}
    return {"message": message, "logType": kind, **place_of(row), "timestamp": now, **stack}


def text_of(row: Entry) -> str:
    return f"{row.message}\n{row.stack}" if row.stack else row.message


def type_of(row: Entry) -> str:
    return "Exception" if row.level == "Error" and EXCEPTION.match(row.message) else row.level


def place_of(row: Entry) -> Result:
    place = PLACE.search(row.stack)
    return {"file": place[1], "line": int(place[2])} if place else {"file": "", "line": 0}
