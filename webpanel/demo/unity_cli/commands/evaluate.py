"""`eval_csharp`, which reports only through `state`."""

import uuid
from typing import Literal

import msgspec

from ... import csharp, snippets
from ..call import Call, Params
from ..wire import Result

ALLOWANCE, FAIR_SHARE, KEPT, MAX_LOGS = 128, 12, 256, 128
MAX_CODE, MAX_ID, MAX_STRING, MAX_BYTES = 65536, 128, 16384, 65536


class EvalParams(Params):
    code: str = ""
    mode: Literal["expression", "statements"] = "expression"
    request_id: str = ""


class StatsParams(Params):
    collect: bool = False


def evaluate(call: Call, params: EvalParams) -> Result:
    request_id, source = params.request_id or uuid.uuid4().hex, f"{params.mode}:{params.code}"
    stored = call.domain.evaluations
    blank: Result = {"requestId": request_id, "value": None, "logs": [], "diagnostics": [], "exception": None}
    if not params.code.strip() or len(params.code) > MAX_CODE or len(request_id) > MAX_ID:
        return blank | _failed("invalid_request", "The code or the requestId is empty or too long.")
    if request_id in stored:
        earlier, result = stored[request_id]
        return result if earlier == source else blank | _failed("request_conflict", "The requestId was used before.")
    if call.editor.settings.compiling or call.editor.entering_play:
        return blank | _failed("busy", "The Editor is compiling, importing or changing Play Mode.")
    result = blank | _run(call, params, source)
    stored[request_id] = source, result
    if len(stored) > KEPT:
        del stored[next(iter(stored))]
    return result


def _run(call: Call, params: EvalParams, source: str) -> Result:
    if snippets.is_panels(params.code) and not call.record.agent and source not in call.package.snippets:
        call.package.snippets.add(source)
        if len(call.package.snippets) > FAIR_SHARE:
            call.blame("many distinct snippets, which use up the allowance that all clients share")
    if source not in call.domain.snippets and len(call.domain.snippets) >= ALLOWANCE:
        return _failed("reload_required", "Too many snippets have been compiled. Reload the domain.")
    try:
        if params.mode == "expression" and params.code.rstrip().endswith(";"):
            raise csharp.CompileError(") expected", "CS1026", params.code.rstrip()[:-1])
        ran = snippets.run(call.editor, params.code, call.sleep)
    except csharp.CompileError as error:
        place = {"line": error.line, "column": error.column}
        diagnostic = {"id": error.code, "severity": "error", "message": str(error), **place}
        return {"state": "compile_error", "diagnostics": [diagnostic]}
    # Only what compiles is counted.
    call.domain.snippets.add(source)
    logs = {"logs": [{"type": level, "message": message, "stackTrace": ""} for level, message in ran.logs[:MAX_LOGS]]}
    if thrown := ran.thrown:
        exception = {"type": thrown.type, "message": thrown.message, "stackTrace": "  at EvalSnippet.Run ()"}
        return {"state": "runtime_error", "exception": exception, **logs}
    if len(ran.value or "") > MAX_STRING or len(msgspec.json.encode(ran.value)) > MAX_BYTES:
        return _failed("serialization_error", "The value exceeds the result limits.") | logs
    return {"state": "completed", "value": ran.value, **logs}


def stats(call: Call, _: StatsParams) -> Result:
    return {
        "emittedAssemblies": len(call.domain.snippets),
        "maxEmittedAssemblies": ALLOWANCE,
        "storedResults": len(call.domain.evaluations),
        "maxStoredResults": KEPT,
    }


def _failed(state: str, message: str) -> Result:
    return {"state": state, "exception": {"message": message}}
