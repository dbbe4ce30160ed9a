"""Running tests. A poll can abort a run, so only a run that was started here is ever polled."""

import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from webpanel.bridges import verifying as model
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.client import CliClient, preparing
from webpanel.bridges.unity_cli.compiling import CliCompilation, still_compiling
from webpanel.core.errors import Refused

RUN_STATE = ".unity/tests/test-run-state.json"
STALE_RUN_SECONDS = 120
# Each poll rewrites the state file and logs a line, which can fail a test that forbids unexpected ones.
QUIET_SECONDS = 3
# NUnit's words for a suite that failed only through its tests. The bridge lists each such ancestor as a failure.
THROUGH_CHILDREN = "One or more child tests had errors"
TAKEN_OVER = "Unity no longer follows this test run. Another client may have started its own."
REGEX_PIECE = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\.", re.DOTALL)
OUTCOMES: dict[str, model.Outcome] = {"Passed": "passed", "Skipped": "skipped", "Inconclusive": "inconclusive"}
LACKS: dict[model.Option, str] = {
    "force": "unity-cli cannot force a compile of unchanged scripts.",
    "discard": "unity-cli cannot discard unsaved scenes.",
}


class RunState(wire.CliShape):
    status: str = ""
    run_id: str | None = None


class CliFailedTest(wire.CliShape):
    test_name: str
    message: str | None = None
    stack_trace: str | None = None


class CliTestResult(wire.CliShape):
    full_name: str
    status: str
    duration: float | None = None
    message: str | None = None


class CliTestResults(RunState):
    success: bool = True
    passed_tests: int = 0
    failed_tests: int = 0
    skipped_tests: int = 0
    inconclusive_tests: int = 0
    failures: list[CliFailedTest] = msgspec.field(default_factory=list)
    tests: list[CliTestResult] = msgspec.field(default_factory=list)


def without_dots(pattern: str) -> str:
    """The same regular expression. The bridge takes a filter that holds a dot for one test's exact name."""

    def respelled(piece: re.Match[str]) -> str:
        if piece[0] == ".":
            return r"[^\n]"
        return re.sub(r"\\.|\.", lambda part: r"\x2E" if part[0].endswith(".") else part[0], piece[0])

    return REGEX_PIECE.sub(respelled, pattern)


@dataclass
class CliTestRun:
    client: CliClient
    plan: model.TestPlan
    polls_off_thread: bool = False
    cancel: Callable[[], None] | None = None
    _before: str | None = None
    _id: str | None = None

    def start(self, timeout: float) -> None:
        self._before = _on_disk(self.client).run_id
        if not self._send() and self.plan.unsaved == "save":
            with preparing():
                self.client.send("save_scene", {})
            self._send()
        if not self._id:
            raise model.unsaved_changes()

    def poll(self) -> model.TestRun | model.Pending:
        on_disk = _on_disk(self.client, QUIET_SECONDS)
        if not self._id and on_disk.run_id != self._before:
            self._id = on_disk.run_id
        if not self._id:
            return model.Pending(unseen=True)
        if on_disk.status == "running":
            if on_disk.run_id == self._id:
                return model.Pending()
            raise model.Lost(TAKEN_OVER)
        try:
            found = self.client.call("get_test_status", {}, CliTestResults)
        except Refused as refusal:
            raise model.Lost(f"{refusal} Look in Unity's Test Runner window.") from None
        if found.run_id != self._id or found.status == "idle":
            raise model.Lost(TAKEN_OVER)
        return _run(found) if found.status == "completed" else model.Pending()

    def _send(self) -> bool:
        """False if an unsaved scene is in the way."""
        plan = self.plan
        given = {
            "testMode": "PlayMode" if plan.mode == "play" else "EditMode",
            "filter": without_dots(plan.pattern),
            "namespace": plan.assembly,
            "category": plan.category,
            "disableDomainReload": plan.overrides_play_settings,
        }
        try:
            started = self.client.call("run_tests", {key: value for key, value in given.items() if value}, RunState)
        except Refused as refusal:
            if isinstance(refusal.details, dict) and refusal.details.get("code") == "COMPILING":
                raise still_compiling() from None
            if "unsaved scene changes" in str(refusal):
                return False
            raise
        if not started.run_id:
            raise wire.unreadable("the test run has no id")
        self._id = started.run_id
        return True


def _on_disk(client: CliClient, within: float = STALE_RUN_SECONDS) -> RunState:
    """Its status counts only if it was written that recently."""
    file = client.project / RUN_STATE
    with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
        found = msgspec.json.decode(file.read_text("utf-8-sig"), type=RunState)
        return found if time.time() - file.stat().st_mtime < within else RunState("", found.run_id)
    return RunState()


def _run(found: CliTestResults) -> model.TestRun:
    stacks = {each.test_name: each.stack_trace or "" for each in found.failures}
    cases = [
        model.Case(
            each.full_name,
            OUTCOMES.get(each.status, "failed"),
            each.duration,
            each.message or "",
            stacks.get(each.full_name, ""),
        )
        for each in found.tests
    ]
    tests = {case.name for case in cases}
    cases += [
        model.Case(each.test_name, "failed", None, each.message or "", each.stack_trace or "", is_suite=True)
        for each in found.failures
        if each.test_name not in tests and each.message != THROUGH_CHILDREN
    ]
    counts = found.passed_tests, found.failed_tests, found.skipped_tests, found.inconclusive_tests
    return model.TestRun(*counts, cases, broken=not found.success)


@dataclass
class CliVerifier:
    client: CliClient
    lacks: Mapping[model.Option, str] = field(default_factory=LACKS.copy)

    def compilation(self, *, force: bool) -> CliCompilation:
        return CliCompilation(self.client)

    def test_run(self, plan: model.TestPlan) -> CliTestRun:
        if plan.last_failed:
            raise model.no_record_of_failures()
        return CliTestRun(self.client, plan)

    def is_testing(self, *, playing: bool, tool: str | None) -> bool:
        return _on_disk(self.client).status == "running"
