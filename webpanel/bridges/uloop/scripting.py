"""Running a person's C#."""

import re
from dataclasses import dataclass

from webpanel.bridges.errors import Busy, OutcomeUnknown
from webpanel.bridges.scripting import CodeDiagnostic, CodeOutcome
from webpanel.bridges.uloop.client import UloopClient
from webpanel.bridges.uloop.code import TOOL, CodeResult, CompilationError
from webpanel.bridges.uloop.jobs import cancel
from webpanel.bridges.uloop.lines import Layout
from webpanel.core.errors import Cancelled, Refused

# A result has no code for its failure, only these words.
CANCELLED = "Execution was cancelled"
OCCUPIED = "Another execution is already in progress"
RELOADED = "Dynamic-code runtime was disposed"
COMPLETED = "Execution completed successfully"
THROWN_AT = re.compile(r"user-snippet\.cs:(?:line )?(\d{1,9})")


@dataclass
class UloopCode:
    client: UloopClient
    dialect = (
        "Write statements, with any using lines first, and return a value to see it as text. await works. "
        "Pass ct to what you await, so that Cancel stops it. Cancel also un-pauses the game."
    )
    reports_logs = False

    def run(self, code: str, timeout: float) -> CodeOutcome:
        reply = self.client.read(TOOL, {"Code": code}, CodeResult, timeout)
        remarks = "\n".join(line for line in reply.logs if line != COMPLETED)
        if reply.success:
            return CodeOutcome("completed", reply.result or None, note=remarks)
        layout, reason = Layout(code), reply.error_message or reply.message
        if reply.compilation_errors:
            return CodeOutcome(
                "compile-error", diagnostics=[_placed(each, layout) for each in reply.compilation_errors]
            )
        if reason.startswith(CANCELLED):
            raise Cancelled("The snippet was cancelled in Unity. Part of it may have run.")
        if reason.startswith(OCCUPIED):
            raise Busy("Unity is running another client's snippet. Try again when it has finished.")
        if reason.startswith(RELOADED):
            raise OutcomeUnknown("Outcome unknown: Unity reloaded its scripts. Check what the snippet did.")
        thrown = THROWN_AT.search(remarks)
        line, _ = layout.place(int(thrown[1]) if thrown else 0)
        return CodeOutcome("exception", diagnostics=[CodeDiagnostic(reason, line=line, detail=remarks)])

    def stop(self) -> None:
        if not cancel(self.client.rpc, TOOL):
            raise Refused("The snippet is not running in Unity just now. If it goes on, cancel it again.")


def _placed(error: CompilationError, layout: Layout) -> CodeDiagnostic:
    line, column = layout.place(error.line, error.column)
    return CodeDiagnostic(error.message, "error", line, column, error.error_code, error.hint)
