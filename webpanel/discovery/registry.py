"""All Editors: those found running, and the projects that the user added."""

import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from webpanel.bridges.capabilities import Finder
from webpanel.bridges.finders import finders
from webpanel.bridges.model import Finding
from webpanel.bridges.places import Places
from webpanel.connection.attention import Attention
from webpanel.core.errors import Failure, NotFound, Refused
from webpanel.core.signals import Changed, Signal
from webpanel.core.threads import start_thread, surviving
from webpanel.discovery.added_projects import AddedProjects, project_at
from webpanel.discovery.scanner import Scanner
from webpanel.discovery.simulation import Simulation
from webpanel.editor import Editor
from webpanel.outputs import leftovers
from webpanel.system import memory
from webpanel.system.owner_token import OwnerToken
from webpanel.system.paths import canonical, is_project, loss_of, text_of
from webpanel.system.state_folder import StateFolder

SCAN_SECONDS = 2.0
CLOSE_SECONDS = 1.8


class Registry:
    def __init__(self, home: StateFolder, *, background: bool = True) -> None:
        """Without `background`, it serves one command while no panel runs, and does only what it is asked."""
        self.changed = Changed()
        self.removed: Signal[Editor] = Signal()
        self.attention = Attention()
        self.token = OwnerToken(home)
        self._home, self._background = home, background
        self._started = time.time()
        self._scratch = home.captures if background else home.captures / f"command-{os.getpid()}"
        self._scanner = Scanner()
        self._editors: dict[Path, Editor] = {}
        self._added = AddedProjects(home)
        self._simulation: Simulation | None = None
        self._lock, self._scanning = threading.RLock(), threading.Lock()
        self._scanned_at = -SCAN_SECONDS
        self._closed = threading.Event()
        if background:
            memory.share_one_heap()
            # Left by a process that was killed.
            shutil.rmtree(home.captures, ignore_errors=True)
            for file in home.folder.glob("*.partial"):
                file.unlink(missing_ok=True)
            self._ensure_added()
            start_thread("discovery", self._keep_scanning)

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
        if project not in self._editors and not self._scanner.covers(project):
            return None
        was_listed, editor = project in self._editors, self._ensure(project)
        if editor.is_running:
            return editor
        # While it reloads, only its process shows that it runs.
        self._scan(max_age=0)
        if editor.is_running:
            return editor
        if not was_listed and project not in self._added:
            self._drop(editor)
        return None

    def add(self, path: Path) -> Editor:
        project = project_at(path)
        with self._lock:
            self._added.add(project)
            return self._ensure(project)

    def forget(self, editor: Editor) -> None:
        if editor.connection.fresh().state != "not-running":
            raise Refused("This Editor is running, so it would be found again. Close it first.")
        with self._lock:
            self._added.remove(editor.project)
        self._drop(editor)

    def _drop(self, editor: Editor) -> None:
        self.removed.fire(editor)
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
        stale = [Finding(text_of(path), "stale", loss) for path in self._added.paths if (loss := loss_of(path))]
        return {**self._scanner.findings(), "added projects": stale}

    def close(self) -> None:
        self._closed.set()
        deadline = time.monotonic() + CLOSE_SECONDS
        # All at once, so that one that hangs does not use up the others' time.
        with ThreadPoolExecutor(len(self._editors) + 1) as pool:
            pool.map(lambda editor: editor.close(deadline), self.editors)
        if self._simulation:
            self._simulation.close()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _ensure_added(self) -> None:
        with self._lock:
            for project in self._added.paths:
                self._ensure(canonical(project))

    def _ensure(self, project: Path, demo: dict[str, Finder] | None = None) -> Editor:
        with self._lock:
            if project not in self._editors:
                found_by = (demo or self._scanner.finders).values()
                editor = Editor(project, found_by, self._scratch, simulated=bool(demo))
                if self._background:
                    leftovers.clear(editor.library.home, before=self._started)
                    self._restore_stream(editor)
                else:
                    editor.attention.lingers = False
                    editor.connection.pace = "hands-off"
                self._editors[project] = editor
                self.changed.fire()
            return self._editors[project]

    def _restore_stream(self, editor: Editor) -> None:
        on = editor.simulated
        # A file that cannot be read is reported when the owner next uses the control.
        with suppress(Failure):
            on = self._home.stream_choices().get(editor.path, on)
        editor.stream.switch(on)
        editor.stream.chosen.connect(partial(self._home.remember_stream, editor.project))

    def _keep_scanning(self) -> None:
        while not self._closed.wait(SCAN_SECONDS):
            if self.attention.interest or any(editor.attention.interest for editor in self.editors):
                with surviving("Looking for Editors"):
                    self._scan()
                memory.give_back()

    def _scan(self, max_age: float = SCAN_SECONDS / 2) -> None:
        with self._scanning:
            if time.monotonic() - self._scanned_at < max_age:
                return
            self._ensure_added()
            found = self._scanner.scan(self._editors.copy())
            self._scanned_at = time.monotonic()
            for project, pid in found.items():
                connection = self._ensure(project).connection
                if pid:
                    connection.belongs_to(pid)
            self._drop_vanished()

    def _drop_vanished(self) -> None:
        """A project that was added stays, as it may be on a drive that is unplugged."""
        for editor in self.editors:
            if is_project(editor.project) or editor.project in self._added:
                continue
            if editor.connection.fresh(SCAN_SECONDS, patience=0.1, exact=False).state == "not-running":
                self._drop(editor)
