"""Running a person's C#."""

import re
from dataclasses import dataclass
from typing import Any

from webpanel.bridges.scripting import CodeDiagnostic, CodeOutcome, Logged, level_of
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.client import McpClient
from webpanel.core.errors import Refused

NOT_COMPILED, THROWN = "Compilation failed:", "Runtime error:"
# Before 4.4 a message has no place.
COMPILER_LINE = re.compile(r"^(?:line (\d{1,9}), column (\d{1,9}): )?(\S.*?)\r?$", re.MULTILINE)
LOG_TYPE = re.compile(r"(?:\A|\r?\n)\[(Log|Warning|Error|Assert|Exception)\] ?")


class Executed(wire.McpShape):
    output: str = ""
    return_value: Any = None
    note: str = ""


@dataclass
class McpCode:
    client: McpClient
    dialect = "Write statements, and return a value to see it. No using lines or await. System.Linq is imported."
    reports_logs = True

    def run(self, code: str, timeout: float) -> CodeOutcome:
        try:
            result = self.client.call("execute_code", {"code": code}, timeout, queue_for=0.0)
        except Refused as refusal:
            if failed := _failure(str(refusal)):
                return failed
            raise
        reply = wire.shaped(result, Executed)
        pieces = LOG_TYPE.split(reply.output)
        logs = [Logged(level_of(kind), message) for kind, message in zip(pieces[1::2], pieces[2::2], strict=True)]
        return CodeOutcome("completed", reply.return_value, logs=logs, note=reply.note)


def _failure(message: str) -> CodeOutcome | None:
    if message.startswith(THROWN):
        note = "UnityMCP gives no line for an exception, and drops the snippet's logs. They are in the Console."
        return CodeOutcome("exception", diagnostics=[CodeDiagnostic(message.removeprefix(THROWN).strip())], note=note)
    if not message.startswith(NOT_COMPILED):
        return None
    found = [
        CodeDiagnostic(text, line=int(line) if line else None, column=int(column) if column else None)
        for line, column, text in COMPILER_LINE.findall(message.removeprefix(NOT_COMPILED).strip())
    ]
    note = "" if any(each.line for each in found) else "Update UnityMCP to 4.4 or later to see each error's line."
    return CodeOutcome("compile-error", diagnostics=found, note=note)
