"""Any command of the catalog: the built-in ones that the panel knows, and the project's own."""

from contextlib import suppress
from typing import Any

from msgspec import field

from webpanel.bridges.model import CUSTOM, CallPlan, Geometry, PlayCommand, Tool
from webpanel.bridges.risks import judged
from webpanel.bridges.schemas import Schema, checked, dry_run_among
from webpanel.bridges.tool_inputs import Played
from webpanel.bridges.unity_cli import evaluation, wire
from webpanel.bridges.unity_cli.catalog import DESTINATIONS, built_in, harm_of, risk_of
from webpanel.bridges.unity_cli.client import CliClient, preparing
from webpanel.bridges.unity_cli.tool_inputs import ToolInputs
from webpanel.core.errors import NotFound, Refused, Unsupported

STARTS: dict[str, PlayCommand] = {"play_game": "play", "stop_game": "stop"}


class Custom(wire.CliShape):
    name: str
    description: str | None = None
    mutating: bool = True
    schema: Schema | None = field(default=None, name="params_schema")


class Customs(wire.CliShape):
    tools: list[Custom]


class CliToolbox:
    lists_on_main_thread = True

    def __init__(self, client: CliClient) -> None:
        self.client = client
        self._tools: dict[str, Tool] = {}
        self._life: object = None

    def catalog(self) -> list[Tool]:
        life, own = self.client.life, []
        with suppress(Unsupported):
            if not self.client.why_missing("list_tools"):
                own = self.client.call("list_tools", {}, Customs).tools
        self._tools, self._life = {custom.name: _tool(custom) for custom in own} | built_in(), life
        return self.last_catalog()

    def last_catalog(self) -> list[Tool]:
        return list(self._tools.values())

    def plan(self, name: str, arguments: dict[str, Any]) -> CallPlan:
        # A project's tools change only with a reload.
        if name not in built_in() and (name not in self._tools or self._life != self.client.life):
            with preparing():
                self.catalog()
        if not (tool := built_in().get(name) or self._tools.get(name)):
            raise NotFound(f"The panel knows no unity-cli tool named {name}. List the tools to see their names.")
        arguments = checked(tool, arguments)
        plan = CallPlan(
            tool, arguments, risk_of(name, arguments), starts=STARTS.get(name), harm=harm_of(tool, arguments)
        )
        return judged(plan, self.client.project, DESTINATIONS.get(name))

    def call(self, name: str, arguments: dict[str, Any], timeout: float) -> Any:
        arguments = self.plan(name, arguments).arguments
        with preparing():
            if _spans_frames(name, arguments) and self.client.play_state().is_paused:
                raise Refused(f"While the game is paused, this {name} could hang Unity's bridge. Resume it first.")
        result = self.client.send(name, arguments, timeout)
        if name == evaluation.EVAL:
            evaluation.value_of(result)
        return result

    def next_page(self, plan: CallPlan, result: Any) -> None:
        return None

    def played(self, plan: CallPlan, result: Any, geometry: Geometry) -> Played:
        return ToolInputs(self.client, geometry).played(plan.tool.name, plan.arguments)


def _tool(custom: Custom) -> Tool:
    parameters = (custom.schema or Schema()).parameters
    description, dry_run = custom.description or "", dry_run_among(parameters)
    return Tool(custom.name, parameters, CUSTOM, description, read_only=not custom.mutating, dry_run=dry_run)


def _spans_frames(name: str, arguments: dict[str, Any]) -> bool:
    if name == "capture_screenshot":
        return bool(arguments.get("captureMode", "game") == "game" and arguments.get("includeUI", True))
    return name == "simulate_ui_input" or (name == "click_ui_element" and bool(arguments.get("holdDuration")))
