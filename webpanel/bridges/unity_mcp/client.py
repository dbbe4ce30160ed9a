"""Calls to tools, and the catalog that says which tools and arguments this version of the package has."""

import math
import time
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from msgspec import field

from webpanel.bridges.errors import NoAnswer, Stalled, before_sending
from webpanel.bridges.schemas import Schema
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.jobs import McpJob
from webpanel.bridges.unity_mcp.transport import ACCEPTED, Transport
from webpanel.core.errors import Outdated

# Far above the server's own wait of 3 s: hanging up first cancels nothing, and loses the job's id.
TIMEOUT = 30.0
READ_PATIENCE = 5.0

T = TypeVar("T")


class CatalogEntry(wire.McpShape):
    name: str
    description: str | None = None
    group: str | None = None
    idempotency: str | None = None
    input_schema: Schema = field(default_factory=Schema)
    main_thread: bool = True
    destructive: bool = False


class Catalog(wire.McpShape):
    tools: list[CatalogEntry]


def preparing() -> AbstractContextManager[None]:
    return before_sending("Unity did not answer, so nothing was sent. Try again in a moment.")


class Returned(wire.McpShape):
    return_value: str


class McpClient:
    def __init__(self, transport: Transport) -> None:
        self.transport = transport
        # A read that we stopped waiting for. It stays queued, since the server reports a stall only while one is.
        self.straggler: McpJob | None = None
        # Calls that we withdrew. The server counts them as queued until its main thread next runs.
        self.withdrawn = 0
        self.tools: dict[str, CatalogEntry] = {}
        self._edition: int | None = None

    def catalog(self, *, fresh: bool = False) -> dict[str, CatalogEntry]:
        if fresh or self._edition != self.transport.outages:
            with preparing():
                listed = wire.shaped(self.transport.request("/tools")[1], Catalog)
            self.tools, self._edition = {entry.name: entry for entry in listed.tools}, self.transport.outages
        return self.tools

    def forget_catalog(self) -> None:
        self._edition = None

    def lacks(self, name: str) -> bool:
        """Whether a tool is known to be missing. Sends nothing."""
        return self._edition == self.transport.outages and name not in self.tools

    def tool(self, name: str) -> CatalogEntry:
        if found := self.catalog().get(name) or self.catalog(fresh=True).get(name):
            return found
        raise Outdated(f"This UnityMCP has no tool named {name}.")

    def read(self, name: str, arguments: dict[str, Any], shape: type[T], patience: float = READ_PATIENCE) -> T:
        """For a tool that changes nothing."""
        return wire.shaped(self.call(name, arguments, patience, queue_for=math.inf), shape)

    def run_snippet(self, code: str) -> str:
        # The snippets are safe to repeat, and their text is constant: each new text would leak an assembly.
        return self.read("execute_code", {"code": code}, Returned, TIMEOUT).return_value

    def act(self, name: str, arguments: dict[str, Any]) -> Any:
        """For a person's action, which must not fire long after it was meant."""
        return self.call(name, arguments, TIMEOUT, queue_for=0.0)

    def call(self, name: str, arguments: dict[str, Any], timeout: float, *, queue_for: float) -> Any:
        """A call that has become a job, and has not started `queue_for` seconds after it was sent, is withdrawn."""
        if self.tool(name).main_thread and self.straggler:
            if self.straggler.is_running():
                raise Stalled("Unity has not yet answered an earlier call. Look for a dialog in its window.")
            self.straggler = None
        sent = time.monotonic()
        status, result = self.transport.request(f"/tools/{name}", arguments, max(timeout, TIMEOUT))
        if status != ACCEPTED:
            return result
        job = McpJob(self.transport, result)
        try:
            return job.follow(sent + timeout, sent + queue_for)
        except Stalled:
            self.withdrawn += 1
            raise
        except NoAnswer:
            if queue_for == math.inf:
                self.straggler = job
            raise
