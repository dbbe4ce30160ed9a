"""What the package remembers between calls."""

from collections import deque
from dataclasses import dataclass, field
from datetime import UTC, datetime

from ..editor import Editor
from .wire import Json


@dataclass
class Domain:
    """What a domain reload forgets."""

    loaded: datetime = field(default_factory=lambda: datetime.now(UTC))
    snapshots: dict[str, dict[int, Json]] = field(default_factory=dict)
    snippets: set[str] = field(default_factory=set)
    unlogged: deque[str] = field(default_factory=deque)  # requests, until the main thread next runs


@dataclass
class State:
    editor: Editor
    old_package: bool  # 4.3 instead of 4.4
    domain: Domain = field(default_factory=Domain)
    sync_wait: float = 3
    empty_replies: set[str] = field(default_factory=set)
    requested: str | None = None  # the latest play or stop request
    refused: Json | None = None
    compiled_at: str | None = None
    run_restarts: dict[datetime, datetime] = field(default_factory=dict)  # when a Play Mode run began anew
    detailed_logs: bool = False
    hidden_logs: int = 0
    dialog: Json | None = None
    pressed: list[str] = field(default_factory=list)

    @property
    def version(self) -> str:
        return "4.3.0" if self.old_package else "4.4.0"

    def load_domain(self) -> None:
        self.domain = Domain()
        run = self.editor.scripting.run
        # The test runner announces a Play Mode run after its reload, and the package takes it for a new one.
        if run and run.wanted.mode == "PlayMode" and not run.ended and run.started not in self.run_restarts:
            self.run_restarts = {run.started: self.domain.loaded}

    def log(self, message: str) -> None:
        self.editor.console.log(f"[McpHttpServer] {message}")

    def open_dialog(self) -> Json | None:
        if self.editor.stall is None:  # The person at the Editor answered it.
            self.dialog = None
        return self.dialog
