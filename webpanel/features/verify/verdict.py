"""What a compile and a test run come to, with the source lines that they point at."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from webpanel.bridges.verifying import Case, Compilation, Mode, Outcome, TestPlan, TestRun
from webpanel.core.errors import Failure
from webpanel.core.texts import shortened
from webpanel.features.scripts.excerpts import Excerpt, excerpt
from webpanel.features.verify.grouping import TestGroup, tree_of

MAX_DIAGNOSTICS, MAX_CASES, MAX_EXCERPTS, MAX_TEXT = 500, 5000, 50, 4000
# As Unity writes a frame, and as Mono does.
PLACE = re.compile(r"(?:\(at |\] in )([^\n<]{1,500}?\.cs):(\d{1,9})")
URGENCY: dict[Outcome, int] = {"failed": 0, "inconclusive": 0, "skipped": 1, "passed": 2}


class CompilerMessage(Struct):
    level: Literal["error", "warning"]
    message: str
    file: str
    line: int
    column: int
    source: Excerpt | None


class Compiled(Struct):
    ok: bool
    error_count: int
    warning_count: int
    errors: list[CompilerMessage]
    warnings: list[CompilerMessage]
    truncated: bool
    note: str


class FailedTest(Struct):
    name: str
    outcome: Outcome
    message: str
    stack: str
    source: Excerpt | None


class Tested(Struct):
    ok: bool
    mode: Mode | None  # None for a result file whose run the panel does not remember
    filter: str | None  # in words. None for all tests, and where the mode is unknown
    ran_any: bool
    total: int
    passed: int
    failed: int
    skipped: int
    inconclusive: int
    truncated: bool  # `failures` lacks some
    failures: list[FailedTest]  # failed and inconclusive tests, and fixtures that failed by themselves
    cases: list[Case]  # all that the bridge lists
    file: str | None  # in the library
    note: str

    @property
    def is_empty(self) -> bool:
        return not (self.total or self.failures)

    def tree(self) -> TestGroup:
        return tree_of(self.cases)

    def failure_tree(self) -> TestGroup:
        return tree_of([case for case in self.cases if not URGENCY[case.outcome]])

    def sources(self) -> dict[str, Excerpt | None]:
        return {failure.name: failure.source for failure in self.failures}


class Verdict(Struct):
    ok: bool
    summary: str
    compile: Compiled | None
    tests: Tested | None
    console_errors: int | None = None  # no part of `ok`: they may be old


def compiled(project: Path, found: Compilation) -> Compiled:
    kept = sorted(dict.fromkeys(found.diagnostics), key=lambda each: each.level)[:MAX_DIAGNOSTICS]
    messages = [
        CompilerMessage(
            each.level,
            shortened(each.message, MAX_TEXT),
            each.file,
            each.line,
            each.column,
            _source(project, [(each.file, each.line)]) if index < MAX_EXCERPTS else None,
        )
        for index, each in enumerate(kept)
    ]
    errors, warnings = ([each for each in messages if each.level == level] for level in ("error", "warning"))
    counts = max(found.errors, len(errors)), max(found.warnings, len(warnings))
    return Compiled(found.ok, *counts, errors, warnings, len(messages) < sum(counts), found.note)


def tested(project: Path, run: TestRun, plan: TestPlan | None, file: str | None) -> Tested:
    cases = [
        replace(case, message=shortened(case.message, MAX_TEXT), stack=shortened(case.stack, MAX_TEXT))
        for case in sorted(run.cases, key=lambda case: URGENCY[case.outcome])[:MAX_CASES]
    ]
    bad = [case for case in cases if not URGENCY[case.outcome]]
    failures = [
        FailedTest(
            case.name,
            case.outcome,
            case.message,
            case.stack,
            _source(project, _places(case.stack)) if index < MAX_EXCERPTS else None,
        )
        for index, case in enumerate(bad)
    ]
    total = run.passed + run.failed + run.skipped + run.inconclusive
    return Tested(
        ok=total > 0 and not (run.failed or run.inconclusive or run.broken or bad),
        mode=plan.mode if plan else None,
        filter=_filter_words(plan) if plan else None,
        ran_any=total > run.skipped,
        total=total,
        passed=run.passed,
        failed=run.failed,
        skipped=run.skipped,
        inconclusive=run.inconclusive,
        truncated=sum(not case.is_suite for case in bad) < run.failed + run.inconclusive,
        failures=failures,
        cases=cases,
        file=file,
        note=run.note,
    )


def verdict(compile: Compiled | None, tests: Tested | None, console_errors: int | None = None) -> Verdict:
    words = [_compile_words(compile)] if compile else []
    words += [_test_words(tests)] if tests else []
    words += [f"Filter: {tests.filter}."] if tests and tests.filter else []
    ok = all(part.ok for part in (compile, tests) if part)
    return Verdict(ok, " ".join(words), compile, tests, console_errors)


def _compile_words(found: Compiled) -> str:
    counts = {"error": found.error_count, "warning": found.warning_count}
    listed = " and ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items() if count)
    return f"{'Compiled' if found.ok else 'The compile failed'}{f' with {listed}' if listed else ''}."


def _test_words(found: Tested) -> str:
    if found.is_empty:
        return "No test matched. Check the mode and the filter."
    counts = {outcome: getattr(found, outcome) for outcome in URGENCY}
    listed = [f"{count} {outcome}" for outcome, count in counts.items() if count]
    if not (found.ok or found.failed or found.inconclusive):
        listed.insert(0, "a fixture failed")
    return f"Tests: {', '.join(listed)}."


def _filter_words(plan: TestPlan) -> str | None:
    if plan.last_failed:
        return "the tests that failed in Unity's last run"
    if len(plan.names) > 1:
        return f"the {len(plan.names)} that failed before"
    given = {
        "regex": plan.regex,
        "full name": "".join(plan.names),
        "class": plan.fixture,
        "assembly": plan.assembly,
        "category": plan.category,
    }
    return " and ".join(f'{kind} "{value}"' for kind, value in given.items() if value) or None


def _places(stack: str) -> Iterable[tuple[str, int]]:
    return ((found[1], int(found[2])) for found in islice(PLACE.finditer(stack), 10))


def _source(project: Path, places: Iterable[tuple[str, int]]) -> Excerpt | None:
    """The first place that is in one of the project's scripts."""
    for file, line in places:
        with suppress(Failure):
            if line > 0:
                return excerpt(project, file, line, context=2)
    return None
