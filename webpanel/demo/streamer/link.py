"""The streamer's connection to the panel, as connection.cs keeps it."""

import re
import socket
import struct
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

LENGTHS = struct.Struct("<ii")
LONGEST_INCOMING, MOST_WAITING, MOST_UNSENT_BYTES = 16 << 10, 1024, 8 << 20
SILENCE_SECONDS, JOIN_SECONDS = 5.0, 0.3
ESCAPE = re.compile(r"\\(.)")


def _encode(fields: tuple[object, ...], payload: bytes = b"") -> bytes:
    escaped = (str(field).replace("\\", "\\\\").replace("\t", "\\t") for field in fields)
    text = "\t".join(escaped).encode(errors="replace")
    return LENGTHS.pack(len(text), len(payload)) + text + payload


class Link:
    """Any thread may call these methods."""

    def __init__(self, wake: Callable[[], None], ask_to_stop: Callable[[str], None]) -> None:
        self.inbox: deque[tuple[list[str], float]] = deque()
        self._wake, self._ask_to_stop = wake, ask_to_stop
        self._socket = socket.socket()
        self._outbox: deque[bytes] = deque()
        self._frame: bytes | None = None
        self._unsent, self._closing = 0, False
        self._changed = threading.Condition()
        self._threads: list[threading.Thread] = []
        self._heard_at = time.monotonic()

    @property
    def is_silent(self) -> bool:
        return time.monotonic() - self._heard_at > SILENCE_SECONDS

    def connect(self, port: int) -> None:
        self._start("reading", lambda: self._read(port))

    def send(self, *fields: object) -> bool:
        message = _encode(fields)
        with self._changed:
            if self._unsent + len(message) > MOST_UNSENT_BYTES:
                return False
            self._unsent += len(message)
            self._outbox.append(message)
            self._changed.notify()
            return True

    def send_frame(self, picture: bytes, *fields: object) -> None:
        with self._changed:
            self._frame = _encode(fields, picture)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
        until = time.monotonic() + JOIN_SECONDS
        for thread in self._threads:
            thread.join(max(0, until - time.monotonic()))
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def _start(self, name: str, work: Callable[[], None]) -> None:
        def run() -> None:
            try:
                work()
            except (OSError, ValueError) as error:
                self._ask_to_stop(f"Its {name} thread failed: {error}")

        thread = threading.Thread(target=run, name=f"webpanel {name}", daemon=True)
        thread.start()
        self._threads.append(thread)

    def _read(self, port: int) -> None:
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.connect(("127.0.0.1", port))
        self._start("writing", self._write)
        while True:
            length, payload_length = LENGTHS.unpack(self._exactly(LENGTHS.size))
            if not 1 <= length <= LONGEST_INCOMING or payload_length or len(self.inbox) >= MOST_WAITING:
                raise ValueError("the panel sent too much")
            escaped = self._exactly(length).decode(errors="replace").split("\t")
            fields = [ESCAPE.sub(lambda pair: "\t" if pair[1] == "t" else pair[1], field) for field in escaped]
            self._heard_at = time.monotonic()
            if fields[0] == "ping":
                self.send("pong")
            else:
                self.inbox.append((fields, time.monotonic()))
                self._wake()

    def _exactly(self, length: int) -> bytes:
        data = b""
        while len(data) < length:
            if not (more := self._socket.recv(length - len(data))):
                raise ConnectionError("Unable to read beyond the end of the stream.")
            data += more
        return data

    def _write(self) -> None:
        while message := self._next():
            self._socket.sendall(message)
        self._socket.shutdown(socket.SHUT_WR)

    def _next(self) -> bytes | None:
        with self._changed:
            self._changed.wait_for(lambda: self._outbox or self._frame or self._closing)
            if self._outbox:
                self._unsent -= len(self._outbox[0])
                return self._outbox.popleft()
            frame, self._frame = self._frame, None
            return None if self._closing else frame
