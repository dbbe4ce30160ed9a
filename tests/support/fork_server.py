"""Loads a program's modules once, and forks a process that runs it for each request. `forking` is the client."""

import compileall
import gc
import importlib
import os
import pickle
import runpy
import signal
import socket
import sys
import tempfile
from contextlib import suppress


def load_panel(scratch):
    import flask
    import jinja2

    for name in ("cli.main", "cli.serving", "web.app"):
        importlib.import_module(f"webpanel.{name}")
    # Each command makes up an identity as it loads.
    for name in [name for name in sys.modules if name.startswith("webpanel.cli")]:
        del sys.modules[name]
    del sys.modules["webpanel"].cli

    class CompiledTemplates(jinja2.FileSystemBytecodeCache):
        def dump_bytecode(self, bucket):
            with suppress(OSError):  # some tests fill the disk
                super().dump_bytecode(bucket)

    class Environment(flask.Flask.jinja_environment):
        def __init__(self, app, **options):
            super().__init__(app, bytecode_cache=CompiledTemplates(scratch), **options)

    flask.Flask.jinja_environment = Environment


def load_demo(scratch):
    from PIL import Image

    Image.preinit()
    for name in ("control", "uloop.samples", "uloop.server", "unity_cli.server", "unity_mcp.server"):
        importlib.import_module(f"webpanel.demo.{name}")


def serve(requests):
    """Returns a request in the process that is to run it, and None in this one once the client has gone."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # leaves no zombies
    while True:
        message, descriptors, *_ = socket.recv_fds(requests, 1 << 20, 4)
        if not message:
            return None
        *streams, report = descriptors
        if not os.fork():
            requests.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            fork_and_report(streams, report)
            return pickle.loads(message)
        for descriptor in descriptors:
            os.close(descriptor)


def fork_and_report(streams, report):
    """Returns in a child, with the streams as its standard ones. The parent reports its id, then its exit code."""
    pid = os.fork()
    for number, stream in enumerate(streams):
        if not pid:
            os.dup2(stream, number)
        os.close(stream)
    if not pid:
        os.close(report)
        return
    try:
        os.write(report, b"%d\n" % pid)
        os.write(report, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    finally:
        os._exit(0)


def main(module, descriptor, scratch):
    {"webpanel": load_panel, "webpanel.demo": load_demo}[module](scratch)
    # Some tests fill the disk, and a late import would then leave half a file of bytecode for every later run.
    compileall.compile_dir(sys.modules["webpanel"].__path__[0], quiet=2)
    sys.dont_write_bytecode = True
    # A collection would touch every object, and so copy all the memory that the processes share.
    gc.freeze()
    if request := serve(socket.socket(fileno=int(descriptor))):
        arguments, folder, environment = request
        os.chdir(folder)
        os.environ.clear()
        os.environb.update(environment)
        tempfile.tempdir = None
        sys.argv[1:] = map(os.fsdecode, arguments)
        runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
