"""Compiling and running tests, and the commands that fetch their results after a reload."""

from collections.abc import Callable
from functools import partial

from ..call import Call, Result
from ..schema import Params, Tool, parse
from .compiling import CompileParams, compile_scripts
from .testing import TestParams, run_tests


class StatusParams(Params):
    request_id: str = ""


def _stored(tool: str, call: Call) -> Result:
    request_id = parse(call, StatusParams).request_id
    with call.taken():
        compiling, result = call.editor.settings.compiling, call.editor.scripting.memory.get(f"{tool} {request_id}")
        flags = {"IsCompiling": compiling, "IsUpdating": False, "IsDomainReloadInProgress": False}
        return {"Ready": not compiling, "HasResult": result is not None, **flags, "Result": result, "Message": ""}


TOOLS = {"compile": Tool(CompileParams, compile_scripts), "run-tests": Tool(TestParams, run_tests)}
# Internal commands, which take no slot.
COMMANDS: dict[str, Callable[[Call], Result]] = {f"get-{tool}-status": partial(_stored, tool) for tool in TOOLS}
