"""Any tool of the catalog."""

import re
from dataclasses import dataclass
from typing import Any

from webpanel.bridges.inputs import Click
from webpanel.bridges.model import (
    CLEARS_CONSOLE,
    CUSTOM,
    DELETES,
    RUNS_A_MENU_ITEM,
    CallPlan,
    Geometry,
    Parameter,
    PlayCommand,
    Tool,
)
from webpanel.bridges.risks import judged
from webpanel.bridges.schemas import checked
from webpanel.bridges.tool_inputs import Played, from_bottom
from webpanel.bridges.unity_mcp import pointer, wire
from webpanel.bridges.unity_mcp.client import TIMEOUT, CatalogEntry, McpClient
from webpanel.core.errors import BadInput, Outdated, Refused, Unsupported

# Every tool tolerates these, but only a destructive one heeds them.
GATES = [Parameter("confirm", "boolean"), Parameter("dry_run", "boolean")]
VERDICTS = ("success", "started", "clicked")
STARTS: dict[str, PlayCommand] = {"play_mode_play": "play", "play_mode_stop": "stop"}
GATED = "UnityMCP marks this tool as destructive."
# The server itself runs these without asking.
DESTRUCTIVE = {
    "console_clear": CLEARS_CONSOLE,
    "scene_save": "It writes the open scenes to disk.",
    "recorder_add_track|timeline_create": "It also saves every asset that has unsaved changes.",
    "menu_execute": RUNS_A_MENU_ITEM,
    r"\w+_(delete|remove_\w+)": DELETES,
}
CAUTIONS = {
    "input_(pointer|key|replay)": "It takes the focus for one of Unity's windows.",
    "capture_screenshot": "Any view but game and scene takes the focus.",
    "play_mode_play": "It also resumes a paused game.",
    "test_run": "It replaces the last results, for other clients too.",
}
# The argument that names a file which the tool writes without looking.
DESTINATIONS = {
    "build_player": "output_path",
    "capture_screenshot": "save_path",
    "input_replay": "capture_path",
    "scene_create": "path",
    "scene_save": "path",
}


@dataclass
class McpToolbox:
    client: McpClient
    lists_on_main_thread: bool = False

    def catalog(self) -> list[Tool]:
        return [_tool(entry) for entry in self.client.catalog(fresh=True).values()]

    def last_catalog(self) -> list[Tool]:
        return [_tool(entry) for entry in self.client.tools.values()]

    def plan(self, name: str, arguments: dict[str, Any]) -> CallPlan:
        try:
            entry, tool, arguments = self._checked(name, arguments)
        except Outdated:
            # The name is a person's, so no version may have it.
            raise Unsupported(f"UnityMCP has no tool named {name}. Choose one from the list of tools.") from None
        risk = None
        if entry.destructive and not (arguments.get("confirm") or arguments.get("dry_run")):
            arguments, risk = arguments | {"confirm": True}, f"UnityMCP marks {name} as destructive."
        plan = CallPlan(tool, arguments, risk, starts=STARTS.get(name), harm=tool.caution if tool.destructive else None)
        return judged(plan, self.client.transport.project, DESTINATIONS.get(name))

    def call(self, name: str, arguments: dict[str, Any], timeout: float) -> Any:
        # However long it may run, it must not start long after it was meant.
        result = self.client.call(name, self._checked(name, arguments)[2], timeout, queue_for=min(timeout, TIMEOUT))
        if isinstance(result, dict) and any(result.get(key) is False for key in VERDICTS):
            reason = result.get("message") or result.get("reason") or result.get("error")
            raise Refused(str(reason or f"{name} failed. Check its arguments and Unity's Console."), details=result)
        return result

    def next_page(self, plan: CallPlan, result: Any) -> dict[str, Any] | None:
        following = result.get("next") if isinstance(result, dict) else None
        # The next page is another call, so only a tool that changes nothing has one.
        if plan.tool.read_only and following and isinstance(following, dict):
            return plan.arguments | following
        return None

    def played(self, plan: CallPlan, result: Any, geometry: Geometry) -> Played:
        # Its input_* tools work the Editor's windows, not the game.
        at = wire.shaped(result, pointer.McpClick).at if plan.tool.name == pointer.TOOL else None
        return [(0, Click(**from_bottom(geometry, *at), route="ui"))] if at else []

    def _checked(self, name: str, arguments: dict[str, Any]) -> tuple[CatalogEntry, Tool, dict[str, Any]]:
        # Defined tools change without a reload, so neither a refusal nor a dry run rests on an old catalog.
        try:
            if "dry_run" not in arguments:
                return _held_against(self.client.tool(name), arguments)
        except BadInput:
            pass
        self.client.catalog(fresh=True)
        return _held_against(self.client.tool(name), arguments)


def _held_against(entry: CatalogEntry, arguments: dict[str, Any]) -> tuple[CatalogEntry, Tool, dict[str, Any]]:
    tool = _tool(entry)
    if arguments.get("dry_run") and not tool.dry_run:
        raise BadInput(f"{entry.name} has no dry run: Unity would really run it. Nothing was sent.")
    return entry, tool, checked(tool, arguments, unlisted=GATES)


def _tool(entry: CatalogEntry) -> Tool:
    harm = GATED if entry.destructive else _said_of(entry.name, DESTRUCTIVE)
    return Tool(
        entry.name,
        [parameter for parameter in entry.input_schema.parameters if parameter.name != "confirm"],
        entry.group or CUSTOM,
        entry.description or "",
        read_only=entry.idempotency == "safe",
        destructive=bool(harm),
        caution=harm or _said_of(entry.name, CAUTIONS),
        dry_run="dry_run" if entry.destructive else None,
        main_thread=entry.main_thread,
    )


def _said_of(name: str, sentences: dict[str, str]) -> str:
    return next((sentence for pattern, sentence in sentences.items() if re.fullmatch(pattern, name)), "")
