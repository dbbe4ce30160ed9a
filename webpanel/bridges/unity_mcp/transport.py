"""HTTP requests to one project's Editor, wherever its descriptor says that it is now."""

import json
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from webpanel.bridges.errors import BadReply, NoAnswer, OutcomeUnknown, Unreachable
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.descriptors import LOOPBACK, Descriptor, Descriptors
from webpanel.core.errors import Failure, Refused

if TYPE_CHECKING:
    import httpx

# Windows takes 2 s to refuse a connection, so each poll during a reload lasts this long.
CONNECT_TIMEOUT = 0.3
PROBE_TIMEOUT = 0.5
# For what the server answers without the main thread.
QUICK_TIMEOUT = 5.0
TOKEN_PATIENCE = 15.0
MAX_REPLY_BYTES = 256 << 20
ACCEPTED = 202


class TokenRejected(Unreachable):
    pass


@cache
def _http() -> "httpx.HTTPTransport":
    """Not a client, whose cookies, redirects and proxies are unwanted and take time."""
    import httpx

    # No pool: on a socket that a reload has closed, a call that never arrived looks like one that may have run.
    # No certificates either: it is plain HTTP, and loading them takes longer than a call.
    return httpx.HTTPTransport(trust_env=False, verify=False, limits=httpx.Limits(max_keepalive_connections=0))


def exchange(to: Descriptor, path: str, body: dict[str, Any] | None, timeout: float) -> tuple[int, Any]:
    """The HTTP status and the result of one request: a POST when it has a body."""
    # Imported here because it is slow to load, and most projects do not have this bridge.
    import httpx

    headers = {
        "Authorization": f"Bearer {to.token}",
        "Connection": "close",
        "Content-Type": "application/json; charset=utf-8",
        # The listener is registered under this name alone, also when WSL reaches it by another.
        "Host": f"{LOOPBACK}:{to.port}",
    }
    try:
        request = httpx.Request(
            "GET" if body is None else "POST",
            httpx.URL(scheme="http", host=to.host, port=to.port, path=path),
            content=None if body is None else json.dumps(body),
            headers=headers,
            extensions={"timeout": httpx.Timeout(timeout, connect=min(timeout, CONNECT_TIMEOUT)).as_dict()},
        )
        with closing(_http().handle_request(request)) as reply:
            content = bytearray()
            for chunk in reply.iter_raw():
                content += chunk
                if len(content) > MAX_REPLY_BYTES:
                    raise BadReply(f"Unity's reply is over {MAX_REPLY_BYTES >> 20} MiB. Ask for less at once.")
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.InvalidURL) as error:
        raise Unreachable("UnityMCP is not listening. Unity may be reloading.") from error
    except httpx.TimeoutException as error:
        raise NoAnswer("Unity did not answer in time. Look for a dialog in its window.") from error
    except httpx.HTTPError as error:
        raise wire.dropped() from error
    if reply.status_code == httpx.codes.UNAUTHORIZED:
        raise TokenRejected("UnityMCP did not accept its published token. Unity may be restarting.")
    return reply.status_code, wire.unwrap(reply.status_code, content)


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
