"""Starts `python -m webpanel` or its simulated Editor without the imports, which take longer than most tests.

Each is still a process of its own, with its own arguments, environment, folder and streams.
"""

import atexit
import os
import pickle
import select
import signal
import socket
import subprocess
import sys
import tempfile
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

# Python reads these only as it starts, so each choice of them has a server of its own.
READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ")


class ForkedProcess:
    """The part of `subprocess.Popen` that the tests use."""

    def __init__(self, command, *, stdin=None, stdout=None, stderr=None, cwd=None, env=None, encoding=None):
        _python, _m, module, *arguments = self.args = command
        env = dict(env or os.environ)
        server = _server(module, frozenset(item for item in env.items() if item[0].startswith(READ_AT_START)))
        # As bytes, since the server may have another encoding.
        request = (
            [os.fsencode(argument) for argument in arguments],
            os.fsencode(cwd or Path.cwd()),
            {os.fsencode(name): os.fsencode(value) for name, value in env.items()},
        )
        self.returncode = None
        with ExitStack() as sent:

            def connect(stream, inherited, mode):
                """Our end, if there is one, and the descriptor for the process."""
                if stream != subprocess.PIPE:
                    return None, stream.fileno() if stream else inherited
                read, write = os.pipe()
                ours, theirs = (read, write) if mode == "r" else (write, read)
                sent.callback(os.close, theirs)
                return os.fdopen(ours, mode if encoding else f"{mode}b", encoding=encoding), theirs

            ends = connect(stdin, 0, "w"), connect(stdout, 1, "r"), connect(stderr, 2, "r")
            (self.stdin, self.stdout, self.stderr), descriptors = zip(*ends, strict=True)
            self._reports, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            weakref.finalize(self, self._reports.close)
            with theirs:
                socket.send_fds(server, [pickle.dumps(request)], [*descriptors, theirs.fileno()])
        self.pid = self._read_report()

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def wait(self, timeout=None):
        if self.returncode is None:
            reports = select.poll()
            reports.register(self._reports, select.POLLIN)
            if not reports.poll(timeout and timeout * 1000):
                raise subprocess.TimeoutExpired(self.args, timeout)
            # Left unread, so that every thread that waits sees it.
            self.returncode = self._read_report(socket.MSG_PEEK)
        return self.returncode

    def communicate(self, timeout):
        with self.stdout, self.stderr, ThreadPoolExecutor(2) as readers:
            out, err = readers.submit(self.stdout.read), readers.submit(self.stderr.read)
            try:
                self.wait(timeout)
            finally:
                self.kill()
            return out.result(), err.result()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def _read_report(self, flags=0):
        report = self._reports.recv(32, flags)
        assert report, "The fork server has ended. Its error is in the output of the first test that used it."
        return int(report)


@cache
def _server(module, variables):
    others = {name: value for name, value in os.environ.items() if not name.startswith(READ_AT_START)}
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    scratch = tempfile.TemporaryDirectory(prefix="wp-fork-")
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-m", "tests.support.fork_server", module, str(theirs.fileno()), scratch.name],
            cwd=Path(__file__).parents[2],
            env=others | dict(variables),
            # Python keeps what it learns of its streams as it starts, such as whether they can seek.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=[theirs.fileno()],
        )

    @atexit.register
    def stop():
        ours.close()
        process.communicate()
        scratch.cleanup()

    return ours


# Windows cannot fork, and on macOS the system's libraries do not survive it.
popen = ForkedProcess if sys.platform == "linux" else subprocess.Popen
