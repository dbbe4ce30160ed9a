"""Compiling and running tests. Each holds the one slot."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from webpanel.bridges import verifying as model
from webpanel.bridges.uloop.client import UloopClient
from webpanel.bridges.uloop.compiling import UloopCompilation
from webpanel.bridges.uloop.testing import TESTS, UloopTestRun

LACKS: dict[model.Option, str] = {
    "category": "uloop cannot filter tests by category.",
    "several_filters": "uloop takes one test filter at a time.",
}


@dataclass
class UloopVerifier:
    client: UloopClient
    lacks: Mapping[model.Option, str] = field(default_factory=LACKS.copy)

    def compilation(self, *, force: bool) -> UloopCompilation:
        return UloopCompilation(self.client, force)

    def test_run(self, plan: model.TestPlan) -> UloopTestRun:
        return UloopTestRun(self.client, plan)

    def is_testing(self, *, playing: bool, tool: str | None) -> bool:
        # A run holds the slot only until its first domain reload.
        return tool == TESTS
