"""Compiling and running tests."""

from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from webpanel.actions.files import One
from webpanel.actions.table import Arguments, action
from webpanel.bridges.verifying import Compiler, Mode, Option, TestPlan, TestRunner, Unsaved
from webpanel.core.callers import Role
from webpanel.core.errors import BadInput, Failure, Refused, Unsupported
from webpanel.editor import Editor
from webpanel.features.jobs.jobs import Job
from webpanel.features.verify.verdict import Tested, Verdict, tested, verdict
from webpanel.features.verify.verifying import Verifier, VerifyRequest
from webpanel.outputs import nunit

Name = Annotated[str, Meta(max_length=2000)] | None


class WithTimeout(Arguments, frozen=True):
    stop_play: bool = True
    take_over: bool = False
    timeout: Annotated[float, Meta(gt=0, le=86_400)] = 600


class Compile(WithTimeout, frozen=True):
    force: bool = False


class Conditions(WithTimeout, frozen=True):
    compile: bool = True
    mode: Mode | None = None
    keep_play_settings: bool = True
    unsaved: Unsaved = "refuse"


class Rerun(Conditions, frozen=True):
    file: Name = None  # a result file to take the failed tests from


class Tests(Conditions, frozen=True):
    filter: Name = None  # a regular expression
    test: Name = None
    fixture: Name = None
    assembly: Name = None
    category: Name = None

    @property
    def filters(self) -> list[str]:
        return [name for name in ("filter", "test", "fixture", "assembly", "category") if getattr(self, name)]


class Verify(Tests, frozen=True):
    tests: bool | None = None  # unless given, whether there is a filter
    force: bool = False


def _plan(given: Conditions) -> TestPlan:
    return TestPlan(
        given.mode or "edit",
        keep_play_settings=given.keep_play_settings,
        unsaved=given.unsaved,
        take_over=given.take_over,
    )


def _filtered(given: Tests) -> TestPlan:
    from webpanel.core import patterns

    if len({"filter", "test", "fixture"}.intersection(given.filters)) > 1:
        raise BadInput("Give only one of filter, test and fixture.")
    patterns.compiled(given.filter or "")
    return replace(
        _plan(given),
        regex=given.filter or "",
        names=(given.test,) if given.test else (),
        fixture=given.fixture or "",
        assembly=given.assembly or "",
        category=given.category or "",
    )


def _check(part: Compiler | TestRunner, used: dict[Option, object]) -> None:
    for option, reason in part.lacks.items():
        if used.get(option):
            raise Unsupported(reason)


def _start(
    editor: Editor,
    kind: str,
    title: str,
    given: WithTimeout,
    plan: TestPlan | None,
    *,
    compile: bool,
    force: bool = False,
    either_mode: bool = False,
) -> Job:
    """Whatever the bridge cannot do is refused before the game is stopped."""
    compilation = test_run = in_play_mode = None
    if compile:
        _check(compiler := editor.connection.get(Compiler), {"force": force})
        compilation = compiler.compilation(force=force)
    if plan:
        widest = replace(plan, mode="play") if either_mode else plan
        used: dict[Option, object] = {
            "category": plan.category,
            "several_filters": sum(map(bool, (plan.pattern, plan.assembly, plan.category))) > 1,
            "override_play_settings": widest.overrides_play_settings,
            "discard": plan.unsaved == "discard",
        }
        _check(runner := editor.connection.get(TestRunner), used)
        test_run = runner.test_run(plan)
        in_play_mode = runner.test_run(widest) if either_mode else None
    request = VerifyRequest(
        compilation, test_run, plan or TestPlan(), given.stop_play, given.take_over, given.timeout, in_play_mode
    )

    def work(job: Job) -> Verdict:
        return Verifier(editor.connection, editor.play_mode, editor.console, editor.library, request, job).run()

    return editor.jobs.start(kind, title, work, request=given, is_ok=lambda verdict: verdict.ok)


