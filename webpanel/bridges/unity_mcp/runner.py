"""Running tests. A run has no id, so it is told from the one before it by its time."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from msgspec import field

from webpanel.bridges import verifying as model
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.client import McpClient, preparing
from webpanel.core.errors import Refused, Unsupported

MAX_RESULTS = 100_000
ISO_TIME = re.compile(r"\d{4}-\d\d-\d\dT")


class OpenScene(wire.McpShape):
    path: str = ""
    is_dirty: bool = False


class Scenes(wire.McpShape):
    open: list[OpenScene]


class Started(wire.McpShape):
    started: bool


class McpTestResult(wire.McpShape):
    full_name: str
    status: model.Outcome
    duration_seconds: float | None = None
    message: str | None = None
    stack_trace: str | None = None


class McpTestResults(wire.McpShape):
    status: str
    started_at: str | None = None
    passed: int = 0
    failed: int = 0
    skipped: int = 0
    inconclusive: int = 0
    finished_count: int = 0
    results: list[McpTestResult] = field(default_factory=list)


@dataclass
class McpTestRun:
    client: McpClient
    plan: model.TestPlan
    polls_off_thread: bool = True
    cancel: Callable[[], None] | None = None
    _before: str | None = None
    _is_ours: bool = False

    def start(self, timeout: float) -> None:
        client, plan = self.client, self.plan
        with preparing():
            if "test_run" not in client.catalog(fresh=True):
                raise Unsupported("UnityMCP runs tests only in a project that has com.unity.test-framework.")
            self._before = last_run(client, limit=0).started_at
            # The server checks only before Edit Mode tests, but the runner would stop at a dialog in either mode.
            unsaved = [scene for scene in client.read("scene_list", {}, Scenes).open if scene.is_dirty]
        if not all(scene.path for scene in unsaved):
            # Saving it would stop Unity at a dialog that asks for a name.
            raise Refused("An untitled scene has unsaved changes, so no test ran. Save or close it in Unity.")
        if unsaved and plan.unsaved != "save":
            raise model.unsaved_changes()
        if unsaved:
            with preparing():
                client.act("scene_save", {})
        given = {"filter": plan.pattern, "assembly": plan.assembly, "category": plan.category, "force": plan.take_over}
        try:
            reply = client.act("test_run", {"mode": plan.mode, **{key: value for key, value in given.items() if value}})
        except Refused as refusal:
            raise model.unsaved_changes() if wire.code_of(refusal) == "scene_dirty" else refusal from None
        if not wire.shaped(reply, Started).started:
            raise model.run_under_way()
        self._is_ours = True

    def poll(self) -> model.TestRun | model.Pending:
        found = last_run(self.client, limit=MAX_RESULTS)
        # A reload rewrites an old run's time in another form.
        self._is_ours |= found.started_at != self._before and bool(ISO_TIME.match(found.started_at or ""))
        if not self._is_ours or found.status != "completed":
            # A Play Mode run that someone stops reads as running for good.
            is_seen = self._is_ours and found.status == "running" and self.plan.mode == "edit"
            return model.Pending(found.finished_count, unseen=not is_seen)
        cases = [
            model.Case(each.full_name, each.status, each.duration_seconds, each.message or "", each.stack_trace or "")
            for each in found.results
        ]
        return model.TestRun(found.passed, found.failed, found.skipped, found.inconclusive, cases)


def last_run(client: McpClient, limit: int) -> McpTestResults:
    return client.read("test_results", {"include_passed": True, "limit": limit}, McpTestResults)
