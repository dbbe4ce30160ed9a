"""One command's way to one Editor: through the panel while one runs, and otherwise direct."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from webpanel.cli.advice import reworded
from webpanel.cli.remote import Json, Remote
from webpanel.core.errors import BadInput, Failure
from webpanel.system.paths import text_of
from webpanel.system.state_folder import StateFolder

if TYPE_CHECKING:
    from webpanel.cli.direct import Direct

FIRST_WAIT = 1.0
POLL_SECONDS = 0.1


def open_direct(state: StateFolder) -> "Direct":
    # Imported late: it loads the whole panel, which would double the time of a command that a running panel answers.
    from webpanel.cli.direct import Direct

    return Direct(state)


class Session:
    def __init__(self, project: str | None, interface: str = "cli") -> None:
        if project == "":
            raise BadInput("--project is empty. Give a path or a name, or leave it out.")
        try:
            cwd = text_of(Path.cwd())
        except FileNotFoundError:
            raise BadInput("The working directory has been deleted. Change to one that exists.") from None
        # An MCP server is set up once and then trusted, so a part of a name will not do for it.
        self.wanted: Json = {"cwd": cwd, "project": text_of(project or ""), "exact": interface == "mcp"}
        self._interface, self._state = interface, StateFolder()
        self._direct: Direct | None = None
        self._editor: tuple[object, str] | None = None  # its id, and which panel gave it
        self._lock = threading.Lock()

    @property
    def has_panel(self) -> bool:
        return self._state.running() is not None

    def projects(self) -> Any:
        return self._way()[1].projects(self.wanted)

    def get(self, name: str, /, **given: Any) -> Any:
        return self.act("GET", name, given)

    def post(self, name: str, /, **given: Any) -> Any:
        return self.act("POST", name, given)

    def act(self, method: str, name: str, given: Json, wait: float = FIRST_WAIT) -> Any:
        """A job that outlasts `wait` gives `{job}`. An argument that is None is left out."""
        panel, way = self._way()
        if self._editor is None or self._editor[0] != panel:
            found = way.project(self.wanted)
            # From here on it is this project or none, whatever starts or stops.
            self.wanted["project"], self._editor = found["path"], (panel, found["id"])
        given = {key: it for key, it in given.items() if it is not None}
        try:
            return way.act(self._editor[1], method, name, given, wait)
        except Failure as failure:
            raise reworded(failure, self._interface) from None

    def finish(self, name: str, given: Json, seconds: float, on_step: Callable[[str], None]) -> Any:
        """Starts a job, and gives its result."""
        first = min(seconds, FIRST_WAIT)
        reply = self.act("POST", name, given, first)
        return self.follow(reply["job"]["id"], seconds - first, on_step) if set(reply) == {"job"} else reply

    def follow(self, id: str, seconds: float, on_step: Callable[[str], None]) -> Any:
        deadline, step = time.monotonic() + seconds, ""
        while (outcome := self.get("job", id=id))["job"]["state"] == "running":
            if time.monotonic() >= deadline:
                is_followed = self.has_panel or self._interface == "mcp" or id.startswith("unity:")
                advice = f"Follow job {id}" if is_followed else "Look at Unity"
                message = f"The wait timed out, but the work goes on. {advice}, and do not start it again."
                raise Failure(message, code="timed-out", details={"job": outcome["job"]})
            if step != (step := outcome["job"]["step"]):
                on_step(step)
            time.sleep(POLL_SECONDS)
        if outcome["error"]:
            raise reworded(Failure(**outcome["error"]), self._interface)
        return outcome["result"]

    def close(self) -> None:
        if self._direct:
            self._direct.close()
        self._direct = self._editor = None

    def _way(self) -> tuple[object, "Remote | Direct"]:
        with self._lock:
            panel = self._state.running()
            if panel and not (self._direct and self._direct.has_jobs):
                if self._direct:
                    self.close()
                return panel, Remote(panel.port, self._state.token(), self._interface)
            if self._direct is None:
                self._direct = open_direct(self._state)
            return None, self._direct
