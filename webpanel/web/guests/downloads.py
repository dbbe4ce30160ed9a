"""A large reply holds a worker, and maybe its memory, for as long as its reader stalls. So guests get only a few."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass

from flask import Response, g
from waitress.channel import ClientDisconnected

from webpanel.core.callers import Caller
from webpanel.core.errors import Overloaded
from webpanel.web.admission import Grant
from webpanel.web.replies import failure
from webpanel.web.server import Limits

PER_LINK = 4
# In all. A reply that is larger by itself passes when it is the only one.
MEMORY_BYTES = 64 << 20


@dataclass(eq=False)
class Download:
    grant: Grant
    memory: int


class Downloads:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._under_way: set[Download] = set()
        self._lock = threading.Lock()

    def bound(self, response: Response) -> Response:
        in_memory = response.is_sequence
        size = response.calculate_content_length() if in_memory else response.content_length
        if "caller" not in g or (size is not None and size < self._limits.buffer_bytes):
            return response
        download = Download(g.grant, (size or 0) if in_memory else g.get("reply_memory", 0))
        if not self._begin(download):
            response.close()
            return failure(Overloaded("Too many downloads are under way. Wait for one to finish."))
        body = response.response
        response.response, response.direct_passthrough = _while_shared(response.iter_encoded(), g.caller), False
        response.call_on_close(getattr(body, "close", lambda: None))
        response.call_on_close(lambda: self._end(download))
        return response

    def _begin(self, new: Download) -> bool:
        with self._lock:
            held = sum(other.memory for other in self._under_way)
            has_room = (
                len(self._under_way) < self._limits.downloads
                and sum(other.grant is new.grant for other in self._under_way) < PER_LINK
                and not (held and new.memory and held + new.memory > MEMORY_BYTES)
            )
            if has_room:
                self._under_way.add(new)
            return has_room

    def _end(self, download: Download) -> None:
        with self._lock:
            self._under_way.discard(download)


def _while_shared(chunks: Iterator[bytes], caller: Caller) -> Iterator[bytes]:
    for chunk in chunks:
        if caller.ending:
            raise ClientDisconnected
        yield chunk
