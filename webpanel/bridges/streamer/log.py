"""The log part.

To Unity:
    log-flush id frames    after that many frames of the game: `log-size`, then the answer. Lines come from the first on
From Unity, in the order in which it happened:
    log level milliseconds frame on-main-thread message characters-cut stack characters-cut
    log-dropped count      lines that were over the rate, or found the connection full
    log-size shown all     the Console's rows, with and without its filters, whenever they change or lines were logged
"""

from collections.abc import Callable
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from webpanel.bridges.errors import BadReply, Busy, OutcomeUnknown
from webpanel.bridges.model import Level
from webpanel.bridges.streamer.session import StreamSession
from webpanel.bridges.streamer.source import PartSource
from webpanel.bridges.streamer.wire import StreamMessage

LOG = PartSource("log", ("log/lines.cs", "log/console.cs"), "The Console is polled, so its lines have no frame")
FLUSH_SECONDS = 2.0
Count = Annotated[int, Meta(ge=0, lt=1 << 31)]


class StreamedLine(Struct, frozen=True, array_like=True, gc=False):
    level: Level
    milliseconds: Annotated[int, Meta(ge=0, lt=10**13)]  # Unix time
    frame: Count
    on_main_thread: bool
    message: str
    message_cut: Count = 0
    stack: str = ""
    stack_cut: Count = 0


class DroppedLines(Struct, frozen=True, array_like=True):
    count: Count


class ConsoleSize(Struct, frozen=True, array_like=True):
    shown: Count
    all: Count


LogEvent = StreamedLine | DroppedLines | ConsoleSize
EVENTS: dict[str, type[LogEvent]] = {"log": StreamedLine, "log-dropped": DroppedLines, "log-size": ConsoleSize}


class LogPart(NamedTuple):
    session: StreamSession

    def listen(self, take: Callable[[LogEvent], None]) -> None:
        def receive(message: StreamMessage) -> None:
            try:
                event = msgspec.convert(message.fields, EVENTS[message.verb], strict=False)
            except msgspec.ValidationError as error:
                raise BadReply(f"{message.verb}: {error}") from None
            take(event)

        for verb in EVENTS:
            self.session.on(verb, receive)

    def flush(self, *, frames: int = 0) -> None:
        """Returns once all that was logged so far has been taken, and the Console's size after it."""
        try:
            self.session.request(LOG.name, "log-flush", frames).result(FLUSH_SECONDS)
        except (TimeoutError, OutcomeUnknown) as error:
            raise Busy("Unity has not sent its newest log lines. Try again.") from error
