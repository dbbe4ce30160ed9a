"""Every client's jobs, as the server lists them."""

from typing import Any

from webpanel.bridges.jobs import EditorJob, JobState
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.transport import Transport
from webpanel.core.errors import NotFound, Refused

STATES: dict[str, JobState] = {"running": "running", "completed": "done", "cancelled": "cancelled"}
GONE = "Unity has no such job. It forgets jobs when it reloads scripts, and 10 minutes after they end."


class ListedJob(wire.McpShape):
    id: str
    status: str
    label: str = "a tool"
    age_sec: float = 0
    result: Any = None
    error: str | None = None
    cancelled: bool = False

    def as_job(self) -> EditorJob:
        return EditorJob(self.id, self.label, STATES.get(self.status, "failed"), self.age_sec, self.result, self.error)


class McpJobListing(wire.McpShape):
    jobs: list[ListedJob]


class McpJobList:
    cancel_warning = "UnityMCP can cancel a job only while it is still waiting to start."

    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def all(self) -> list[EditorJob]:
        return [job.as_job() for job in wire.shaped(self._transport.request("/jobs")[1], McpJobListing).jobs]

    def one(self, id: str) -> EditorJob:
        return self._about(id, "", None).as_job()

    def cancel(self, id: str) -> None:
        if not self._about(id, "/cancel", {}).cancelled:
            raise Refused("That job has already started, and UnityMCP cannot stop it. Let it finish.")

    def _about(self, id: str, verb: str, body: dict[str, Any] | None) -> ListedJob:
        # The id becomes part of a path, so it must be one of the server's own.
        if not any(job.id == id for job in self.all()):
            raise NotFound(GONE)
        return wire.shaped(self._transport.request(f"/jobs/{id}{verb}", body)[1], ListedJob)
