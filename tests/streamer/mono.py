"""Runs the streamer's real C# under Mono. The simulated Editor loads this in place of its acted streamer.

Each module under mirrors/ has `attach(editor, host)`, and keeps one more thing the same on both sides.
"""

import json
import queue
import re
import subprocess
import threading
from importlib import import_module
from pathlib import Path
from urllib.parse import quote

import msgspec

from tests.support import csharp
from webpanel.demo.csharp import CompileError

HERE = Path(__file__).parent


def packages(*, ugui=True, input_system=True, **_):
    return ("ugui",) * ugui + ("inputsystem",) * input_system


def program():
    return csharp.build("Host.exe", csharp.read(HERE))


def assemblies(packages):
    loaded, game = csharp.assemblies(packages), HERE / "game"
    return [*loaded, csharp.build("Game.dll", csharp.read(game, *(game / name for name in packages)), loaded)]


class MonoStreamer:
    def __init__(self, editor):
        self.awake = False
        self._editor, self._packages = editor, self._wanted_packages(editor)
        self._told, self._reload = {}, "reload"
        self._replies, self._asking, self._ended = queue.Queue(), threading.Lock(), threading.Event()
        self._handlers = {
            "reply": lambda value: self._replies.put((value, None)),
            "error": lambda error: self._replies.put((None, error)),
            "violation": editor.journal.violations.append,
            "awake": lambda awake: setattr(self, "awake", awake),
        }
        command = [csharp.mono(), program(), *assemblies(self._packages)]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        threading.Thread(target=self._listen, daemon=True).start()
        self._share_state()
        for mirror in sorted(HERE.glob("mirrors/*.py")):
            import_module(f"tests.streamer.mirrors.{mirror.stem}").attach(editor, self)
        threading.Thread(target=self._follow, daemon=True).start()

    def on(self, name, handler):
        """For the host's `FakeEditor.Tell`. The handler must neither ask nor wait for `editor.main`."""
        self._handlers[name] = handler

    def ask(self, *words):
        with self._asking:
            if self._ended.is_set():
                return None
            print(*(quote(str(word), errors="replace") for word in words), file=self._process.stdin, flush=True)
            value, error = self._replies.get()
        if error:
            self._editor.journal.violations.append(f"{words[0]}: {error}")
            raise ValueError(error)
        return value

    def run(self, part, code):
        try:
            compiled = csharp.snippet(next(iter(self._editor.servers)), code, self._packages)
        except csharp.CompileFailed as failure:
            found = re.search(r"error (CS\d+): (.*)", str(failure))
            raise CompileError(found[2], found[1]) from None
        return self.order("run", [compiled])

    def stop(self, reason):
        if reason == "reload":
            self._packages = self._wanted_packages(self._editor)
            self._share_state()
            self.ask(self._reload, *assemblies(self._packages))
            self._reload, self.awake = "reload", False
        elif reason == "stop":
            self.order("stop", [])
            self.ask("configure", "playing", False)
            self._told["playing"] = "False"
        else:
            self.ask("quit")
            self._ended.set()
            # Mono can take ten seconds to shut down.
            self._process.kill()
            self._process.wait()

    def order(self, name, arguments):
        if name == "quit":
            return self.stop(name)
        if name == "reload_in_frame":
            self._reload = name
            return self._editor.reload(0.05)
        self._share_state()
        return self.ask(name, *arguments)

    @staticmethod
    def _wanted_packages(editor):
        return packages(**msgspec.structs.asdict(editor.settings))

    def _share_state(self):
        editor = self._editor
        state = msgspec.structs.asdict(editor.settings) | {
            "project": editor.root,
            "playing": editor.playing,
            "paused": editor.paused,
            "blocked": editor.stall is not None,
            "screen_size": editor.screen_size,
            "device": editor.device or "",
        }
        state = {name: ",".join(map(str, is_)) if isinstance(is_, tuple) else str(is_) for name, is_ in state.items()}
        if changes := state.items() - self._told.items():
            self._told = state
            self.ask("configure", *(word for change in changes for word in change))

    def _follow(self):
        while not self._ended.wait(0.02):
            with self._editor.main:
                self._share_state()

    def _listen(self):
        for line in self._process.stdout:
            name, *fields = json.loads(line) if line.startswith('["') else ("violation", f"Mono said: {line}")
            try:
                self._handlers[name](*fields)
            except Exception as error:
                self._editor.journal.violations.append(f"Hearing {name} from Mono failed: {error!r}")
        self._replies.put((None, "Mono has ended."))
        self._ended.set()


create = MonoStreamer
