"""C# snippets."""

import base64

from ... import csharp, snippets
from ..call import Arguments, Call, Tool
from ..wire import Json, ToolError

FEW_SNIPPETS = 12


class Code(Arguments):
    code: str = ""
    code_base64: str = ""


def execute_code(call: Call, arguments: Code) -> Json:
    try:
        code = base64.b64decode(arguments.code_base64, validate=True).decode() or arguments.code
    except ValueError:
        raise ToolError("'code_base64' is not base64 of UTF-8.") from None
    if not code.strip():
        raise ToolError("Give 'code' or 'code_base64'.")
    loaded = call.state.domain.snippets
    if snippets.is_panels(code) and not call.record.agent and code not in loaded:
        loaded.add(code)
        if len(loaded) > FEW_SNIPPETS:
            call.blame(f"{len(loaded)} different snippets, each of which leaks an assembly")
    try:
        ran = snippets.run(call.editor, code, call.turn.sleep)
    except csharp.CompileError as error:
        place = "" if call.state.old_package else f"line {error.line}, column {error.column}: "
        raise ToolError(f"Compilation failed:\n{place}{error}") from None
    if ran.thrown:
        raise ToolError(f"Runtime error: {ran.thrown.message}")
    output = "\n".join(f"[{level}] {message}" for level, message in ran.logs)
    return {"output": output.rstrip()} | ({} if ran.value is None else {"returnValue": ran.value})


TOOLS = [Tool(execute_code, "code")]
