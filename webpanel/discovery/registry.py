"""All Editors: those found running, and the projects that the user added."""

import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from webpanel.bridges.capabilities import Finder
from webpanel.bridges.finders import finders
from webpanel.bridges.model import Finding
from webpanel.bridges.places import Places
from webpanel.connection.attention import Attention
from webpanel.core.errors import BadInput, NotFound, Refused
from webpanel.core.signals import Changed
from webpanel.core.threads import surviving
from webpanel.discovery.simulation import Simulation
from webpanel.editor import Editor
from webpanel.outputs import leftovers
from webpanel.sharing.share_links import ShareLinks
from webpanel.system import memory
from webpanel.system.owner_token import OwnerToken
from webpanel.system.paths import canonical, is_project, text_of
from webpanel.system.processes import ProcessList
from webpanel.system.state_folder import StateFolder

SCAN_SECONDS = 2.0
CLOSE_SECONDS = 1.8


class Registry:
    def __init__(self, home: StateFolder, *, background: bool = True) -> None:
        """Without `background`, it serves one command while no panel runs, and does only what it is asked."""
        self.changed = Changed()
        self.attention = Attention()
        self.links = ShareLinks()
        self.token = OwnerToken(home)
        # Whoever had the old token may have made some.
        self.token.replaced.connect(lambda: self.links.end_all("The owner has signed everyone out."))
        self._home, self._background = home, background
        self._started = time.time()
        # With a sandbox, only Editors whose projects and endpoints are in that folder are discovered.
        self._sandbox = canonical(Path(folder)) if (folder := os.environ.get("WEBPANEL_SANDBOX")) else None
        self._scratch = home.captures if background else home.captures / f"command-{os.getpid()}"
        self._finders = finders(Places.of(self._sandbox))
        self._unities: dict[Path, int] = {}
        self._processes = ProcessList()
        self._editors: dict[Path, Editor] = {}
        self._remembered = home.projects()
        self._simulation: Simulation | None = None
        self._lock, self._scanning = threading.RLock(), threading.Lock()
        self._scanned_at = -SCAN_SECONDS
        self._closed = threading.Event()
        if background:
            memory.share_one_heap()
            # Left by a process that was killed.
            shutil.rmtree(home.captures, ignore_errors=True)
            for partial in home.folder.glob("*.partial"):
                partial.unlink(missing_ok=True)
            self._ensure_remembered()
            threading.Thread(target=self._keep_scanning, name="discovery", daemon=True).start()

    @property
    def editors(self) -> list[Editor]:
        return sorted(self._editors.copy().values(), key=lambda editor: (editor.name.casefold(), editor.path))

    def current(self, only: str | None = None) -> list[Editor]:
        """The Editors with a recent status each. One that hangs holds up nobody for long."""
        self._scan()
        editors, deadline = [editor for editor in self.editors if only in (None, editor.id)], time.monotonic() + 0.5
        for editor in editors:
            editor.attention.touch()
            editor.connection.refresh(0.25)
        for editor in editors:
            if editor.connection.state.state != "not-responding" or not editor.connection.has_polled:
                editor.connection.fresh(0.25, patience=deadline - time.monotonic())
        return editors

    def get(self, id: str) -> Editor:
        self.attention.touch()
        for attempt in range(2):
            for editor in self._editors.copy().values():
                if editor.id == id:
                    return editor
            if not attempt:
                self._scan()
        raise NotFound("There is no such Editor. It may have been removed: see the list of Editors.")

    def lists(self, editor: Editor) -> bool:
        return self._editors.get(editor.project) is editor

    def rescanned(self) -> list[Editor]:
        self._scan(max_age=0)
        return self.editors

    def running_at(self, project: Path) -> Editor | None:
        """It is tried even if discovery has missed it, and is then listed only if it runs."""
        if self._sandbox and project not in self._editors and not project.is_relative_to(self._sandbox):
            return None
        was_listed, editor = project in self._editors, self._ensure(project)
        if editor.is_running:
            return editor
        # While it reloads, only its process shows that it runs.
        self._scan(max_age=0)
        if editor.is_running:
            return editor
        if not was_listed and project not in self._remembered:
            self._drop(editor)
        return None

    def add(self, path: Path) -> Editor:
        project = project_at(path)
        with self._lock:
            if project not in self._reread():
                self._remember([*self._remembered, project])
            return self._ensure(project)

    def forget(self, editor: Editor) -> None:
        if editor.connection.fresh().state != "not-running":
            raise Refused("This Editor is running, so it would be found again. Close it first.")
        with self._lock:
            self._remember([project for project in self._reread() if canonical(project) != editor.project])
        self._drop(editor)

    def _drop(self, editor: Editor) -> None:
        self.links.end_all("This Editor has been removed from the panel.", editor.id)
        self._editors.pop(editor.project, None)
        editor.close(time.monotonic())
        self.changed.fire()

    def start_demo(self) -> Editor:
        """Returns the first of its Editors."""
        with self._lock:
            self._simulation = self._simulation or Simulation(self._home.demo_projects)
            pids = self._simulation.start()
            found_by = finders(Places.of(self._simulation.sandbox, environ={}))
            editors = [self._ensure(canonical(project), found_by) for project in pids]
        for editor, pid in zip(editors, pids.values(), strict=True):
            editor.connection.belongs_to(pid)
        return editors[0]

    def findings(self) -> dict[str, list[Finding]]:
        unities = [Finding(text_of(project), "live", f"Process {pid}.") for project, pid in self._unities.items()]
        missing = [path for path in self._remembered if not is_project(path)]
        return {
            "process list": unities or [Finding("Unity", "nothing")],
            **{id: finder.findings() for id, finder in self._finders.items()},
            "added projects": [
                Finding(text_of(path), "stale", "It is no longer a project. Remove it.") for path in missing
            ],
        }

    def close(self) -> None:
        self._closed.set()
        deadline = time.monotonic() + CLOSE_SECONDS
        # All at once, so that one that hangs does not use up the others' time.
        with ThreadPoolExecutor(len(self._editors) + 1) as pool:
            pool.map(lambda editor: editor.close(deadline), self.editors)
        if self._simulation:
            self._simulation.close()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _ensure_remembered(self) -> None:
        with self._lock:
            for project in self._remembered:
                self._ensure(canonical(project))

    def _reread(self) -> list[Path]:
        """Before each change, since a person or a newer webpanel may have written the file meanwhile."""
        self._remembered = self._home.projects()
        return self._remembered

    def _remember(self, projects: list[Path]) -> None:
        self._home.remember(projects)
        self._remembered = projects

    def _ensure(self, project: Path, demo: dict[str, Finder] | None = None) -> Editor:
        with self._lock:
            if project not in self._editors:
                found_by = (demo or self._finders).values()
                editor = Editor(project, found_by, self._scratch, self.token.last, simulated=bool(demo))
                if self._background:
                    leftovers.clear(editor.library.home, before=self._started)
                else:
                    editor.attention.lingers = False
                    editor.connection.pace = "hands-off"
                self._editors[project] = editor
                self.changed.fire()
            return self._editors[project]

    def _keep_scanning(self) -> None:
        while not self._closed.wait(SCAN_SECONDS):
            # Links end with the token, even if its owner asks for nothing.
            if self.links.live:
                self.token.current()
            if self.attention.interest or any(editor.attention.interest for editor in self.editors):
                with surviving("Looking for Editors"):
                    self._scan()
                memory.give_back()

    def _scan(self, max_age: float = SCAN_SECONDS / 2) -> None:
        with self._scanning:
            if time.monotonic() - self._scanned_at < max_age:
                return
            self._ensure_remembered()
            self._unities = self._allowed(self._processes.editors())
            found = dict(self._unities)
            for finder in self._finders.values():
                found = self._allowed(finder.others({*found, *self._editors.copy()})) | found
            self._scanned_at = time.monotonic()
            for project, pid in found.items():
                connection = self._ensure(project).connection
                if pid:
                    connection.belongs_to(pid)
            self._drop_vanished()

    def _drop_vanished(self) -> None:
        """A project that was added stays, as it may be on a drive that is unplugged."""
        for editor in self.editors:
            if is_project(editor.project) or editor.project in map(canonical, self._remembered):
                continue
            if editor.connection.fresh(SCAN_SECONDS, patience=0.1, exact=False).state == "not-running":
                self._drop(editor)

    def _allowed(self, found: dict[Path, int]) -> dict[Path, int]:
        inside = (path for path in found if self._sandbox is None or path.is_relative_to(self._sandbox))
        return {path: found[path] for path in inside if is_project(path)}


def project_at(path: Path) -> Path:
    try:
        project = canonical(path.expanduser())
    except (OSError, ValueError, RuntimeError):
        raise BadInput("That is not a folder's path. Give the folder that holds Assets and ProjectSettings.") from None
    if not is_project(project):
        raise BadInput(
            f"{text_of(project)} is not a Unity project. Give the folder that holds Assets and ProjectSettings.",
            code="not-a-project",
        )
    return project
