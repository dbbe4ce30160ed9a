"""The job: each task is sent once, and then followed through any reloads."""

from contextlib import ExitStack, suppress
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from webpanel.bridges.capabilities import Logs
from webpanel.bridges.errors import BadReply, NeverRan, OutcomeUnknown
from webpanel.bridges.verifying import STALE_STATICS, Compilation, Lost, Pending, Task, TestPlan, TestRun
from webpanel.connection.connection import Connection
from webpanel.connection.state import Snapshot, obstacle
from webpanel.core.errors import Failure, Refused
from webpanel.features.console.log import ConsoleLog
from webpanel.features.jobs.cancelling import waiting_for_unity
from webpanel.features.jobs.jobs import Job
from webpanel.features.jobs.waiting import Timing, wait_for_state
from webpanel.features.play.play_mode import PlayMode
from webpanel.features.verify.other_runs import refuse_during_another_run
from webpanel.features.verify.verdict import Tested, Verdict, compiled, tested, verdict
from webpanel.outputs import nunit
from webpanel.outputs.library import Library

RELOAD = Timing(poll_interval=0.1, reconnect_interval=0.1)
TASK = RELOAD._replace(longest_interval=1.0)
# An Editor that is idle for this long, with no sign of the work, has dropped it.
IDLE_SECONDS = 15.0
CONSOLE_ROWS = 2000

T = TypeVar("T")


class VerifyRequest(NamedTuple):
    compilation: Task[Compilation] | None
    test_run: Task[TestRun] | None
    plan: TestPlan
    stop_play: bool
    take_over: bool
    timeout: float
    in_play_mode: Task[TestRun] | None = None  # for tests of unknown mode, if Edit Mode has none of them


class Verifier:
    def __init__(
        self,
        connection: Connection,
        play_mode: PlayMode,
        console: ConsoleLog,
        library: Library,
        request: VerifyRequest,
        job: Job,
    ) -> None:
        self._connection, self._play_mode, self._console, self._library = connection, play_mode, console, library
        self._request, self._job, self._title = request, job, job.progress.title
        self._clock = connection.clock
        self._deadline = self._clock.now() + request.timeout

    def run(self) -> Verdict:
        request, compile, tests = self._request, None, None
        if request.compilation:
            compile = compiled(self._library.project, self._carry_out(request.compilation, "Compiling"))
        if request.test_run and (compile is None or compile.ok):
            try:
                tests = self._test(request.test_run, request.plan)
                if tests.is_empty and request.in_play_mode:
                    tests = self._test(request.in_play_mode, replace(request.plan, mode="play"))
            except Failure as failure:
                failure.details = {"compile": compile}
                raise
        return verdict(compile, tests, self._console_errors())

    def _leave_play_mode(self) -> None:
        """No bridge runs tests in a running game, and Unity can put off a compile until the game ends."""
        snapshot = self._wait_for_reload()
        if not self._request.take_over:
            refuse_during_another_run(self._connection, self._library.project, snapshot)
        if snapshot.playing:
            if not self._request.stop_play:
                raise Refused("Unity is in Play Mode. Stop the game first.", code="playing")
            self._job.step("Leaving Play Mode")
            self._play_mode.command("stop", Timing(self._left()))
        # Compiling and entering Play Mode can clear Unity's Console.
        with suppress(Failure):
            self._console.catch_up()

    def _wait_for_reload(self) -> Snapshot:
        def rest(seconds: float) -> None:
            waiting_for_unity(self._job, "Waiting for Unity to compile and reload")
            self._job.rest(seconds)

        timing = RELOAD._replace(timeout=self._left())
        snapshot = wait_for_state(self._connection, lambda now: not _is_on_its_way(now), timing, rest)
        if _is_on_its_way(snapshot):
            raise self._timed_out()
        return snapshot

    def _carry_out(self, task: Task[T], words: str) -> T:
        with ExitStack() as under_way:
            self._start(task, words, under_way)
            return self._follow(task, words)

    def _start(self, task: Task[T], words: str, under_way: ExitStack) -> None:
        def send() -> None:
            self._job.step(words, task.cancel)
            under_way.enter_context(self._connection.working_on(self._title))
            try:
                task.start(self._left())
            except NeverRan:
                under_way.close()
                raise

        while True:
            # Each time, since the reload that turned us away may have been the start of a game or a test run.
            self._leave_play_mode()
            try:
                return self._connection.ask(self._title, send)
            except NeverRan:
                if not _is_on_its_way(self._connection.fresh()):
                    raise
            except (OutcomeUnknown, BadReply):
                return None

    def _follow(self, task: Task[T], words: str) -> T:
        found: T | Pending = Pending()
        seen = self._clock.now()

        def has_result(now: Snapshot) -> bool:
            nonlocal found, seen
            self._job.rest(0)
            if not isinstance(found := self._poll(task), Pending):
                return True
            if now.state in ("not-running", "no-bridge"):
                raise Lost(f"Unity closed during {self._title}. {obstacle(now)}")
            if not (found.unseen and now.calm and not now.playing):
                seen = self._clock.now()
            elif self._clock.now() - seen > IDLE_SECONDS:
                raise Lost(f"Unity is idle, but has no result for {self._title}. It was sent once. Try again.")
            progress = f"{words}: {found.finished} finished" if found.finished else words
            self._job.step("Reloading scripts" if now.state == "reloading" else progress)
            return False

        self._job.rest(0)
        wait_for_state(self._connection, has_result, TASK._replace(timeout=self._left()), self._job.rest, exact=False)
        if isinstance(found, Pending):
            raise self._timed_out()
        return found

    def _poll(self, task: Task[T]) -> T | Pending:
        try:
            return (
                task.poll()
                if task.polls_off_thread
                else self._connection.ask(self._title, task.poll, deadline=self._clock.now() + 0.5)
            )
        except Lost:
            raise
        except (NeverRan, OutcomeUnknown, BadReply):
            return Pending()

    def _left(self) -> float:
        if (left := self._deadline - self._clock.now()) <= 0:
            raise self._timed_out()
        return left

    def _timed_out(self) -> Lost:
        message = f"{self._title} took over {self._request.timeout:g} s. Unity may still be at it: look there."
        return Lost(message, code="timed-out")

    def _test(self, task: Task[TestRun], plan: TestPlan) -> Tested:
        run = self._carry_out(task, f"Running {plan.mode.title()} Mode tests")
        notes = [run.note]
        if run.file:
            try:
                whole = nunit.read(run.file).cases
            except Failure as failure:
                notes.append(str(failure))
            else:
                names = {case.name for case in whole}
                run = replace(run, cases=whole + [case for case in run.cases if case.name not in names])
        if plan.overrides_play_settings:
            notes.append(STALE_STATICS)
        file = self._library.id_of(run.file) if run.file else None
        return tested(self._library.project, replace(run, note=" ".join(filter(None, notes))), plan, file)

    def _console_errors(self) -> int | None:
        with suppress(Failure):
            logs = self._connection.get(Logs)
            page = self._connection.ask(self._title, lambda: logs.newest(CONSOLE_ROWS))
            return sum(line.level == "error" for line in page.lines)
        return None


def _is_on_its_way(now: Snapshot) -> bool:
    return now.state in ("compiling", "reloading")
