"""The parts that compile and run tests."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from webpanel.bridges import verifying as model
from webpanel.bridges.unity_mcp.client import McpClient
from webpanel.bridges.unity_mcp.compiling import McpCompilation
from webpanel.bridges.unity_mcp.runner import McpTestRun, last_run

LACKS: dict[model.Option, str] = {
    "force": "UnityMCP cannot force a compile of unchanged scripts.",
    "override_play_settings": "UnityMCP always keeps the project's Enter Play Mode settings.",
    "discard": "UnityMCP cannot discard unsaved scenes.",
}


@dataclass
class McpVerifier:
    client: McpClient
    lacks: Mapping[model.Option, str] = field(default_factory=LACKS.copy)

    def compilation(self, *, force: bool) -> McpCompilation:
        return McpCompilation(self.client)

    def test_run(self, plan: model.TestPlan) -> McpTestRun:
        if plan.last_failed:
            raise model.no_record_of_failures()
        return McpTestRun(self.client, plan)

    def is_testing(self, *, playing: bool, tool: str | None) -> bool:
        if "test_results" not in self.client.catalog():
            return False
        # A test that enters Play Mode reloads, which makes its run read as interrupted.
        return last_run(self.client, limit=0).status in ("running", *["interrupted"] * playing)
