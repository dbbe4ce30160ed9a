"""WebSockets on waitress, which has none: an upgrade request leaves its loop and runs on a thread of its own."""

import socket
import threading
from contextlib import suppress
from typing import Any, cast

from waitress.channel import HTTPChannel
from waitress.task import WSGITask
from werkzeug.wrappers import Response

from webpanel.core.errors import Overloaded
from webpanel.core.rate import Rate

SEND_SECONDS = 30.0


class WholeMessages:
    """simple-websocket sends from two threads with no lock, which would put a ping in the middle of a frame."""

    def __init__(self, connection: socket.socket, bytes_per_second: int) -> None:
        self.used = False
        self.fileno = connection.fileno
        self._incoming = Rate(bytes_per_second, 4 * bytes_per_second, "bytes")
        self._connection = connection
        self._lock = threading.Lock()

    def recv(self, size: int) -> bytes:
        """simple-websocket keeps all that it reads, so a flood must end here."""
        data = self._connection.recv(size)
        try:
            self._incoming.spend(len(data))
        except Overloaded as flood:
            raise ConnectionAbortedError from flood
        return data

    def sendall(self, data: bytes) -> None:
        with self._lock:
            self.used = True
            self._connection.sendall(data)

    def close(self) -> None:
        # Wakes the other thread. The descriptor is closed once, by the thread that owns it.
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)


def allow_websockets(server: Any, max_sockets: int, bytes_per_second: int) -> None:
    queue_request, slots = server.add_task, threading.Semaphore(max_sockets)

    def add_task(channel: Any) -> None:
        request = channel.requests[0]
        if request.error or request.headers.get("UPGRADE", "").lower() != "websocket":
            queue_request(channel)
            return
        environ = WSGITask(cast(HTTPChannel, channel), request).get_environment()
        channel.del_channel()
        threading.Thread(target=serve, args=(channel.socket, environ), name="socket", daemon=True).start()

    def serve(connection: socket.socket, environ: dict[str, Any]) -> None:
        with connection, suppress(OSError):
            connection.settimeout(SEND_SECONDS)
            environ["werkzeug.socket"] = guarded = WholeMessages(connection, bytes_per_second)
            # Compressing a PNG again costs ten times the CPU, and saves nothing.
            environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
            if slots.acquire(blocking=False):
                try:
                    response = Response.from_app(server.application, environ, buffered=True)
                finally:
                    slots.release()
            else:
                response = Response(f"Over {max_sockets} sockets are open. Close some tabs.", 503)
            if not guarded.used:
                _refuse(connection, response)
            guarded.close()

    server.add_task = add_task


def _refuse(connection: socket.socket, response: Response) -> None:
    response.headers["Connection"] = "close"
    head = f"HTTP/1.1 {response.status}\r\n{response.headers}"
    connection.sendall(head.encode("latin-1") + response.get_data())
