"""Running a person's C#: the capabilities, and what a run gives."""

from typing import Any, Literal, Protocol

from msgspec import Struct, field

from webpanel.bridges.model import Level

# The last three are the panel's own: it learns nothing from Unity about such a run.
# "running" is never stored, since it would outlast a panel that is killed.
State = Literal["running", "completed", "compile-error", "exception", "unsupported", "cancelled", "not-run", "unknown"]
NEEDS_RELOAD = "needs-reload"  # the code of a refusal that the next script reload ends


class CodeDiagnostic(Struct, frozen=True):
    """A compiler's message, or an exception. Its place is in the text that was sent, counted from 1."""

    message: str
    level: Level = "error"
    line: int | None = None
    column: int | None = None
    code: str = ""
    detail: str = ""  # a hint, or a stack trace


class Logged(Struct, frozen=True):
    level: Level
    message: str


class CodeOutcome(Struct, frozen=True):
    state: State
    value: Any = None
    diagnostics: list[CodeDiagnostic] = field(default_factory=list)
    logs: list[Logged] = field(default_factory=list)
    note: str = ""


class SnippetAllowance(Struct, frozen=True):
    left: int
    total: int


class CodeRunner(Protocol):
    dialect: str  # what may be written, in a sentence or two
    reports_logs: bool  # otherwise a snippet's lines are only in the Console

    def run(self, code: str, timeout: float) -> CodeOutcome: ...


class CodeStopping(Protocol):
    def stop(self) -> None:
        """Called on another thread, during `run`."""


class CodeAllowance(Protocol):
    def allowance(self) -> SnippetAllowance: ...


def level_of(log_type: str) -> Level:
    """From the name of a `UnityEngine.LogType`, or of a compiler's severity."""
    levels: dict[str, Level] = {"log": "log", "warning": "warning"}
    return levels.get(log_type.lower(), "error")
