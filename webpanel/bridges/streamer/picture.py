"""The picture part.

To Unity
    view width height interval   frames that fit this box, this many seconds apart. A width of 0 ends them
From Unity
    frame width height game_width game_height age main_thread encoding   with a JPEG. The last three are seconds
    same       the game looks as it did in the last frame
    tab state  shown, hidden or closed: at the start, and when it changes
    undrawn    the tab is shown and the game should be running, but Unity has not drawn it for seconds
"""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from webpanel.bridges.errors import BadReply
from webpanel.bridges.game_tab import TabState
from webpanel.bridges.model import Geometry
from webpanel.bridges.streamer.session import StreamSession
from webpanel.bridges.streamer.source import PartSource
from webpanel.bridges.streamer.wire import StreamMessage
from webpanel.core.signals import Changed, Signal

PICTURE = PartSource(
    "picture",
    tuple(f"picture/{name}.cs" for name in ("view", "encoding", "readback", "pacing")),
    "The picture is not streamed",
)
JPEG_START = b"\xff\xd8\xff"

Side = Annotated[int, Meta(ge=1, le=1 << 16)]
Seconds = Annotated[float, Meta(ge=0, le=1e9)]


class StreamedFrame(Struct, frozen=True):
    jpeg: bytes
    width: int
    height: int
    geometry: Geometry
    age: float
    main_thread: float  # the time that it took from the game
    encoding: float  # the least time between two such frames


class PicturePart:
    """Its signals fire on the session's thread."""

    def __init__(self, session: StreamSession) -> None:
        self.frame: Signal[StreamedFrame] = Signal()
        self.tab: Signal[TabState] = Signal()
        self.same, self.undrawn = Changed(), Changed()
        self.session = session
        session.on("frame", lambda message: self.frame.fire(_frame_of(message)))
        session.on("tab", lambda message: self.tab.fire(msgspec.convert(message.fields[0], TabState)))
        session.on("same", lambda _: self.same.fire())
        session.on("undrawn", lambda _: self.undrawn.fire())

    def want(self, width: int, height: int, interval: float) -> None:
        self.session.send("view", width, height, interval)


def _frame_of(message: StreamMessage) -> StreamedFrame:
    if not message.payload.startswith(JPEG_START):
        raise BadReply("a frame is not a JPEG")
    width, height, *game = msgspec.convert(list(map(int, message.fields[:4])), tuple[Side, Side, Side, Side])
    times = msgspec.convert(list(map(float, message.fields[4:])), tuple[Seconds, Seconds, Seconds])
    return StreamedFrame(message.payload, width, height, Geometry(*game), *times)
