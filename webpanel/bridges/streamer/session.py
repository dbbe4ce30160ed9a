"""One connection from a streamer, from its hello until either side stops."""

import logging
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from typing import BinaryIO

from webpanel.bridges.errors import BadReply, NeverRan, OutcomeUnknown
from webpanel.bridges.streamer import wire
from webpanel.bridges.streamer.wire import StreamMessage
from webpanel.core.errors import Refused, unexpected
from webpanel.core.signals import Signal
from webpanel.core.threads import start_thread

log = logging.getLogger(__name__)
PING_SECONDS, SILENCE_SECONDS = 1.0, 5.0
MAX_REASON = 1000
# The reasons in `bye` that are no fault.
ORDINARY_ENDS = ("reload", "quit", "stop", "asked")
REPLACED = "replaced"  # someone started the core again


class StreamSession:
    """Handlers run on its reading thread, in the order of the messages, and must not block."""

    def __init__(self, connection: socket.socket, stream: BinaryIO) -> None:
        self.failed: Signal[str, str] = Signal()  # a part has stopped: its name, and why
        self.ended: Signal[str | None] = Signal()  # with the fault, if there was one
        self.closed = threading.Event()
        self.ticks_per_second: int | None = None  # the Editor's
        self.frames_per_second: int | None = None  # the game's
        self._connection, self._stream = connection, stream
        self._handlers: dict[str, Callable[[StreamMessage], None]] = {
            "rates": self._note_rates,
            "answer": self._settle,
            "refused": self._settle,
            "failed": self._note_failure,
        }
        self._requests: dict[str, tuple[str, Future[list[str]]]] = {}
        self._ids = count(1)
        self._sending = threading.Lock()

    def start(self) -> None:
        self._connection.settimeout(SILENCE_SECONDS)
        start_thread("streamer", self._read)
        start_thread("streamer ping", self._ping)

    def on(self, verb: str, handler: Callable[[StreamMessage], None]) -> None:
        self._handlers[verb] = handler

    def send(self, verb: str, *fields: object) -> None:
        """A message to a streamer that has gone is dropped, and `ended` tells of that."""
        message = wire.encode(verb, *fields)
        try:
            with self._sending:
                self._connection.sendall(message)
        except OSError:
            self.hang_up()

    def request(self, part: str, verb: str, *fields: object) -> Future[list[str]]:
        """Its first field is an id. The part replies `answer id fields…`, or `refused id code message`."""
        id, reply = str(next(self._ids)), Future[list[str]]()
        # What has been sent cannot be cancelled.
        reply.set_running_or_notify_cancel()
        self._requests[id] = part, reply
        if self.closed.is_set():
            self._requests.pop(id, None)
            raise NeverRan("The stream has ended.")
        self.send(verb, id, *fields)
        return reply

    def keep_awake(self, wanted: bool) -> None:
        self.send("awake", int(wanted))

    def give_up(self, part: str, reason: str) -> None:
        """For a part that runs but does not work. The streamer stops it, and `failed` then tells of that."""
        self.send("drop", part, reason[:MAX_REASON])

    def stop(self) -> None:
        """The streamer sends what it still has, and then hangs up."""
        self.send("stop")

    def hang_up(self) -> None:
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_RDWR)

    def _ping(self) -> None:
        while not self.closed.wait(PING_SECONDS):
            self.send("ping")

    def _read(self) -> None:
        fault: str | None
        try:
            while (message := wire.read(self._stream)).verb != "bye":
                if handler := self._handlers.get(message.verb):
                    handler(message)
            fault = None if message.fields[0] in ORDINARY_ENDS else message.fields[0]
        except (OSError, EOFError):
            fault = "The connection to Unity was lost."
        except (BadReply, ValueError, IndexError, OverflowError) as error:
            fault = f"The streamer sent something unreadable: {error}"
        except Exception as error:
            log.exception("Handling a streamed message failed")
            fault = str(unexpected(error))
        self.hang_up()
        self.closed.set()
        self._stream.close()
        self._connection.close()
        self._abandon(None)
        self.ended.fire(fault)

    def _note_rates(self, message: StreamMessage) -> None:
        self.ticks_per_second, self.frames_per_second = (round(float(rate)) for rate in message.fields)

    def _note_failure(self, message: StreamMessage) -> None:
        part, reason = message.fields
        self.failed.fire(part, reason)
        self._abandon(part)

    def _settle(self, message: StreamMessage) -> None:
        id, *fields = message.fields
        refusal = Refused(fields[1], code=fields[0]) if message.verb == "refused" else None
        if not (request := self._requests.pop(id, None)):
            return
        if refusal:
            request[1].set_exception(refusal)
        else:
            request[1].set_result(fields)

    def _abandon(self, part: str | None) -> None:
        for id, (owner, reply) in self._requests.copy().items():
            if part in (None, owner) and self._requests.pop(id, None) is not None:
                reply.set_exception(OutcomeUnknown("The stream ended before Unity answered."))
