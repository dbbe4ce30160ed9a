"""uloop has no jobs, but it names the one tool that is running, and can ask it to stop."""

from webpanel.bridges.jobs import EditorJob
from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.rpc import Rpc
from webpanel.bridges.uloop.status import TIMEOUT, read_status
from webpanel.core.errors import NotFound, Refused

GONE = "That tool is no longer running. uloop gives its result only to the client that called it."


class Cancelling(wire.UloopShape):
    outcome: str = ""


class UloopJobs:
    cancel_warning = "Cancelling also resumes a paused game. The tool may have done part of its work."

    def __init__(self, rpc: Rpc) -> None:
        self._rpc = rpc

    def all(self) -> list[EditorJob]:
        found = read_status(self._rpc)
        name = found.running_tool_name
        return [EditorJob(name, name, "running", found.running_tool_elapsed_seconds)] if found.is_busy else []

    def one(self, id: str) -> EditorJob:
        for job in self.all():
            if job.id == id:
                return job
        raise NotFound(GONE)

    def cancel(self, id: str) -> None:
        if not cancel(self._rpc, id):
            raise NotFound(GONE)


def cancel(rpc: Rpc, tool: str) -> bool:
    """False if the tool is not running. The command hits whoever has the slot, so it is sent only while this does."""
    if read_status(rpc).status().tool != tool:
        return False
    outcome = rpc.read("cancel-running-tool", {}, Cancelling, TIMEOUT).outcome
    if outcome not in ("Cancelled", "NothingRunning"):
        raise Refused(f"uloop cannot cancel this {tool}. Let it finish.")
    return outcome == "Cancelled"
