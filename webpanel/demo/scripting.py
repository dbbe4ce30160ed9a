"""Compiling the project's scripts and running its tests."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from . import compiler, runner
from .settings import CompileError

if TYPE_CHECKING:
    from .editor import Editor

SIMULATED = "This Editor is simulated and runs no C#."
RELOAD_DELAY = 0.03


@dataclass
class Run:
    wanted: runner.Filter
    cases: list[runner.Case]
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    ended: datetime | None = None
    reloaded: bool = False
    stopped: bool = False  # by someone who left Play Mode, so it will never end

    def count(self, status: str) -> int:
        return sum(case.status == status for case in self.cases)


class Scripting:
    def __init__(self, editor: "Editor") -> None:
        self._editor = editor
        self.warnings: list[CompileError] = []
        self.logged: set[str] = set()  # the compiler's lines in the Console
        self.run: Run | None = None
        self.test_scene: Path | None = None  # there for as long as a Play Mode run
        self.memory: dict[str, Any] = {}  # Unity's SessionState, which outlives a reload
        self._seen = self._built = compiler.sources(editor.root)
        self._errors: list[CompileError] = []
        editor.before_reload.append(self._note_reload)

    def compile(self, *, always: bool, done: Callable[[], None] = lambda: None) -> bool:
        """Whether a compile began. `done` comes before the reload, which follows only a success."""
        editor, scripts = self._editor, compiler.sources(self._editor.root)
        if editor.settings.compiling or (scripts == self._seen and not always):
            return False
        editor.configure({"compiling": True})

        def finish() -> None:
            self._report(scripts)
            done()
            if editor.settings.compile_errors:
                editor.configure({"compiling": False})
            else:
                self._built = scripts
                editor.later("compile", RELOAD_DELAY, reload)

        def reload() -> None:
            editor.configure({"compiling": False})
            editor.reload(editor.settings.reload_seconds)

        editor.later("compile", editor.settings.compile_seconds, finish)
        return True

    def start_tests(self, wanted: runner.Filter, *, reloads: bool, done: Callable[[Run], None] = lambda _: None) -> Run:
        """Runs the tests as they were last compiled. `reloads` says whether entering Play Mode does."""
        editor, plays = self._editor, wanted.mode == "PlayMode"
        run = self.run = Run(wanted, runner.run(self._built, wanted))
        if plays and not self.test_scene:
            self.test_scene = editor.root / "Assets" / f"InitTestScene{uuid4()}.unity"
            self.test_scene.touch()
        if plays and reloads:
            editor.enter_play_mode(keep_running=True)
        elif plays:
            editor.start_game(keep_running=True)

        def finish() -> None:
            if editor.reloading or editor.entering_play:
                editor.later("tests", editor.settings.test_seconds, finish)
            elif plays and not editor.playing:
                run.stopped = True
            else:
                if plays:
                    editor.exit_play_mode()
                run.ended = datetime.now(UTC)
                done(run)

        editor.later("tests", editor.settings.test_seconds, finish)
        return run

    def cancel_tests(self) -> None:
        self._editor.later("tests", 0, lambda: None)
        if self.run and self.run.wanted.mode == "PlayMode":
            self._editor.exit_play_mode()

    def end_play(self) -> None:
        if self.test_scene:
            self.test_scene.unlink(missing_ok=True)
            self.test_scene = None

    def _report(self, scripts: compiler.Sources) -> None:
        editor = self._editor
        # Those that the control channel gave stay until it takes them away.
        given = [error for error in editor.settings.compile_errors if error not in self._errors]
        self._seen, (self._errors, self.warnings) = scripts, compiler.check(scripts)
        editor.configure({"compile_errors": given + self._errors})
        for message in self.logged:
            editor.console.remove(message)
        for found in self.warnings:
            editor.console.log(found.message, "Warning")
        for found in self._errors:
            editor.console.log(found.message, "Error")
        self.logged = {found.message for found in self.warnings + self._errors}

    def _note_reload(self) -> None:
        if self.run and not self.run.ended:
            self.run.reloaded = True
