"""The job: each task is sent once, and then followed through any reloads."""

import time
from contextlib import ExitStack, suppress
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from webpanel.bridges.capabilities import Logs
from webpanel.bridges.errors import BadReply, NeverRan, OutcomeUnknown
from webpanel.bridges.verifying import STALE_STATICS, Compilation, Lost, Pending, Task, TestPlan, TestRun
from webpanel.connection.state import obstacle
from webpanel.core.errors import Failure, Refused
from webpanel.editor import Editor
from webpanel.features.jobs.cancelling import waiting_for_unity
from webpanel.features.jobs.jobs import Job
from webpanel.features.play.play_mode import Timing
from webpanel.features.verify.other_runs import refuse_during_another_run
from webpanel.features.verify.verdict import Tested, Verdict, compiled, tested, verdict
from webpanel.outputs import nunit

SHORTEST_REST, LONGEST_REST = 0.1, 1.0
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


class VerifyJob:
    def __init__(self, editor: Editor, order: VerifyRequest, job: Job) -> None:
        self._editor, self._connection, self._order, self._job = editor, editor.connection, order, job
        self._title = job.progress.title
        self._deadline = time.monotonic() + order.timeout

    def run(self) -> Verdict:
        order, compile, tests = self._order, None, None
        if order.compilation:
            compile = compiled(self._editor.project, self._carry_out(order.compilation, "Compiling"))
        if order.test_run and (compile is None or compile.ok):
            try:
                tests = self._tested(self._carry_out(order.test_run, f"Running {order.plan.mode.title()} Mode tests"))
            except Failure as failure:
                failure.details = {"compile": compile}
                raise
        return verdict(compile, tests, self._console_errors())

    def _leave_play_mode(self) -> None:
        """No bridge runs tests in a running game, and Unity can put off a compile until the game ends."""
        self._wait_for_unity()
        snapshot = self._connection.fresh()
        if not self._order.take_over:
            refuse_during_another_run(self._editor, snapshot)
        if snapshot.playing:
            if not self._order.stop_play:
                raise Refused("Unity is in Play Mode. Stop the game first.", code="playing")
            self._job.step("Leaving Play Mode")
            self._editor.play_mode.command("stop", Timing(self._left()))
        # Compiling and entering Play Mode can clear Unity's Console.
        with suppress(Failure):
            self._editor.console.catch_up()

    def _wait_for_unity(self) -> None:
        while self._is_on_its_way():
            waiting_for_unity(self._job, "Waiting for Unity to compile and reload")
            self._job.rest(min(SHORTEST_REST, self._left()))

    def _is_on_its_way(self) -> bool:
        return self._connection.fresh().state in ("compiling", "reloading")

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
                if not self._is_on_its_way():
                    raise
            except (OutcomeUnknown, BadReply):
                return None

    def _follow(self, task: Task[T], words: str) -> T:
        started = seen = time.monotonic()
        while True:
            self._job.rest(0)
            self._left()
            found = self._poll(task)
            if not isinstance(found, Pending):
                return found
            now, snapshot = time.monotonic(), self._connection.fresh(SHORTEST_REST, exact=False)
            if snapshot.state in ("not-running", "no-bridge"):
                raise Lost(f"Unity closed during {self._title}. {obstacle(snapshot)}")
            if not (found.unseen and snapshot.calm and not snapshot.playing):
                seen = now
            elif now - seen > IDLE_SECONDS:
                raise Lost(f"Unity is idle, but has no result for {self._title}. It was sent once. Try again.")
            progress = f"{words}: {found.finished} finished" if found.finished else words
            self._job.step("Reloading scripts" if snapshot.state == "reloading" else progress)
            self._job.rest(min(LONGEST_REST, max(SHORTEST_REST, (now - started) / 10)))

    def _poll(self, task: Task[T]) -> T | Pending:
        try:
            return (
                task.poll()
                if task.polls_off_thread
                else self._connection.ask(self._title, task.poll, deadline=time.monotonic() + 0.5)
            )
        except Lost:
            raise
        except (NeverRan, OutcomeUnknown, BadReply):
            return Pending()

    def _left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            message = f"{self._title} took over {self._order.timeout:g} s. Unity may still be at it: look there."
            raise Lost(message, code="timed-out")
        return left

    def _tested(self, run: TestRun) -> Tested:
        plan, notes = self._order.plan, [run.note]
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
        file = self._editor.library.id_of(run.file) if run.file else None
        return tested(self._editor.project, replace(run, note=" ".join(filter(None, notes))), plan, file)

    def _console_errors(self) -> int | None:
        with suppress(Failure):
            logs = self._connection.get(Logs)
            page = self._connection.ask(self._title, lambda: logs.newest(CONSOLE_ROWS))
            return sum(line.level == "error" for line in page.lines)
        return None
