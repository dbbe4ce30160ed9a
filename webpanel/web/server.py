"""Serves an app on one address."""

import logging
import socket
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from webpanel.core.errors import Failure
from webpanel.core.threads import start_thread
from webpanel.web.channel import Channel
from webpanel.web.handoff import allow_websockets

# Requests that wait for their turn in an Editor can never take these, and nor can guests' downloads.
SPARE_WORKERS = 8
TOO_MANY = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\nToo many connections. Close some tabs."


@dataclass(frozen=True)
class Limits:
    waiting: int  # requests that wait on Editors
    waiting_per_editor: int
    connections: int
    sockets: int
    body_bytes: int
    socket_bytes_per_second: int
    idle_seconds: int  # also for a reader who has stalled
    buffer_bytes: int  # a reply that is larger holds its worker until the rest has been read
    downloads: int  # workers for such replies


OWNER_LIMITS = Limits(40, 30, 400, 200, 16 << 20, 16 << 20, 120, 4 << 20, 16)
GUEST_LIMITS = Limits(16, 16, 200, 64, 64 << 10, 128 << 10, 20, 1 << 20, 32)


def listen(host: str, ports: Iterable[int], options: str) -> socket.socket:
    """On the first of the ports that is free."""
    problem = ""
    for port in ports:
        try:
            return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            problem = f"Port {port} on {host} cannot be used: {error.strerror}."
    raise Failure(f"{problem} Choose another with {options}.", code="cannot-listen")


class Server:
    """Starts at once, on threads of its own. Each listener has its own workers, so guests cannot use up the owner's."""

    def __init__(self, app: Flask, listener: socket.socket, limits: Limits) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._limits, self._closing = limits, threading.Lock()
        self._channels: dict[int, Any] = {}
        server: Any = create_server(
            app,
            map=self._channels,
            sockets=[listener],
            threads=limits.waiting + limits.downloads + SPARE_WORKERS,
            # At waitress's own limit, a client would hang. Ours comes first, and refuses it.
            connection_limit=limits.connections + 10,
            max_request_body_size=2 * limits.body_bytes,
            max_request_header_size=64 << 10,
            outbuf_high_watermark=limits.buffer_bytes,
            # Never into the temporary folder, which may be full or missing.
            outbuf_overflow=sys.maxsize,
            inbuf_overflow=sys.maxsize,
            channel_timeout=limits.idle_seconds,
            cleanup_interval=5,
            log_socket_errors=False,
            ident="",
        )
        server.channel_class = self._admit
        self._server = server
        allow_websockets(self._server, limits.sockets, limits.socket_bytes_per_second)
        self._thread = start_thread("web", self._server.run)

    def close(self) -> None:
        # Another wake-up can run this early, and it closes the very pipe that we are about to write to.
        with self._closing:
            self._server.trigger.pull_trigger(self._close_channels)
        self._thread.join(2)
        self._server.task_dispatcher.set_thread_count(0)

    def _close_channels(self) -> None:
        # Not close(), which would leave a worker that writes to a stalled reader waiting for good.
        for channel in list(self._server.active_channels.values()):
            channel.handle_close()
        with self._closing:
            wasyncore.close_all(self._channels, ignore_all=True)

    def _admit(self, server: Any, connection: socket.socket, *details: Any, **options: Any) -> None:
        if len(server.active_channels) < self._limits.connections:
            Channel(server, connection, *details, **options)
            return
        with connection, suppress(OSError):
            connection.setblocking(False)
            connection.send(TOO_MANY)
