"""What every bridge sees of Unity: Play Mode, domain reloads, the Game view and the main thread."""

import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, Protocol

from .console import Console
from .debugger.state import Debugger
from .faults import Faults
from .game import scene
from .game.geometry import Point, Size
from .game.rules import FRAME, Game
from .journal import Journal
from .replay.player import Replay
from .scripting import Scripting
from .settings import Settings
from .video.recording import Recording

DEVICES = {"Apple iPhone 12": (1170, 2532), "Apple iPad Mini 4": (1536, 2048), "Google Pixel 5": (1080, 2340)}
WOKEN_TICK = 0.005
REPLY_GRACE = 0.03  # Unity enters Play Mode on a later frame, so the request for it usually gets its reply


class Server(Protocol):
    """A bridge's end of the wire. A domain reload stops it and starts it again."""

    address: str

    def start(self) -> None: ...
    def stop(self) -> None: ...
    def configured(self, changes: dict[str, Any]) -> None: ...
    def hold_slot(self, tool_name: str, seconds: float) -> None: ...


class Streamer(Protocol):
    """What becomes of the streamer's snippets. `order` answers a test."""

    @property
    def awake(self) -> bool: ...
    def run(self, part: str, code: str) -> str: ...
    def stop(self, reason: Literal["reload", "stop", "quit"]) -> None: ...
    def order(self, name: str, arguments: list[str]) -> object: ...


