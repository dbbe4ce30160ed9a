"""The picture's socket: the newest frame whenever the page has painted the last ones, the meter and the targets."""

import time
from typing import Annotated

import msgspec
from msgspec import Meta

from webpanel.core.callers import Role
from webpanel.editor import Editor
from webpanel.features.picture import meter
from webpanel.features.picture.hub import Frame, Viewer
from webpanel.sharing.rights import PictureLimits
from webpanel.web.sockets.page_socket import Message, PageSocket

Pixels = Annotated[int, Meta(ge=0, le=100_000)]


class View(Message, frozen=True):
    """The page's box for the picture. It has no size while hidden."""

    role = Role.WATCH
    width: Pixels
    height: Pixels
    overlay: bool = False


class Painted(Message, frozen=True):
    role = Role.WATCH


class PictureSocket:
    def __init__(self, socket: PageSocket, editor: Editor, limits: PictureLimits) -> None:
        self._socket, self._editor = socket, editor
        self._frames = editor.frames
        self._viewer: Viewer | None = None
        self._limits = limits
        self._unpainted = 0

    def run(self) -> None:
        self._socket.follow(self._frames.changed, self._editor.targets.changed)
        self._socket.on_close.callback(self._frames.show, self, None)
        self._socket.run(View | Painted, self._receive, self._push)

    def _receive(self, message: View | Painted) -> None:
        if isinstance(message, Painted):
            self._unpainted = max(0, self._unpainted - 1)
        else:
            visible = message.width and message.height
            width, height = (min(side, self._limits.longest_side) for side in (message.width, message.height))
            self._viewer = Viewer(width, height, overlay=message.overlay) if visible else None
            self._frames.show(self, self._viewer)

    def _push(self) -> None:
        socket, viewer, frame = self._socket, self._viewer, self._frames.latest
        if viewer is None:
            return
        if frame and self._unpainted < self._limits.unpainted and socket.is_new("frame", frame.id):
            self._unpainted += 1
            socket.send_bytes(_packed(frame, self._frames.jpeg_of(frame) if self._limits.as_jpeg else frame.data))
        self._frames.set_room(viewer, self._unpainted < self._limits.unpainted)
        if socket.is_new("meter is due", (int(time.monotonic()), self._frames.still_for > 0)):
            reading = meter.read(self._editor.picture)
            if socket.is_new("meter", reading):
                socket.send("meter", **msgspec.structs.asdict(reading))
        survey = self._editor.targets.latest
        if viewer.overlay and survey and socket.is_new("targets", survey):
            socket.send("targets", targets=survey.targets)


def _packed(frame: Frame, image: bytes) -> bytes:
    """A line of JSON, then the image."""
    header = {"id": frame.id, "geometry": frame.geometry, "cost_ms": round(frame.cost * 1000)}
    return b"%b\n%b" % (msgspec.json.encode(header), image)
