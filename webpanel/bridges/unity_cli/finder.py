"""Matching unity-cli listeners to projects. No port is ever guessed."""

import threading
import time
from pathlib import Path

from webpanel.bridges.model import Finding
from webpanel.bridges.places import Places
from webpanel.bridges.unity_cli.bridge import CliBridge
from webpanel.bridges.unity_cli.connection import CliConnection
from webpanel.bridges.unity_cli.lockfiles import Endpoint, Lockfiles
from webpanel.core.errors import Failure

ASK_TIMEOUT = 1.0
RETRY_SECONDS = 5.0


class CliFinder:
    def __init__(self, places: Places) -> None:
        self._lockfiles = Lockfiles(places)
        self._port = places.environ.get("UNITY_CLI_PORT")
        self._asking = threading.Lock()
        self._explicit: CliConnection | None = None
        self._ask_at = 0.0
        self._failure = ""

    def connect(self, project: Path, scratch: Path) -> CliBridge:
        return CliBridge(project, self._lockfiles)

    def others(self, known: set[Path]) -> dict[Path, int]:
        live = self._lockfiles.live()
        found = {project: lock.pid for project, lock in live.items()}
        if (endpoint := self._lockfiles.explicit(live)) and (project := self._project_at(endpoint)):
            found.setdefault(project, 0)
        return found

    def findings(self) -> list[Finding]:
        found = list(self._lockfiles.findings())
        if endpoint := self._lockfiles.explicit(self._lockfiles.live()):
            place = f"UNITY_CLI_PORT ({endpoint.host}:{endpoint.port})"
            project = self._project_at(endpoint)
            found.append(Finding(place, "live", str(project)) if project else Finding(place, "nothing", self._failure))
        elif self._port and not self._lockfiles.explicit({}):
            found.append(Finding("UNITY_CLI_PORT", "unreadable", "Set it to a port number, or unset it."))
        return found

    def _project_at(self, endpoint: Endpoint) -> Path | None:
        """A bridge with no lockfile has to be asked. Its answer holds for as long as the connection does."""
        with self._asking:
            if time.monotonic() < self._ask_at:
                return None
            try:
                if not (self._explicit and self._explicit.is_usable() and self._explicit.endpoint == endpoint):
                    self._explicit = CliConnection(endpoint)
                if not endpoint.token:
                    self._explicit.bare_ping(ASK_TIMEOUT)
                return self._explicit.project(ASK_TIMEOUT)
            except Failure as failure:
                self._ask_at, self._failure = time.monotonic() + RETRY_SECONDS, str(failure)
                return None
