"""One run of the streamer's core: its parts, its ticks and its one stop."""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from functools import partial

from ..editor import WOKEN_TICK, Editor
from .link import Link

Handler = Callable[[list[str], float], object]
Action = Callable[[], object]
FOCUSED_TICK, FRAME_RATE = 1 / 60, 60


def describe(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"[:1000]


class Part:
    """What part.cs gives a part. `send`, `send_frame`, `fail` and `guarded` work from any thread."""

    def __init__(self, name: str, core: "Core") -> None:
        self.name, self.editor, self._failures = name, core.editor, core.failures
        self.send, self.send_frame = core.link.send, core.link.send_frame
        self.handlers: dict[str, Handler] = {}
        self.tickers: list[Action] = []
        self.clean_ups: list[Action] = []

    def on(self, verb: str, run: Handler) -> None:
        self.handlers[verb] = run

    def every_tick(self, run: Action) -> None:
        self.tickers.append(run)

    def on_stop(self, run: Action) -> None:
        self.clean_ups.append(run)

    def fail(self, error: Exception) -> None:
        self._failures.append((self.name, error))

    def guarded(self, run: Action) -> None:
        try:
            run()
        except Exception as error:
            self.fail(error)


class Core:
    def __init__(self, editor: Editor, counts: Counter[str]) -> None:
        self.editor, self._counts = editor, counts
        self.awake = self.stopped = False
        self.parts: dict[str, Part] = {}
        self.failures: deque[tuple[str, Exception]] = deque()
        self._woken = threading.Event()
        self.link = Link(self._woken.set, self._ask_to_stop)
        self._stop_reason: str | None = None
        self._ticks, self._counted_at = 0, time.monotonic()

    def start(self) -> str:
        part = self.join("core")
        part.on("awake", lambda fields, _: self._keep_awake(fields[1] == "1"))
        part.on("stop", lambda *_: self._ask_to_stop("asked"))
        part.on("drop", lambda fields, _: self._drop(fields[1], fields[2]))
        part.every_tick(self._count_tick)
        part.on_stop(lambda: self._keep_awake(False))
        file = self.editor.root / "Temp" / "webpanel-streamer"
        try:
            address = file.read_text(encoding="utf-8")
            file.unlink()
            port, token = address.split(" ")
            self.link.send("hello", 1, token)
            self.link.connect(int(port))
        except (OSError, ValueError) as error:
            self.stop(describe(error))
            return describe(error)
        threading.Thread(target=self._tick_until_stopped, name="webpanel ticking", daemon=True).start()
        return "started"

    def join(self, name: str) -> Part:
        self.parts[name] = Part(name, self)
        return self.parts[name]

    def stop(self, reason: str) -> None:
        if self.stopped:
            return
        self.stopped = True
        for name in reversed([*self.parts]):
            self._stop_part(name)
        self.link.send("bye", reason)
        self._woken.set()
        self.link.close()

    def _ask_to_stop(self, reason: str) -> None:
        self._stop_reason = self._stop_reason or reason
        self._woken.set()

    def _keep_awake(self, wanted: bool) -> None:
        self.awake = wanted

    def _tick_until_stopped(self) -> None:
        editor = self.editor
        while not self.stopped:
            signalled = self._woken.wait(WOKEN_TICK if self.awake else editor.settings.tick or FOCUSED_TICK)
            self._woken.clear()
            with editor.main:
                if self.stopped or editor.stall is not None:
                    continue
                self._counts.update(ticks=1, signals=int(signalled or self.awake))
                editor.catch_up()
                if self.link.is_silent:
                    self._ask_to_stop("The panel fell silent.")
                if self._stop_reason:
                    self.stop(self._stop_reason)
                else:
                    self._run_parts()

    def _run_parts(self) -> None:
        for name in self.editor.settings.streamer_throws:
            self.failures.append((name, RuntimeError("The simulated Editor was told to throw.")))
        self._stop_failed_parts()
        while self.link.inbox:
            fields, arrived = self.link.inbox.popleft()
            if part := next((part for part in self.parts.values() if fields[0] in part.handlers), None):
                part.guarded(partial(part.handlers[fields[0]], fields, time.monotonic() - arrived))
                self._stop_failed_parts()
        for part in [*self.parts.values()]:
            for run in part.tickers:
                part.guarded(run)
        self._stop_failed_parts()

    def _stop_failed_parts(self) -> None:
        while self.failures:
            name, error = self.failures.popleft()
            self._drop(name, describe(error))

    def _drop(self, name: str, reason: str) -> None:
        if name == "core":
            self._ask_to_stop(reason)
        elif name in self.parts:
            self._stop_part(name)
            self.link.send("failed", name, reason)

    def _stop_part(self, name: str) -> None:
        part = self.parts.pop(name, None)
        for run in reversed(part.clean_ups if part else []):
            try:
                run()
            except Exception as error:
                self.link.send("failed", name, f"Cleaning up: {describe(error)}")

    def _count_tick(self) -> None:
        self._ticks += 1
        if (seconds := time.monotonic() - self._counted_at) < 1:
            return
        rate, is_still = self._ticks / seconds, self.editor.paused or self.editor.standing_still
        self.link.send("rates", rate, 0 if is_still else min(rate, FRAME_RATE))
        self._ticks, self._counted_at = 0, self._counted_at + seconds
