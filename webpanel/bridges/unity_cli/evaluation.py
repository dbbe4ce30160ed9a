"""Running C#. All clients share 128 distinct snippets per script reload, so the panel's are constant."""

from typing import Any

from webpanel.bridges.errors import Busy
from webpanel.bridges.scripting import NEEDS_RELOAD
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.client import CliClient
from webpanel.core.errors import Refused

EVAL = "eval_csharp"


class EvalProblem(wire.CliShape):
    """A diagnostic, an exception or a log line."""

    message: str | None = None
    id: str = ""
    severity: str = "error"
    line: int | None = None
    column: int | None = None
    type: str | None = None
    stack_trace: str | None = None


class Evaluation(wire.CliShape):
    state: str
    value: Any = None
    logs: list[EvalProblem] | None = None
    diagnostics: list[EvalProblem] | None = None
    exception: EvalProblem | None = None


def admitted(result: Any) -> Evaluation:
    """This command reports failure through its state alone."""
    found = wire.shaped(result, Evaluation)
    if found.state == "busy":
        raise Busy("Unity is compiling, importing or changing Play Mode. Try again in a moment.")
    if found.state == "reload_required":
        message = "unity-cli has run all the C# snippets that it can until Unity next reloads its scripts."
        raise Refused(message, code=NEEDS_RELOAD)
    return found


def value_of(result: Any) -> Any:
    found = admitted(result)
    if found.state != "completed":
        problems = filter(None, [found.exception, *(found.diagnostics or [])[:3]])
        reasons = " ".join(problem.message or "" for problem in problems)
        raise Refused(f"Unity could not run the C# ({found.state}). {reasons}".strip(), details=result)
    return found.value


def run(client: CliClient, code: str) -> str:
    return wire.shaped(value_of(client.send(EVAL, {"code": code, "mode": "statements"})), str)
