"""One HTTP connection: how much it buffers, how long it may stall, and what it refuses."""

import time
from typing import Any, cast

import msgspec
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask

PIECE_BYTES = 256 << 10


class Refusal(ErrorTask):
    """What waitress turns away by itself, such as an overlong address, in the API's form."""

    def execute(self) -> None:
        error = cast(Any, self.request).error
        problem = {"code": error.reason.lower().replace(" ", "-"), "message": f"{error.reason}: {error.body}."}
        body = msgspec.json.encode({"error": problem})
        self.status, self.content_length = f"{error.code} {error.reason}", len(body)
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.close_on_finish = True
        self.write(body)


class Channel(HTTPChannel):
    error_task_class = Refusal
    _progressed_at = 0.0

    def service(self) -> None:
        # Replies to requests that were sent ahead would pile up, and hold a worker however small each is.
        if len(self.requests) > 1:
            cast(Any, self.requests[0]).headers["CONNECTION"] = "close"
        super().service()

    def write_soon(self, data: Any) -> int:
        """In pieces, since waitress checks its buffer's limit only between writes."""
        if not self.total_outbufs_len:
            self._progressed_at = time.monotonic()
        if not isinstance(data, bytes) or len(data) <= PIECE_BYTES:
            return super().write_soon(data)
        for start in range(0, len(data), PIECE_BYTES):
            super().write_soon(data[start : start + PIECE_BYTES])
        return len(data)

    def send(self, data: bytes, do_close: bool = True) -> int:
        if sent := super().send(data, do_close):
            self._progressed_at = time.monotonic()
        return sent

    def writable(self) -> bool:
        """Asked at least once a second. waitress's own timeout never closes a connection whose reader has stalled."""
        if self.total_outbufs_len and time.monotonic() - self._progressed_at > self.adj.channel_timeout:
            # Not here, where the loop is collecting the sockets that it will wait on.
            cast(Any, self.server).trigger.pull_trigger(self.handle_close)
        return super().writable()