def _in_file(editor: Editor, id: str) -> Tested:
    """A file records neither its mode nor its filter, but the job that made it does."""
    file = editor.library.get(id)
    found = tested(editor.project, nunit.read(file.path), None, file.id)
    made = next((run for run in map(_tests_of, editor.jobs.all) if run and run.file == file.id), None)
    return replace(found, mode=made.mode, filter=made.filter) if made else found


def _tests_of(job: Job) -> Tested | None:
    tests = job.result.tests if isinstance(job.result, Verdict) else None
    return tests if tests and not tests.is_empty else None


def _last_run(editor: Editor, mode: Mode | None) -> Tested | None:
    return next((run for run in map(_tests_of, editor.jobs.all) if run and mode in (None, run.mode)), None)


@action("POST", "verify", Role.OWNER, Compiler)
def verify(editor: Editor, arguments: Verify) -> Job:
    """Leaves Play Mode, compiles, waits through the reload, runs `tests` if asked, and gives one verdict. A job."""
    with_tests = bool(arguments.filters) if arguments.tests is None else arguments.tests
    if not (arguments.compile or with_tests):
        raise BadInput("There is nothing to verify. Compile, or run tests.")
    plan = _filtered(arguments) if with_tests else None
    return _start(editor, "verify", "Verify", arguments, plan, compile=arguments.compile, force=arguments.force)


@action("POST", "compile", Role.OWNER, Compiler)
def compile_scripts(editor: Editor, arguments: Compile) -> Job:
    """Compiles what has changed or, with `force`, everything. A job."""
    return _start(editor, "compile", "Compile", arguments, None, compile=True, force=arguments.force)


@action("POST", "run-tests", Role.OWNER, TestRunner)
def run_tests(editor: Editor, arguments: Tests) -> Job:
    """Runs tests, after compiling unless `compile` is false. A job."""
    return _start(editor, "run-tests", "Test run", arguments, _filtered(arguments), compile=arguments.compile)


@action("POST", "rerun-failed", Role.OWNER, TestRunner)
def rerun_failed(editor: Editor, arguments: Rerun) -> Job:
    """Runs again what failed or was inconclusive in the last run, or in a result `file`. A job."""
    run = _in_file(editor, arguments.file) if arguments.file else _last_run(editor, arguments.mode)
    if run and not run.failures:
        raise Refused("No test failed in that run, so there is nothing to rerun.", code="nothing-failed")
    plan = replace(_plan(arguments), last_failed=run is None)
    if run:
        plan = replace(plan, mode=run.mode or plan.mode, names=tuple(dict.fromkeys(each.name for each in run.failures)))
    either_mode = bool(run and not (run.mode or arguments.mode))
    return _start(editor, "rerun-failed", "Rerun", arguments, plan, compile=arguments.compile, either_mode=either_mode)


@action("GET", "last-failures", Role.OWNER)
def last_failures(editor: Editor) -> dict[str, Any]:
    """The last run, if a test failed in it. A compile error or a refusal since then does not replace it."""
    for job in editor.jobs.all:
        if run := _tests_of(job):
            return {"tests": run if run.failures else None, "from_file": False}
        if isinstance(job.request, Rerun) and job.request.file:
            with suppress(Failure):
                return {"tests": _in_file(editor, job.request.file), "from_file": True}
    return {"tests": None, "from_file": False}


@action("GET", "test-results", Role.OWNER)
def test_results(editor: Editor, arguments: One) -> Verdict:
    """The verdict on an NUnit result file of the library. Works while Unity is closed."""
    return verdict(None, _in_file(editor, arguments.file))


@action("GET", "verify-options", Role.OWNER)
def verify_options(editor: Editor) -> dict[str, Any]:
    """The options for compiling and testing that this bridge lacks, each with the reason."""
    connection, lacks = editor.connection, dict[Option, str]()
    if not connection.lacks(Compiler):
        lacks.update(connection.get(Compiler).lacks)
    if not connection.lacks(TestRunner):
        lacks.update(connection.get(TestRunner).lacks)
    return {"lacks": lacks}
