"""Calls to tools, checked first: the Editor logs an error in the user's Console for each one that it rejects."""

from pathlib import Path
from typing import Any, TypeVar

from webpanel.bridges.errors import Rejected, before_sending
from webpanel.bridges.model import Tool
from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.catalog import BUILT_IN, UNLISTED, tool_of
from webpanel.bridges.uloop.files import PackageFiles
from webpanel.bridges.uloop.rpc import TIMEOUT, Rpc
from webpanel.core.errors import Outdated, Refused, Unsupported

R = TypeVar("R", bound=wire.UloopResult)
SEE_PAUSE_POINTS = "The panel's Debug page shows pause points and their hits."
COMMAND_LINE_ONLY = {
    "status": "The panel's own status is webpanel health, or MCP's status tool.",
    "focus-window": "Run uloop focus-window, or switch to Unity's window.",
    "launch": "Open the project in Unity.",
    "cancel": "Run uloop cancel, or cancel the job in the panel.",
    "await-pause-point": SEE_PAUSE_POINTS,
    "pause-point-status": SEE_PAUSE_POINTS,
}


class UloopClient:
    def __init__(self, project: Path, rpc: Rpc) -> None:
        self.project = project
        self.rpc = rpc
        self.files = PackageFiles(project)
        self.tools: dict[str, Tool] = {}
        self._edition: object = None

    def catalog(self, *, fresh: bool = False) -> dict[str, Tool]:
        edition = self._current_edition()
        if fresh or edition != self._edition:
            with before_sending("Unity did not list its tools. Try again in a moment."):
                entries = wire.field(self.rpc.call("get-tool-details", {}), "Tools")
            if not isinstance(entries, list):
                raise wire.unreadable("it lists no tools")
            self.tools, self._edition = {tool.name: tool for tool in map(tool_of, entries)}, edition
        return self.tools

    def why_disabled(self, name: str) -> str | None:
        reason = f"The uloop tool {name} is disabled. Enable it in uloop's settings in Unity."
        return reason if self.files.disables(name) else None

    def check(self, name: str) -> None:
        """Refuses a tool that is known to be unavailable. Sends nothing."""
        if reason := self.why_disabled(name):
            raise Unsupported(reason)
        if name not in self.tools and self._edition == self._current_edition():
            raise _missing(name)

    def tool(self, name: str) -> Tool:
        self.check(name)
        if found := self.catalog().get(name):
            return found
        raise _missing(name)

    def accepts(self, name: str, parameter: str) -> bool:
        return any(known.name.lower() == parameter.lower() for known in self.tool(name).parameters)

    def optional(self, name: str, params: dict[str, Any]) -> dict[str, Any]:
        """Those of these parameters that this package has."""
        return {key: value for key, value in params.items() if self.accepts(name, key)}

    def send(self, name: str, params: dict[str, Any], timeout: float = TIMEOUT) -> Any:
        _require(self.tool(name), params)
        try:
            return self.rpc.call(name, params, timeout)
        except Rejected:
            self._edition = None
            raise

    def read(self, name: str, params: dict[str, Any], shape: type[R], timeout: float = TIMEOUT) -> R:
        """The result, which may be a failure."""
        return wire.shaped(self.send(name, params, timeout), shape)

    def call(self, name: str, params: dict[str, Any], shape: type[R], timeout: float = TIMEOUT) -> R:
        return succeeded(name, self.read(name, params, shape, timeout))

    def _current_edition(self) -> object:
        """Changes whenever the catalog may have."""
        return self.rpc.outages, self.files.catalog_stamp()


def succeeded(name: str, result: R, details: Any = None) -> R:
    """Most failures come as an ordinary result."""
    if not result.success or result.error_message:
        reason = result.error_message or result.message or f"{name} failed. See Unity's Console."
        raise Refused(result.advised(reason), details=details)
    return result


def _require(tool: Tool, params: dict[str, Any]) -> None:
    """An older package drops a parameter that it does not know, and acts without it: a dry run becomes a click."""
    known = {each.name.lower(): each.choices for each in (*UNLISTED.get(tool.name, ()), *tool.parameters)}
    for name, value in params.items():
        if name.lower() not in known:
            raise Outdated(f"This uloop package's {tool.name} has no {name}.")
        if (choices := known[name.lower()]) and str(value).lower() not in (str(each).lower() for each in choices):
            raise Outdated(f"This uloop package's {tool.name} has no {name} {value}.")


def _missing(name: str) -> Unsupported:
    if instead := COMMAND_LINE_ONLY.get(name):
        return Unsupported(f"{name} is part of uloop's command line, and no tool of the Editor. {instead}")
    if name in BUILT_IN:
        return Outdated(f"This uloop package has no tool named {name}.")
    return Unsupported(f"uloop has no tool named {name}. Choose one from the list of tools.")
