"""Waiting on loopback for one streamer, which proves itself with a token that works once."""

import hmac
import secrets
import socket
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from webpanel.bridges.streamer import wire
from webpanel.bridges.streamer.session import StreamSession
from webpanel.core.errors import Refused
from webpanel.system.state_folder import write_atomically

HELLO_SECONDS = 0.5


class Invitation:
    def __init__(self, project: Path) -> None:
        self._file, self._token = project / "Temp" / "webpanel-streamer", secrets.token_urlsafe(24)

    def __enter__(self) -> "Invitation":
        with ExitStack() as undo:
            self._listener = undo.enter_context(socket.create_server(("127.0.0.1", 0)))
            write_atomically(self._file, f"{self._listener.getsockname()[1]} {self._token}".encode())
            undo.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.close()
        with suppress(OSError):
            self._file.unlink()

    def accept(self, seconds: float) -> StreamSession:
        """The session has yet to be started. Whoever else connects is hung up on."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with ExitStack() as undo, suppress(OSError):
                self._listener.settimeout(left)
                connection = undo.enter_context(self._listener.accept()[0])
                connection.settimeout(HELLO_SECONDS)
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                stream, hello = undo.enter_context(connection.makefile("rb")), wire.encode("hello", 1, self._token)
                if hmac.compare_digest(stream.read(len(hello)), hello):
                    undo.pop_all()
                    return StreamSession(connection, stream)
        raise Refused("Unity ran the streamer, but it did not connect. A firewall may be blocking 127.0.0.1.")
