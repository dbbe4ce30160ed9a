"""Calls that outlast the server's short wait. They stay queued or running whatever we do, so none is ever resent."""

import time
from typing import Any

from webpanel.bridges.errors import NeverRan, NoAnswer, OutcomeUnknown, Stalled
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.transport import Transport
from webpanel.core.errors import Refused

POLL_SECONDS = 0.1


class Ticket(wire.McpShape):
    job_id: str


class Detail(wire.McpShape):
    status: str
    result: Any = None
    error: str | None = None
    error_code: str | None = None
    http_status: int | None = None


class McpJob:
    def __init__(self, transport: Transport, ticket: Any) -> None:
        self._transport = transport
        self._path = f"/jobs/{wire.shaped(ticket, Ticket).job_id}"

    def follow(self, deadline: float, withdraw_at: float) -> Any:
        """Its result. At `withdraw_at` it is cancelled, unless it has started."""
        while True:
            now = time.monotonic()
            if now >= withdraw_at:
                withdraw_at = float("inf")
                self._withdraw()
            detail = self._detail()
            if detail.status != "running":
                return _outcome(detail)
            if now >= deadline:
                raise NoAnswer("Unity has not finished the call, and may still do so. Look for a dialog.")
            time.sleep(POLL_SECONDS)

    def is_running(self) -> bool:
        try:
            return self._detail().status == "running"
        except OutcomeUnknown:
            return False

    def _withdraw(self) -> None:
        reply = wire.shaped(self._ask(f"{self._path}/cancel", {}), dict[str, Any])
        if reply.get("outcome") == "cancelled_before_start":
            raise Stalled("Unity was too busy to take the call, so it was withdrawn. Look for a dialog.")

    def _detail(self) -> Detail:
        return wire.shaped(self._ask(self._path, None), Detail)

    def _ask(self, path: str, body: dict[str, Any] | None) -> Any:
        try:
            return self._transport.request(path, body)[1]
        except (NeverRan, Refused) as error:
            # That is about this question. The job itself may have run.
            raise wire.dropped() from error


def _outcome(detail: Detail) -> Any:
    if detail.status == "completed":
        return detail.result
    if detail.status == "cancelled":
        raise NeverRan("The call was cancelled in Unity before it started. Try again.")
    raise wire.failure(wire.McpProblem(detail.error_code or "", detail.error or ""), detail.http_status or 500)
