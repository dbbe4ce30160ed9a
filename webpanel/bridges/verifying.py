"""Compiling and running tests: the capabilities, and what they report."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal, Protocol, TypeVar

from msgspec import Struct

from webpanel.bridges.errors import OutcomeUnknown
from webpanel.core.errors import Refused

Mode = Literal["edit", "play"]
Unsaved = Literal["refuse", "save", "discard"]
Outcome = Literal["passed", "failed", "skipped", "inconclusive"]
Option = Literal["force", "category", "several_filters", "override_play_settings", "discard"]

COMPILER_LINE = re.compile(
    r"(?:(?P<file>[^\n]{1,500}?)\((?P<line>\d{1,9}),(?P<column>\d{1,9})\): )?(?P<level>error|warning) (?=[A-Z]+\d+: )"
)
STALE_STATICS = "Domain Reload was off for this run, so static fields kept their values from before it."

T_co = TypeVar("T_co", covariant=True)


class CompileDiagnostic(Struct, frozen=True):
    level: Literal["error", "warning"]
    message: str
    file: str = ""
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}" if self.file else self.message


class Compilation(Struct, frozen=True):
    ok: bool
    errors: int
    warnings: int
    diagnostics: list[CompileDiagnostic]  # may be fewer than the counts
    note: str = ""


class Case(Struct, frozen=True):
    name: str  # in full
    outcome: Outcome
    seconds: float | None = None
    message: str = ""
    stack: str = ""
    is_suite: bool = False  # a fixture that failed outside its tests, which no count includes


class TestRun(Struct, frozen=True):
    passed: int
    failed: int
    skipped: int
    inconclusive: int
    cases: list[Case]  # may be fewer than the counts
    broken: bool = False  # it failed, whatever the counts say
    file: Path | None = None  # NUnit XML with every case
    note: str = ""


class TestPlan(Struct, frozen=True):
    """Which tests to run, and how. At most one of the first three filters is set."""

    mode: Mode = "edit"
    regex: str = ""
    names: tuple[str, ...] = ()  # of tests or fixtures, in full
    fixture: str = ""  # a class, with or without its namespace
    assembly: str = ""
    category: str = ""
    last_failed: bool = False  # whatever Unity remembers as having failed
    keep_play_settings: bool = True
    unsaved: Unsaved = "refuse"
    take_over: bool = False  # start although Unity says that a run is under way

    @property
    def pattern(self) -> str:
        """The filter on names as one .NET regular expression."""
        if self.names:
            return f"^(?:{'|'.join(map(re.escape, self.names))})$"
        return rf"(?:^|[.+]){re.escape(self.fixture)}\.[^.(]+(?:\(|$)" if self.fixture else self.regex

    @property
    def overrides_play_settings(self) -> bool:
        return self.mode == "play" and not self.keep_play_settings


class Pending(Struct, frozen=True):
    finished: int = 0  # tests so far, where the bridge says
    unseen: bool = False  # nothing shows that the work goes on, so an idle Editor means that it is lost


class Lost(OutcomeUnknown):
    """The result will never come."""

    code = "result-lost"


class Task(Protocol[T_co]):
    """One piece of long work. Making it sends nothing, so it can be polled even if the reply to `start` is lost."""

    polls_off_thread: bool
    cancel: Callable[[], None] | None  # needs no main thread

    def start(self, timeout: float) -> None:
        """On some bridges it returns only when the work is over."""

    def poll(self) -> T_co | Pending: ...


class Compiler(Protocol):
    lacks: Mapping[Option, str]  # with the reason for each

    def compilation(self, *, force: bool) -> Task[Compilation]: ...


class TestRunner(Protocol):
    lacks: Mapping[Option, str]

    def test_run(self, plan: TestPlan) -> Task[TestRun]: ...

    def is_testing(self, *, playing: bool, tool: str | None) -> bool:
        """Whether the bridge knows of a run. `tool` is what another client is running. Needs no main thread."""


def diagnostic(level: Literal["error", "warning"], text: str, file: str | None, line: int) -> CompileDiagnostic:
    """The compiler's text usually repeats the place and the level."""
    found = COMPILER_LINE.match(text)
    if not found:
        return CompileDiagnostic(level, text, file or "", line)
    place = (found["file"] or file or "").replace("\\", "/"), int(found["line"] or line), int(found["column"] or 0)
    return CompileDiagnostic(level, text[found.end() :].rstrip(), *place)


def diagnostics_among(lines: Iterable[str]) -> list[CompileDiagnostic]:
    """The compiler's own lines of a Console."""
    matches = filter(None, map(COMPILER_LINE.match, dict.fromkeys(lines)))
    return [diagnostic("error" if found["level"] == "error" else "warning", found.string, "", 0) for found in matches]


def cannot_play(errors: Sequence[object]) -> Refused:
    lines = ["Unity cannot play until these compile errors are fixed:", *map(str, errors[:10])]
    return Refused("\n".join(lines), code="compile-errors", details=errors)


def placed(message: str, file: str | None, line: int) -> str:
    """A compiler's message with its place, which it may already have."""
    return message if (file or "") in message else f"{file}:{line}: {message}"


def unsaved_changes() -> Refused:
    message = "Unity has unsaved scene or prefab changes, so no test ran. Save them there, or choose to save them."
    return Refused(message, code="unsaved-changes")


def run_under_way() -> Refused:
    message = "Unity says that another test run is under way. Let it finish or, if it has died, choose to take over."
    return Refused(message, code="tests-running")


def no_record_of_failures() -> Refused:
    return Refused("The panel has no earlier run to take the failed tests from. Run the tests first.", code="no-run")
