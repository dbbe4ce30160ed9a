"""What each system needs before a command runs."""

import signal
import sys
from collections.abc import Callable


def on_stop(stop: Callable[[int], object] | None) -> None:
    """Calls `stop` with the first signal that asks the process to end. None ignores them all."""

    def handle(number: int, frame: object) -> None:
        # A second Ctrl+C must not cut the releasing of held keys short.
        on_stop(None)
        if stop:
            stop(number)

    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        # nohup asks for SIGHUP to be ignored.
        if hasattr(signal, name) and (name != "SIGHUP" or signal.getsignal(getattr(signal, name)) != signal.SIG_IGN):
            signal.signal(getattr(signal, name), handle if stop else signal.SIG_IGN)


if sys.platform == "win32":
    import ctypes
    import io
    import time

    CTRL_CLOSE_EVENT = 2

    def on_console_event(event: int) -> bool:
        """Closing the terminal acts as Ctrl+C does, so that held keys are released."""
        if event == CTRL_CLOSE_EVENT:
            signal.raise_signal(signal.SIGINT)
            time.sleep(5)  # Windows ends the process as soon as this returns.
        return False

    HANDLER = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(on_console_event)

    def prepare() -> None:
        ctypes.windll.kernel32.SetConsoleCtrlHandler(HANDLER, True)
        # Into a pipe, click's own messages would go in the system's code page, among ours in UTF-8.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)

else:
    import resource

    # As many as select() can watch.
    OPEN_FILES = 1024

    def prepare() -> None:
        """macOS allows 256 open files at first, which guests' connections alone could use up."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < OPEN_FILES:
            wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
