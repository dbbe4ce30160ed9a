"""Matching uloop endpoints to projects."""

import time
from contextlib import suppress
from pathlib import Path

import psutil

from webpanel.bridges.errors import Rejected
from webpanel.bridges.model import Finding
from webpanel.bridges.places import Places
from webpanel.bridges.uloop.bridge import UloopBridge
from webpanel.bridges.uloop.endpoint import Endpoints, names_of
from webpanel.bridges.uloop.rpc import Rpc
from webpanel.bridges.uloop.status import read_status
from webpanel.bridges.uloop.streams import Stream
from webpanel.core.errors import Failure
from webpanel.system.paths import canonical

RETRY_SECONDS = 10.0


class UloopFinder:
    def __init__(self, places: Places) -> None:
        self._endpoints = Endpoints(places.sandbox)
        self._ask_at: dict[str, float] = {}

    def connect(self, project: Path, scratch: Path) -> UloopBridge:
        return UloopBridge(project, Rpc([self._endpoints.address(name) for name in names_of(project)]), scratch)

    def others(self, known: set[Path]) -> dict[Path, int]:
        """An endpoint's name is a hash, so ask for its pid, and check that the process's folder hashes to it."""
        found = {}
        for name in set(self._endpoints.names()) - {name for project in known for name in names_of(project)}:
            if time.monotonic() < self._ask_at.get(name, 0):
                continue
            self._ask_at[name] = time.monotonic() + RETRY_SECONDS
            with suppress(Failure, psutil.Error):
                if pid := self._pid(name):
                    project = canonical(Path(psutil.Process(pid).cwd()))
                    if name in names_of(project):
                        found[project] = pid
        return found

    def findings(self) -> list[Finding]:
        found = [self._finding(self._endpoints.address(name)) for name in self._endpoints.names()]
        return found or [Finding(self._endpoints.address("*"), "nothing")]

    def _finding(self, address: str) -> Finding:
        try:
            Stream(address, time.monotonic() + 1).close()
        except PermissionError as error:
            return Finding(address, "unreadable", f"{error}. Run the panel as Unity's user.")
        except OSError:
            return Finding(address, "stale", "Left by an Editor that crashed. Unity replaces it when it next starts.")
        return Finding(address, "live", "If its project is not listed, add it with --project.")

    def _pid(self, name: str) -> int | None:
        try:
            return read_status(Rpc([self._endpoints.address(name)]), timeout=0.5).process_id
        except Rejected:
            # An older package, which logs an error each time it is asked.
            self._ask_at[name] = float("inf")
            return None
