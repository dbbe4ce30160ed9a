"""Running a person's C#."""

from dataclasses import dataclass

from webpanel.bridges.scripting import CodeDiagnostic, CodeOutcome, Logged, SnippetAllowance, State, level_of
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.client import CliClient, preparing
from webpanel.bridges.unity_cli.evaluation import EVAL, EvalProblem, admitted
from webpanel.core.errors import Refused

STATES: dict[str, State] = {
    "completed": "completed",
    "serialization_error": "completed",
    "compile_error": "compile-error",
    "runtime_error": "exception",
    "unsupported": "unsupported",
}


class Stats(wire.CliShape):
    emitted_assemblies: int
    max_emitted_assemblies: int


@dataclass
class CliCode:
    client: CliClient
    dialect = (
        "Write C# 9 statements, and return a value to see it. No using lines or await. "
        "Only System, UnityEngine and UnityEditor are imported."
    )
    reports_logs = True

    def run(self, code: str, timeout: float) -> CodeOutcome:
        # Left in the queue behind a dialog, it would run long after it was meant.
        with preparing():
            self.client.play_state()
        found = admitted(self.client.send(EVAL, {"code": code, "mode": "statements"}, timeout))
        thrown, note = found.exception, ""
        reason = (thrown and thrown.message) or ""
        if found.state not in STATES:
            raise Refused(f"Unity did not take the snippet ({found.state}). {reason}".strip())
        diagnostics = [_compiler_message(each) for each in found.diagnostics or []]
        if found.state == "serialization_error":
            note = f"It ran, but unity-cli could not send its value. Return something smaller or plainer. {reason}"
        elif thrown:
            diagnostics.insert(0, CodeDiagnostic(reason, code=thrown.type or "", detail=thrown.stack_trace or ""))
        logs = [Logged(level_of(line.type or "Log"), line.message or "") for line in found.logs or []]
        return CodeOutcome(STATES[found.state], found.value, diagnostics, logs, note.strip())

    def allowance(self) -> SnippetAllowance:
        stats = self.client.call("get_eval_stats", {}, Stats)
        return SnippetAllowance(
            max(0, stats.max_emitted_assemblies - stats.emitted_assemblies), stats.max_emitted_assemblies
        )


def _compiler_message(given: EvalProblem) -> CodeDiagnostic:
    return CodeDiagnostic(given.message or "", level_of(given.severity), given.line, given.column, given.id)
