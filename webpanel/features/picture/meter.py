"""What a page cannot tell from its frames: whether the game stands still, and what holds the picture back."""

from msgspec import Struct

from webpanel.features.picture.poller import PicturePoller
from webpanel.features.picture.streamed import StreamedPicture

SLOW_FPS = 20  # as in meter.js
# A game that draws a few times a second is slow, not still.
STILL_SECONDS = 0.5


class Reading(Struct, frozen=True):
    streamed: bool
    held: bool  # no pictures are taken, and the cover says why
    still: bool
    cause: str  # for a page that finds the picture slow


def read(picture: PicturePoller) -> Reading:
    source = picture.frames.source
    return Reading(
        streamed=source is not None,
        held=picture.tab.stops_picture or picture.connection.pace == "hands-off",
        still=picture.frames.still_for >= STILL_SECONDS,
        cause=_streamed_cause(source) if isinstance(source, StreamedPicture) else _polled_cause(picture),
    )


def _streamed_cause(stream: StreamedPicture) -> str:
    if stream.game_fps and stream.game_fps < SLOW_FPS:
        return f"The game itself runs at {stream.game_fps:.0f} fps."
    if stream.encoding > 1 / SLOW_FPS:
        return f"Unity needs {stream.encoding * 1000:.0f} ms to encode each picture."
    return ""


def _polled_cause(picture: PicturePoller) -> str:
    connection, latest = picture.connection, picture.frames.latest
    bridge, is_polite = connection.bridge, connection.pace == "polite"
    if connection.state.state == "busy":
        return "Unity is busy with another call, and the picture waits for it."
    if is_polite and bridge.capture_interval:
        return f"The Polite pace asks {bridge.label} for a picture only every {bridge.capture_interval:g} s."
    if latest is None:
        return ""
    took = f"Each picture takes {latest.cost * 1000:.0f} ms through {bridge.label}"
    return f"{took}, and the Polite pace leaves most of Unity's time to others." if is_polite else f"{took}."
