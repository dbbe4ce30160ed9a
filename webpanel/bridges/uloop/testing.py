"""One test run."""

from contextlib import suppress
from typing import Any

from msgspec import field

from webpanel.bridges import verifying as model
from webpanel.bridges.errors import BadReply
from webpanel.bridges.uloop import jobs, outputs, wire
from webpanel.bridges.uloop.client import UloopClient
from webpanel.bridges.uloop.stored import Stored, new_id
from webpanel.core.errors import Refused

TESTS = "run-tests"
LONGEST_RUN = 1500
UNSAVED: dict[model.Unsaved, str] = {"refuse": "fail", "save": "save", "discard": "discard"}


class ListedTest(wire.UloopShape):
    full_name: str = ""
    message: str = ""
    file: str = ""
    line: int = 0

    def case(self, outcome: model.Outcome, *, is_suite: bool = False) -> model.Case:
        stack = f"(at {self.file}:{self.line})" if self.file else ""
        return model.Case(self.full_name, outcome, None, self.message, stack, is_suite)


class TestResult(wire.UloopResult):
    status: str = ""
    no_tests_found: bool = False
    no_tests_found_explanation: str = ""
    test_count: int = 0
    passed_count: int = 0
    failed_count: int = 0
    skipped_count: int = 0
    inconclusive_count: int = 0
    xml_path: str = ""
    failed_tests: list[ListedTest] = field(default_factory=list)
    failed_suites: list[ListedTest] = field(default_factory=list)
    inconclusive_tests: list[ListedTest] = field(default_factory=list)
    skipped_tests: list[str] = field(default_factory=list)
    cleared_pause_point_ids: list[str] = field(default_factory=list)


class UloopTestRun:
    polls_off_thread = False

    def __init__(self, client: UloopClient, plan: model.TestPlan) -> None:
        self._client, self._plan = client, plan
        self._id = new_id()
        self._reply: TestResult | None = None
        self._is_out = False
        # Only such a run outlives its connection, and it alone cannot be cancelled.
        self._is_stored = plan.mode == "play" and plan.keep_play_settings
        self.cancel = None if self._is_stored else self._cancel

    def start(self, timeout: float) -> None:
        params = self._params(timeout)
        self._is_out = True
        try:
            self._reply = self._client.read(TESTS, params, TestResult, timeout)
        finally:
            self._is_out = False

    def poll(self) -> model.TestRun | model.Pending:
        if self._reply:
            return self._run(self._reply)
        if not self._is_stored:
            raise model.Lost("Unity did not report the test run, which may have run. Look in its Test Runner window.")
        stored = self._client.rpc.read("get-run-tests-status", {"RequestId": self._id}, Stored)
        if stored.ready and stored.has_result:
            found = wire.shaped(stored.result, TestResult)
            found.warning = ""  # It says only that the result outlived a reload.
            return self._run(found)
        return model.Pending(unseen=stored.ready)

    def _cancel(self) -> None:
        if not (self._is_out and jobs.cancel(self._client.rpc, TESTS)):
            raise Refused("Unity did not cancel the tests. They are just starting or ending: try again.")

    def _params(self, timeout: float) -> dict[str, Any]:
        plan = self._plan
        params: dict[str, Any] = {"TestMode": "PlayMode" if plan.mode == "play" else "EditMode", **_filter(plan)}
        if self._client.accepts(TESTS, "SaveBeforeRun") and plan.unsaved != "discard":
            params["SaveBeforeRun"] = plan.unsaved == "save"
        else:
            params["UnsavedChanges"] = UNSAVED[plan.unsaved]
        if self._is_stored:
            params["RespectEnterPlayModeSettings"] = True
        params |= self._client.optional(TESTS, {"TimeoutSeconds": max(1, min(LONGEST_RUN, round(timeout)))})
        return params | ({"RequestId": self._id} if self._is_stored else {})

    def _run(self, found: TestResult) -> model.TestRun:
        if found.status == "NothingToRerun":
            raise Refused("No test failed in Unity's last run, so there is nothing to rerun.", code="nothing-failed")
        if not (found.success or found.test_count or found.no_tests_found or found.failed_suites):
            if "unsaved scene or prefab changes." in found.message:
                raise model.unsaved_changes()
            if found.message.startswith("No completed "):
                raise model.no_record_of_failures()
            reason = found.error_message or found.message or "The tests did not run. See Unity's Console."
            raise Refused(found.advised(reason))
        cases = [each.case("failed") for each in found.failed_tests]
        cases += [each.case("failed", is_suite=True) for each in found.failed_suites]
        cases += [each.case("inconclusive") for each in found.inconclusive_tests]
        cases += [model.Case(name, "skipped") for name in found.skipped_tests]
        notes = [found.warning, found.no_tests_found_explanation]
        if found.cleared_pause_point_ids:
            notes.append(f"The run cleared these pause points: {', '.join(found.cleared_pause_point_ids)}.")
        file = None
        with suppress(BadReply):
            file = outputs.named(self._client.project, found.xml_path)
        counts = found.passed_count, found.failed_count, found.skipped_count, found.inconclusive_count
        # To uloop, skipping every test is no success.
        broken = not (found.success or found.no_tests_found or found.status == "Skipped")
        return model.TestRun(*counts, cases, broken, file, " ".join(filter(None, notes)))


def _filter(plan: model.TestPlan) -> dict[str, Any]:
    if plan.last_failed:
        return {"RerunFailed": True}
    kinds = {"regex": plan.pattern, "assembly": plan.assembly}
    return next(({"FilterType": kind, "FilterValue": value} for kind, value in kinds.items() if value), {})
