"""Any tool of the catalog."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from webpanel.bridges.input_settings import wheel_notch
from webpanel.bridges.model import CallPlan, Geometry, PlayCommand, Tool
from webpanel.bridges.risks import judged
from webpanel.bridges.schemas import checked
from webpanel.bridges.tool_inputs import Played
from webpanel.bridges.uloop import play, tool_inputs, wire
from webpanel.bridges.uloop.catalog import SAFER, UNLISTED
from webpanel.bridges.uloop.client import UloopClient, succeeded
from webpanel.bridges.uloop.jobs import UloopJobs

STARTS: dict[str, PlayCommand] = {"Play": "play", "Stop": "stop"}
DESTINATIONS = {"record-video": "OutputPath"}
SAVES = "It saves any unsaved scene and prefab changes first."
# By parameter and value, on whichever tool has them.
HARMS = [
    ("UnsavedChanges", "save", SAVES),
    ("UnsavedChanges", "discard", "It discards all unsaved scene and prefab changes."),
    ("SaveBeforeRun", True, SAVES),
    ("ReloadExternalSceneChanges", True, "It saves or reloads open scenes whose files have changed."),
    ("RevertAll", True, "It drops every hot-reload patch, other clients' too."),
]


@dataclass
class UloopToolbox:
    client: UloopClient
    lists_on_main_thread: bool = True

    def catalog(self) -> list[Tool]:
        return list(self.client.catalog(fresh=True).values())

    def last_catalog(self) -> list[Tool]:
        return list(self.client.tools.values())

    def plan(self, name: str, arguments: dict[str, Any]) -> CallPlan:
        tool = self.client.tool(name)
        arguments = checked(tool, arguments, unlisted=UNLISTED.get(name, ()), any_case=True)
        arguments = {each.name: each.default for each in tool.parameters if (name, each.name) in SAFER} | arguments
        cancel = partial(UloopJobs(self.client.rpc).cancel, name)
        is_command = name == play.TOOL and not arguments.get("StatusOnly")
        starts = STARTS.get(arguments.get("Action", "Play")) if is_command else None
        plan = CallPlan(tool, arguments, self._unasked_save(name, arguments), cancel, starts, _harm(tool, arguments))
        return judged(plan, self.client.project, DESTINATIONS.get(name))

    def call(self, name: str, arguments: dict[str, Any], timeout: float) -> Any:
        result = self.client.send(name, self.plan(name, arguments).arguments, timeout)
        verdict = {key: wire.field(result, key) for key in ("Success", "Message", "ErrorMessage")}
        if verdict["Success"] is False or verdict["ErrorMessage"]:
            succeeded(name, wire.shaped(verdict, wire.UloopResult), details=result)
        return result

    def next_page(self, plan: CallPlan, result: Any) -> None:
        return None

    def played(self, plan: CallPlan, result: Any, geometry: Geometry) -> Played:
        return tool_inputs.played(plan.tool.name, plan.arguments, geometry, wheel_notch(self.client.project))

    def _unasked_save(self, name: str, arguments: dict[str, Any]) -> str | None:
        if name == "run-tests" and arguments.keys().isdisjoint(("UnsavedChanges", "SaveBeforeRun")):
            cure = " With UnsavedChanges set to fail it stops instead." * self.client.accepts(name, "UnsavedChanges")
            return f"run-tests saves any unsaved scenes first.{cure}"
        if name == play.TOOL and not self.client.accepts(name, "UnsavedChanges"):
            starts = arguments.get("Action", "Play") in ("Play", "Resume") and not arguments.get("StatusOnly")
            return "This uloop package saves any unsaved scenes when it starts Play Mode." if starts else None
        return None


def _harm(tool: Tool, arguments: dict[str, Any]) -> str | None:
    chosen = (words for name, value, words in HARMS if arguments.get(name) == value)
    return tool.caution if tool.destructive else next(chosen, None)
