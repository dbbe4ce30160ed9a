"""Finds running Editors, in the process list and through each bridge."""

import os
from collections.abc import Iterable
from pathlib import Path

from webpanel.bridges.finders import finders, label_of
from webpanel.bridges.model import Finding
from webpanel.bridges.places import Places
from webpanel.system.paths import canonical, is_project, text_of
from webpanel.system.processes import ProcessList


class Scanner:
    def __init__(self) -> None:
        # With a sandbox, only Editors whose projects and endpoints are in that folder are discovered.
        self._sandbox = canonical(Path(folder)) if (folder := os.environ.get("WEBPANEL_SANDBOX")) else None
        self.finders = finders(Places.of(self._sandbox))
        self._processes = ProcessList()
        self._unities: dict[Path, int] = {}

    def covers(self, project: Path) -> bool:
        return self._sandbox is None or project.is_relative_to(self._sandbox)

    def scan(self, known: Iterable[Path]) -> dict[Path, int]:
        """Projects with their pids, or 0. Bridges are asked only about the projects that are not known."""
        found = self._unities = self._allowed(self._processes.editors())
        for finder in self.finders.values():
            found = self._allowed(finder.others({*found, *known})) | found
        return found

    def findings(self) -> dict[str, list[Finding]]:
        unities = [Finding(text_of(project), "live", f"Process {pid}.") for project, pid in self._unities.items()]
        by_bridge = {label_of(id): finder.findings() for id, finder in self.finders.items()}
        return {"process list": unities or [Finding("Unity", "nothing")], **by_bridge}

    def _allowed(self, found: dict[Path, int]) -> dict[Path, int]:
        return {path: pid for path, pid in found.items() if self.covers(path) and is_project(path)}
