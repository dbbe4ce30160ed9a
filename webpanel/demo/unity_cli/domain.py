"""What the bridge remembers: a `Package` for as long as the Editor is open, a `Domain` until the next reload."""

import base64
import secrets
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from ..editor import Editor
from ..turn import Turn
from ..video.recording import Recording
from .devices import Devices
from .wire import Result


@dataclass
class Package:
    old: bool
    recorder: bool = True
    clear_on_play: bool = True  # an Editor preference, which `clear_console` overwrites
    building_until: float = 0
    typed: str = ""
    gestures: deque[Result] = field(default_factory=lambda: deque(maxlen=1000))
    snippets: set[str] = field(default_factory=set)  # those of the client under test


class Domain:
    def __init__(self, editor: Editor, package: Package) -> None:
        self.editor, self.package = editor, package
        self.token = base64.b64encode(secrets.token_bytes(32)).decode()
        self.ended = threading.Event()
        self.devices = Devices(editor)
        self.cached_state: tuple[float, Result] | None = None
        self.play_requested: float | None = None
        self.snippets: set[str] = set()
        self.evaluations: dict[str, tuple[str, Result]] = {}
        self.video: tuple[str, Result, Recording] | None = None
        self.pending_releases = 0
        self.pressed_keys: set[str] = set()  # its own list, which outlives the device's state when Play Mode ends

    def log(self, message: str) -> None:
        self.editor.console.log(f"[unity-cli-bridge] {message}")

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        """Run `action` on the main thread, unless a reload comes first."""

        def fire() -> None:
            if self.ended.wait(seconds):
                return
            with Turn(self.editor).taken():
                if not self.ended.is_set():
                    action()
                    self.devices.frame()

        threading.Thread(target=fire, daemon=True).start()
