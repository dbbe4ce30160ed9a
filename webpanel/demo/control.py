"""The control channel: the person at the Editor, and its bad luck.

Each line in is `{"command": NAME, ...arguments}`, naming a method of `Control`.
Each line out is `{"result": ...}` or `{"error": TEXT}`.
"""

import sys
import threading
import time
from collections.abc import Iterable
from importlib import import_module
from typing import Any

import msgspec

from . import snippets
from .console import Level
from .csharp import CompileError
from .editor import Editor
from .faults import Garbage
from .game.traces import trace
from .journal import Record


def send(message: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(message) + b"\n")
    sys.stdout.buffer.flush()


class Control:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    def serve(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            try:
                send({"result": self._run(**msgspec.json.decode(line))})
            except (msgspec.DecodeError, CompileError, TypeError, ValueError, TimeoutError) as error:
                send({"error": str(error)})

    def _run(self, command: str, **arguments: Any) -> object:
        if command.startswith("_") or command == "serve" or not hasattr(self, command):
            raise ValueError(f"Unknown command: {command}")
        with self._editor.main:
            self._editor.catch_up()
            return getattr(self, command)(**arguments)

    def configure(self, **settings: Any) -> None:
        self._editor.configure(settings)

    def set_playing(self, playing: bool) -> None:
        if not playing:
            self._editor.exit_play_mode()
        elif not self._editor.settings.compile_errors:
            self._editor.enter_play_mode()

    def set_paused(self, paused: bool) -> None:
        self._editor.paused = paused

    def reload(self, seconds: float) -> None:
        self._editor.reload(seconds)

    def block(self, seconds: float | None = None, already: float = 0) -> None:
        self._editor.block(seconds, already)

    def unblock(self) -> None:
        self._editor.unblock()

    def hang(self, hanging: bool) -> None:
        self._editor.faults.hanging = hanging
        self._editor.main.notify_all()

    def hold_slot(self, tool_name: str, seconds: float) -> None:
        for server in self._editor.servers.values():
            server.hold_slot(tool_name, seconds)

    def tell(self, bridge: str, order: str, **arguments: Any) -> object:
        """Call one bridge's server's own `on_<order>` method."""
        return getattr(self._editor.servers[bridge], f"on_{order}")(**arguments)

    def use_streamer(self, module: str) -> None:
        self._editor.streamer = import_module(module).create(self._editor)

    def order(self, name: str, arguments: list[str]) -> object:
        return self._editor.streamer.order(name, arguments)

    def run_snippet(self, code: str) -> str | None:
        return snippets.run(self._editor, code, time.sleep).value

    def drop_reply(self, method: str) -> None:
        self._editor.faults.dropped_replies.add(method)

    def delay_reply(self, method: str, seconds: float) -> None:
        self._editor.faults.delayed_replies[method] = seconds

    def garble_reply(self, method: str, kind: Garbage) -> None:
        self._editor.faults.garbled_replies[method] = msgspec.convert(kind, Garbage)

    def log(self, message: str, level: Level = "Log", stack: str = "", count: int = 1) -> None:
        level = msgspec.convert(level, Level)
        for _ in range(count):
            self._editor.console.log(message, level, stack)

    def flood(self, per_second: float = 0, seconds: float = 0, count: int = 0) -> None:
        stack = trace("GameManager", "Start ()", "Sky Garden")
        started = time.monotonic()

        def write(total: int) -> None:
            for number in range(total):
                if per_second and (early := started + number / per_second - time.monotonic()) > 0:
                    time.sleep(max(early, 0.005))
                self._editor.console.log(f"flood {number}", stack=stack)

        if per_second:
            threading.Thread(target=write, args=(count or round(per_second * seconds),), daemon=True).start()
        else:
            write(count)

    def clear_console(self) -> None:
        self._editor.console.clear()

    def take_written(self) -> list[str | None]:
        return self._editor.console.take_written()

    def remove_logs(self, containing: str) -> None:
        self._editor.console.remove(containing)

    def state(self) -> dict[str, Any]:
        editor, game = self._editor, self._editor.game
        return {
            "playing": editor.playing,
            "paused": editor.paused,
            "reloading": editor.reloading or editor.entering_play,
            "compiling": editor.settings.compiling,
            "score": game.score,
            "slime_health": game.slime_health,
            "player": tuple(game.player),
            "slider": game.slider,
            "seed_planted": game.seed_planted,
            "level_complete": game.level_complete,
            "held_keys": sorted(game.held_keys),
            "dragging": game.drag is not None,
            "replaying": editor.replay is not None,
            "recording": editor.is_recording,
            "yaw": game.yaw,
            "zoom": game.zoom,
            "scenes_saved": editor.scenes_saved,
            "view_size": editor.view_size,
            "game_tab": editor.settings.game_tab,
            "console_count": len(editor.console),
            "clicks": list(editor.clicks),
        }

    def calls(self, method: str | None = None) -> list[Record]:
        return self._editor.journal.calls(method)

    def violations(self) -> list[str]:
        return list(self._editor.journal.violations)

    def forgive(self) -> None:
        self._editor.journal.violations.clear()
