"""The poller and its hub under one name, while callers move to them."""

from webpanel.connection.connection import Connection
from webpanel.features.picture.hub import Frame, FrameHub, Viewer
from webpanel.features.picture.poller import PicturePoller

__all__ = ["Picture", "Viewer"]


class Picture(PicturePoller):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection, frames := FrameHub())
        self.show, self.changed, self.captured = frames.show, frames.changed, frames.seen

    @property
    def latest(self) -> Frame | None:
        return self.frames.latest

    @property
    def moved_at(self) -> float:
        return self.frames.moved_at
