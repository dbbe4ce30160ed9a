"""The running panel's API, through http.client: loading httpx would double the time that a command takes."""

import http.client
import secrets
from contextlib import closing
from typing import Any
from urllib.parse import urlencode

import msgspec

from webpanel.core.errors import Failure

HOST = "127.0.0.1"
# The keys that this process holds are its own, however many agents there are.
CLIENT = secrets.token_hex(8)
Json = dict[str, Any]


class Remote:
    def __init__(self, port: int, token: str, interface: str = "cli") -> None:
        self._port = port
        self._headers = {
            "Authorization": f"Bearer {token}",
            "User-Agent": f"webpanel-{interface}",
            "X-Webpanel-Client": CLIENT,
        }

    def projects(self, wanted: Json) -> Any:
        return self.ask("GET", "projects", wanted)

    def project(self, wanted: Json) -> Any:
        return self.ask("GET", "project", wanted)

    def act(self, editor: str, method: str, name: str, given: Json, wait: float) -> Any:
        if method == "GET":
            return self.ask(method, f"editors/{editor}/{name}", given)
        return self.ask(method, f"editors/{editor}/{name}", {"wait": wait}, given)

    def ask(self, method: str, path: str, query: Json | None = None, body: Json | None = None) -> Any:
        """The reply's JSON, or its bytes if it is a file."""
        fields = {name: ",".join(map(str, it)) if isinstance(it, list) else it for name, it in (query or {}).items()}
        content = None if body is None else msgspec.json.encode(body)
        try:
            # The panel bounds every action's time, so this limit is only for a panel that hangs.
            with closing(http.client.HTTPConnection(HOST, self._port, timeout=2000)) as connection:
                connection.request(method, f"/api/{path}?{urlencode(fields)}", content, self._headers)
                reply = connection.getresponse()
                data = reply.read()
        except (OSError, http.client.HTTPException) as error:
            message = f"The running panel did not answer ({error}). Check what happened before you repeat this."
            raise Failure(message, code="outcome-unknown") from None
        is_json = reply.headers.get_content_type() == "application/json"
        if reply.status < 400:
            return msgspec.json.decode(data) if is_json else data
        if is_json:
            raise Failure(**msgspec.json.decode(data)["error"])
        raise Failure(f"The running panel answered {reply.status} {reply.reason}. Send less, or restart it.")