class Editor:
    """Holding `main` is being on the main thread, and methods expect that unless they say otherwise.

    No thread ticks: the game is brought up to the present whenever someone looks, so an idle Editor costs nothing.
    """

    def __init__(self, root: Path, streamer: Callable[["Editor"], Streamer]) -> None:
        self.root = root
        self.main = threading.Condition()
        self.settings = Settings()
        self.console = Console()
        self.journal = Journal()
        self.faults = Faults()
        self.servers: dict[str, Server] = {}
        self.clicks: deque[dict[str, Any]] = deque(maxlen=1000)
        self.playing = self.paused = self.entering_play = self.reloading = False
        self.scenes_saved = 0
        self.custom_size: Size | None = None
        self.device: str | None = None  # set while the Device Simulator replaces the Game view
        self.replay: Replay | None = None
        self.recording: Recording | None = None  # the latest, which may have stopped
        self._keep_running = self._covered_scene_tab = False
        self._blocked_since: float | None = None
        self._caught_up = time.monotonic()
        self._timers: dict[str, threading.Timer] = {}
        self.before_reload: list[Callable[[], None]] = []
        self.session_state: dict[str, Any] = {}  # Unity's SessionState, which outlives a reload
        self.play_mode_listeners: dict[str, Callable[[bool], None]] = {}  # a reload drops them
        self.compile_listeners: dict[str, Callable[[], None]] = {}  # these too
        self.debugger = Debugger(self)
        self.game = Game(self.console, self.debugger.observe)
        self.scripting = Scripting(self)
        self.streamer = streamer(self)

    @property
    def tick(self) -> float:
        return min(self.settings.tick, WOKEN_TICK) if self.streamer.awake else self.settings.tick

    @property
    def view_size(self) -> Size:
        return DEVICES[self.device] if self.device else self.custom_size or self.settings.view_size

    @property
    def screen_size(self) -> Size:
        """The size of the render texture, which fills the Game view from the bottom."""
        width, height = self.view_size
        return width, max(1, height - self.settings.offset_y)

    @property
    def offset_y(self) -> int:
        return self.view_size[1] - self.screen_size[1]

    @property
    def standing_still(self) -> bool:
        in_background = self.settings.run_in_background or self._keep_running or self.streamer.awake
        return not (self.settings.focused or in_background)

    @property
    def is_recording(self) -> bool:
        return self.recording is not None and self.recording.stopped_by is None

    @property
    def stall(self) -> float | None:
        """For how many seconds the main thread has been stuck, if it is. Any thread may ask."""
        since = self._blocked_since
        return None if since is None else time.monotonic() - since

    def to_screen(self, x: float, y: float) -> Point:
        """From Game view pixels to render texture pixels, both counted from the top left."""
        return x, y - self.offset_y

    def note_click(self, route: str, button: str, point: Point, hit: str | None, seconds: float) -> None:
        (x, y), (width, height) = point, self.screen_size
        where = {"x": x, "y": y + self.offset_y, "fraction": (x / width, y / height)}
        self.clicks.append({"route": route, "button": button, **where, "hit": hit, "seconds": seconds})

    def scenes(self) -> dict[str, list[scene.GameObject]]:
        return scene.loaded(self.game, self.settings.extra_objects, self.settings.spawned)

    def configure(self, changes: dict[str, Any]) -> None:
        if changes.get("compiling") and not self.settings.compiling:
            if self.settings.clear_on_recompile:
                self.console.clear()
            for listener in self.compile_listeners.values():
                listener()
        self.settings = self.settings.changed(changes)
        if "run_in_background" in changes:
            self._keep_running = False
        if "view_size" in changes:
            self.custom_size = None
        for server in self.servers.values():
            server.configured(changes)

    def catch_up(self) -> None:
        now = time.monotonic()
        elapsed, self._caught_up = now - self._caught_up, now
        self.game.screen = self.screen_size
        if self.playing and not (self.paused or self.reloading or self.standing_still) and self.stall is None:
            self.advance(elapsed)
        self.debugger.tick(elapsed)

    def advance(self, seconds: float, *, stepping: bool = False) -> None:
        if self.paused and not stepping:
            return
        (self.replay or self.game).advance(seconds, animate=self.settings.animate)
        if self.replay and not self.replay.running:
            self.replay = None

    def stop_replay(self) -> None:
        if self.replay:
            self.replay.stop()
            self.replay = None

    def enter_play_mode(self, *, keep_running: bool = False) -> None:
        """Start the game after the domain reload. `keep_running` overrides the project's Run In Background."""
        if self.playing or self.entering_play:
            return
        self.entering_play = True

        def begin() -> None:
            if self.settings.clear_on_play:
                self.console.clear()
            self._announce(playing=True)
            if self.settings.reload_seconds:
                self.reload(self.settings.reload_seconds)
            else:
                self._finish_entering()

        self._keep_running = keep_running
        if self.settings.reload_seconds:
            self.later("play", REPLY_GRACE, begin)
        else:
            begin()

    def start_game(self, *, keep_running: bool) -> None:
        self.playing, self.entering_play, self._keep_running = True, False, keep_running
        # Unity brings the Game tab forward, but uloop switches that off while Unity is unfocused.
        if self.settings.focused or "uloop" not in self.servers:
            self.show_game_tab()
        self._announce(playing=True)
        self.game.start()

    def _announce(self, *, playing: bool) -> None:
        for listener in self.play_mode_listeners.values():
            listener(playing)

    def show_game_tab(self) -> None:
        """During Play Mode, it lasts until that ends."""
        if self.settings.game_tab == "hidden":
            self._covered_scene_tab = self.playing
            self.configure({"game_tab": "shown"})

    def exit_play_mode(self) -> None:
        self.streamer.stop("stop")
        if self.recording and self.recording.needs_play_mode:
            self.recording.stop("play-mode-exit")
        self.stop_replay()
        self._timers.pop("play", None)
        self.playing = self.paused = self.entering_play = self._keep_running = False
        self.game = Game(self.console, self.debugger.observe)
        self.debugger.end_play()
        self.scripting.end_play()
        self._announce(playing=False)
        if self._covered_scene_tab:
            self._covered_scene_tab = False
            self.configure({"game_tab": "hidden"})

    def unpause(self) -> None:
        """Any thread may call this."""
        with self.main:
            self.catch_up()
            self.paused = False

    def step(self) -> None:
        self.paused = True
        self.advance(FRAME, stepping=True)
        self.debugger.tick(0)

    def save_scenes(self) -> None:
        if self.settings.dirty_scene:
            self.scenes_saved += 1
            self.configure({"dirty_scene": False})

    def reload(self, seconds: float) -> None:
        if not self.reloading:
            self.reloading = True
            self.streamer.stop("reload")
            self.play_mode_listeners.clear()
            self.compile_listeners.clear()
            for listener in self.before_reload:
                listener()
            for server in self.servers.values():
                server.stop()
            if self.recording:
                self.recording.stop("assembly-reload")
            self.stop_replay()
            self.game.release_input()
        self.later("reload", seconds, self._finish_reload)

    def block(self, seconds: float | None, already: float = 0) -> None:
        self._blocked_since = time.monotonic() - already
        self._timers.pop("block", None)
        if seconds is not None:
            self.later("block", seconds, self.unblock)

    def unblock(self) -> None:
        self._blocked_since = None
        self.main.notify_all()

    def quit(self) -> None:
        with self.main:
            self._timers.clear()
            self.streamer.stop("quit")
            if self.recording:
                self.recording.stop("editor-quit")
            for server in self.servers.values():
                server.stop()

    def _finish_reload(self) -> None:
        self._finish_entering()
        for server in self.servers.values():
            server.start()
        self.reloading = False

    def _finish_entering(self) -> None:
        if self.entering_play:
            self._timers.pop("play", None)
            self.start_game(keep_running=self._keep_running)

    def later(self, name: str, seconds: float, action: Callable[[], None]) -> None:
        """Run `action` on the main thread, unless the timer of this name is replaced or removed first."""

        def fire() -> None:
            with self.main:
                if self._timers.get(name) is timer:
                    self.catch_up()
                    action()

        timer = self._timers[name] = threading.Timer(seconds, fire)
        timer.daemon = True
        timer.start()
