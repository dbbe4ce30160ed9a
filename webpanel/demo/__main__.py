"""Open the simulated Editor and keep it open until standard input closes."""

import argparse
import importlib
import os
import signal
import threading
from pathlib import Path

from . import project
from .control import Control, send
from .editor import Editor
from .streamer.acted import ActedStreamer
from .uloop import samples

BRIDGES = ("uloop", "unity-mcp", "unity-cli")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m webpanel.demo", description="A simulated Unity Editor.")
    parser.add_argument("--project", type=Path, required=True, help="the project's folder, created if needed")
    parser.add_argument("--endpoints", type=Path, required=True, help="the folder that stands in for /tmp and for home")
    parser.add_argument("--bridge", action="append", choices=BRIDGES, help="a package to simulate; can be repeated")
    parser.add_argument("--stopped", action="store_true", help="open outside Play Mode")
    parser.add_argument("--samples", action="store_true", help="put a sample in each empty output folder")
    parser.add_argument("--old-package", action="store_true", help="an older version of each package")
    parser.add_argument("--protocol", type=int, default=5, help="the protocol number that requests must carry")
    options = parser.parse_args()

    # Ctrl+C reaches the whole process group; the panel needs the Editor a moment longer to release its keys.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # On Windows, a library that touches the standard input as it loads would wait for our read of it to end.
    orders = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    endpoints = options.endpoints.absolute()
    with project.opened(options.project) as root:
        editor = Editor(root, ActedStreamer)
        for bridge in options.bridge or ["uloop"]:
            package = importlib.import_module(f".{bridge.replace('-', '_')}.server", __package__)
            editor.servers[bridge] = package.create(editor, endpoints, options)
        if not options.stopped:
            editor.start_game(keep_running=True)
        for server in editor.servers.values():
            server.start()
        try:
            server = next(iter(editor.servers.values()))
            send({"project": project.as_text(root), "endpoint": project.as_text(server.address), "pid": os.getpid()})
            if (
                options.samples and "uloop" in editor.servers
            ):  # Not a daemon, so that quitting leaves no sample half-written.
                threading.Thread(target=samples.create, args=(root,)).start()
            Control(editor).serve(orders)
        except BrokenPipeError:
            pass  # Whoever started us has gone, which is the same request as closing our input.
        finally:
            editor.quit()


if __name__ == "__main__":
    main()
