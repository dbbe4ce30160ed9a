"""Runs the simulated Editors, each as a process of its own."""

import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from webpanel.core.errors import Failure

PROJECTS = {"uloop": "Sky Garden", "unity-cli": "Sky Garden (unity-cli)", "unity-mcp": "Sky Garden (UnityMCP)"}


class Simulation:
    def __init__(self, folder: Path) -> None:
        self.projects = {folder / name: bridge for bridge, name in PROJECTS.items()}
        # A socket's path is limited to about 100 bytes, and macOS's own temporary folder takes half of them.
        self.sandbox = Path(tempfile.mkdtemp(prefix="webpanel-", dir=None if sys.platform == "win32" else "/tmp"))
        self._processes: dict[Path, subprocess.Popen[bytes]] = {}

    def start(self) -> dict[Path, int]:
        """Their pids, once they listen. They exit by themselves when the panel dies, as their input closes."""
        running = {project for project, process in self._processes.items() if process.poll() is None}
        started = {project: self._launch(project) for project in self.projects if project not in running}
        self._processes |= started
        if not all(process.stdout and process.stdout.readline() for process in started.values()):
            raise Failure("A simulated Editor did not start. The panel's terminal says why.")
        return {project: process.pid for project, process in self._processes.items()}

    def close(self) -> None:
        for process in self._processes.values():
            if process.stdin:
                process.stdin.close()
        for process in self._processes.values():
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.4)
            process.kill()
            process.wait()
        shutil.rmtree(self.sandbox, ignore_errors=True)

    def _launch(self, project: Path) -> subprocess.Popen[bytes]:
        arguments = ["--project", str(project), "--endpoints", str(self.sandbox), "--bridge", self.projects[project]]
        command = [sys.executable, "-P", "-m", "webpanel.demo", *arguments, "--samples"]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
