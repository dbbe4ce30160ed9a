"""One socket to one listener. It is kept open, as each connect and disconnect writes a line in the Console."""

import itertools
import socket
import time
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from webpanel.bridges.errors import Busy, NoAnswer, OutcomeUnknown, Unreachable
from webpanel.bridges.model import Status
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.lockfiles import Endpoint
from webpanel.system.paths import canonical, path_of

# Windows takes 2 s to refuse a loopback connection.
CONNECT_TIMEOUT = 0.3
GLANCE_SECONDS = 0.1
BUILD = "a player build"


class ProjectIdentity(wire.CliShape):
    project_path: str | None = None
    project_root: str | None = None


class CliConnection:
    def __init__(self, endpoint: Endpoint, is_current: Callable[[], bool] = lambda: True) -> None:
        """`is_current` is asked during a wait, because a reload can leave a socket open and silent."""
        self.endpoint = endpoint
        self._is_current = is_current
        self._ids = itertools.count(1)
        self._project: Path | None = None
        try:
            self._socket = socket.create_connection((endpoint.host, endpoint.port), CONNECT_TIMEOUT)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except (OSError, ValueError) as error:
            raise Unreachable("Unity's unity-cli bridge is not listening. Is the project open?") from error
        self.close = weakref.finalize(self, self._socket.close)

    def is_usable(self) -> bool:
        """Asked before sending: once a request is written, nobody can tell whether a closed socket took it."""
        try:
            self._socket.setblocking(False)
            self._socket.recv(1)
        except BlockingIOError:
            if self._is_current():
                return True
        except OSError:
            pass
        self.close()
        return False

    def project(self, timeout: float) -> Path:
        if self._project is None:
            path = wire.shaped(self.ask("ping", {}, timeout).result or {}, ProjectIdentity).project_path
            path = (
                path or wire.shaped(self.ask("get_editor_info", {}, timeout).result or {}, ProjectIdentity).project_root
            )
            if not path or "\0" in path:
                raise wire.unreadable("it does not say which project is open")
            self._project = canonical(path_of(path))
        return self._project

    def ask(self, command: str, params: dict[str, Any], timeout: float) -> wire.Reply:
        number = str(next(self._ids))
        request = {"id": number, "type": command, "params": params}
        if self.endpoint.token:
            request["authToken"] = self.endpoint.token
        return self._exchange(msgspec.json.encode(request), number, timeout)

    def bare_ping(self, timeout: float) -> wire.Reply:
        return self._exchange(b"ping", None, timeout)

    def _exchange(self, payload: bytes, number: str | None, timeout: float) -> wire.Reply:
        try:
            self._socket.settimeout(timeout)
            self._socket.sendall(wire.frame(payload))
            reply = self._receive(time.monotonic() + timeout)
            # A parse error has no id, or in early builds its text for one.
            if reply.id != number and not reply.failed:
                raise wire.unreadable("it answers another request")
        except BaseException as error:
            # Closing withdraws a command that has not started, and an unread reply would block every client.
            self.close()
            if isinstance(error, TimeoutError):
                raise NoAnswer(
                    f"Unity did not answer within {timeout:g} s. Check whether it happened before trying again."
                ) from error
            if isinstance(error, OSError):
                raise OutcomeUnknown(
                    "Unity went away before it answered. Check whether it happened before trying again."
                ) from error
            raise
        if reply.code == "UNAUTHORIZED":
            raise Unreachable(
                "The unity-cli bridge did not accept the panel's token. If this lasts, check that the panel and "
                "Unity run as the same user and have the same UNITY_CLI_EDITORS_DIR.",
                code="unauthorized",
            )
        if reply.code == "BUILD_BUSY":
            status = Status(tool=BUILD, pid=self.endpoint.pid, partial=True)
            raise Busy("Unity is building a player. Try again when it has finished.", status)
        return reply

    def _receive(self, deadline: float) -> wire.Reply:
        received = bytearray()
        self._socket.settimeout(GLANCE_SECONDS)
        while (reply := wire.take_reply(received)) is None:
            try:
                chunk = self._socket.recv(1 << 18)
            except TimeoutError:
                if not self._is_current():
                    raise ConnectionAbortedError from None
            else:
                if not chunk:
                    raise ConnectionResetError
                received += chunk
            if time.monotonic() > deadline + len(received) / 1e6:
                raise TimeoutError
        return reply
