"""The simulated Editor and the Mono host share one log, and agree on the size of its Console."""

import threading

from webpanel.demo.console import COMPILER_MESSAGE


def attach(editor, host):
    console, write = editor.console, editor.console.log
    in_order = threading.RLock()
    logged = 0

    def note(level, message, stack):
        nonlocal logged
        with console.lock:
            write(message, level, stack)
            logged += not COMPILER_MESSAGE.search(message, 0, 1000)

    def share(*line):
        with in_order:
            with console.lock:
                differences = [rows - logged for rows in console.size(editor.settings)]
            host.ask("log.mirror", *differences, *line)

    def log(message, level="Log", stack=""):
        with in_order:
            note(level, message, stack)
            share(*() if COMPILER_MESSAGE.search(message, 0, 1000) else (level, message, stack))

    def shared(change):
        def run(*arguments):
            with in_order:
                result = change(*arguments)
                share()
                return result

        return run

    console.log, console.clear, console.remove = log, shared(console.clear), shared(console.remove)
    editor.configure = shared(editor.configure)
    host.on("log", note)
    share()
