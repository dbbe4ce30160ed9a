"""HTTP requests to one project's Editor, wherever its descriptor says that it is now."""

import json
import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, InvalidURL
from pathlib import Path
from typing import Any
from urllib.parse import quote

from webpanel.bridges.errors import BadReply, NoAnswer, OutcomeUnknown, Unreachable
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.descriptors import LOOPBACK, Descriptor, Descriptors
from webpanel.core.errors import Failure, Refused

# Windows takes 2 s to refuse a connection, so each poll during a reload lasts this long.
CONNECT_TIMEOUT = 0.3
PROBE_TIMEOUT = 0.5
# For what the server answers without the main thread.
QUICK_TIMEOUT = 5.0
TOKEN_PATIENCE = 15.0
MAX_REPLY_BYTES = 256 << 20
CHUNK_BYTES = 1 << 20
ACCEPTED, UNAUTHORIZED = 202, 401


class TokenRejected(Unreachable):
    pass


def exchange(to: Descriptor, path: str, body: dict[str, Any] | None, timeout: float) -> tuple[int, Any]:
    """The HTTP status and the result of one request: a POST when it has a body."""
    status, content = _request(to, path, None if body is None else json.dumps(body).encode(), timeout)
    if status == UNAUTHORIZED:
        raise TokenRejected("UnityMCP did not accept its published token. Unity may be restarting.")
    return status, wire.unwrap(status, content)


def _request(to: Descriptor, path: str, body: bytes | None, timeout: float) -> tuple[int, bytearray]:
    headers = {
        "Authorization": f"Bearer {to.token}",
        "Connection": "close",
        "Content-Type": "application/json; charset=utf-8",
        # The listener is registered under this name alone, also when WSL reaches it by another.
        "Host": f"{LOOPBACK}:{to.port}",
    }
    # Never kept: on a socket that a reload has closed, a call that never arrived looks like one that may have run.
    try:
        connection = HTTPConnection(to.host, to.port, timeout=min(timeout, CONNECT_TIMEOUT))
        connection.connect()
    except (OSError, UnicodeError, InvalidURL) as error:
        raise Unreachable("UnityMCP is not listening. Unity may be reloading.") from error
    try:
        connection.sock.settimeout(timeout)
        with suppress(ConnectionError):  # A server that refuses a request may say why without reading all of it.
            connection.request("GET" if body is None else "POST", quote(path, safe="/%"), body, headers)
        with connection.getresponse() as reply:
            content = bytearray()
            while chunk := reply.read(CHUNK_BYTES):
                content += chunk
                if len(content) > MAX_REPLY_BYTES:
                    raise BadReply(f"Unity's reply is over {MAX_REPLY_BYTES >> 20} MiB. Ask for less at once.")
            if reply.length:  # the bytes that were promised and never came
                raise wire.dropped()
            return reply.status, content
    except TimeoutError as error:
        raise NoAnswer("Unity did not answer in time. Look for a dialog in its window.") from error
    except (OSError, ValueError, HTTPException) as error:
        raise wire.dropped() from error
    finally:
        connection.close()


def answers(descriptor: Descriptor) -> bool:
    """Tokens are per project, so whoever accepts this one is that project's Editor."""
    with suppress(Failure):
        exchange(descriptor, "/health", None, PROBE_TIMEOUT)
        return True
    return False


class Transport:
    def __init__(self, project: Path, descriptors: Descriptors) -> None:
        self.outages = 0
        self.last: Descriptor | None = None
        self.project, self._descriptors = project, descriptors
        self._trusted: Descriptor | None = None
        self._rejected_since: float | None = None

    def published(self) -> list[Descriptor]:
        return [found for found in self._descriptors.live() if found.project == self.project]

    def request(self, path: str, body: dict[str, Any] | None = None, timeout: float = QUICK_TIMEOUT) -> tuple[int, Any]:
        if known := self._trusted:
            # It never ran, and the port or the token may be all that has changed.
            with suppress(Unreachable):
                return self._send(known, path, body, timeout)
        return self._send(self._locate(), path, body, timeout)

    def _send(self, to: Descriptor, path: str, body: dict[str, Any] | None, timeout: float) -> tuple[int, Any]:
        rejected_since, self._rejected_since = self._rejected_since, None
        self.last = self._trusted = to
        try:
            return exchange(to, path, body, timeout)
        except (Unreachable, OutcomeUnknown) as failure:
            self._trusted = None
            self.outages += 1
            if isinstance(failure, TokenRejected):
                self._rejected_since = rejected_since or time.monotonic()
                if time.monotonic() - self._rejected_since > TOKEN_PATIENCE:
                    raise Refused(
                        "UnityMCP keeps rejecting its own token. Restart its server in Preferences > Unity MCP.",
                        code="token-rejected",
                    ) from failure
            raise

    def _locate(self) -> Descriptor:
        found = self.published()
        if len(found) > 1:
            found = [each for each in {(each.port, each.token): each for each in found}.values() if answers(each)]
        if len(found) > 1:
            raise Refused("Several Editors have this project open. Close all but one.", code="several-editors")
        if not found:
            raise Unreachable("UnityMCP is not running in this project. Start it in Preferences > Unity MCP.")
        return found[0]
