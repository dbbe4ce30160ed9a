"""A video of the frames that the panel captures, each at its true time."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from webpanel.bridges.model import Quality
from webpanel.connection.connection import Ask, Connection
from webpanel.core.callers import Caller
from webpanel.core.errors import Refused
from webpanel.features.picture.hub import Frame, Viewer
from webpanel.features.picture.poller import PicturePoller
from webpanel.features.recording.job_slot import JobSlot, RecorderStatus
from webpanel.outputs import leftovers, video
from webpanel.outputs.library import Library, stamped
from webpanel.system import disk

# A still picture is written again this often, which keeps the file on disk up to date.
REPEAT_SECONDS = 0.5


class LiveVideo(JobSlot):
    def __init__(self, connection: Connection, picture: PicturePoller, library: Library) -> None:
        super().__init__(connection, "video")
        self._picture, self._library = picture, library

    def start(
        self,
        fps: int,
        quality: Quality,
        seconds: int,
        caller: Caller,
        has_room: Callable[[], bool] = lambda: True,
        ask: Ask | None = None,
    ) -> RecorderStatus:
        self.require_idle()
        if self._connection.pace == "hands-off":
            raise Refused("The pace is Hands off, so there are no frames to record. Choose Polite or Smooth.")
        first = self._picture.screenshot(ask)
        wanted = self._library.new_path("video", stamped("video", ".webm"))
        with disk.explained(wanted.parent):
            path = disk.reserve(wanted)
        size = video.size_for(first.geometry, quality)
        # For a stream that has yet to send a frame.
        opening = Frame(first.png, "image/png", first.width, first.height, first.geometry, self._clock.now(), 0.0)

        def work() -> str:
            self._picture.frames.show(self, Viewer(*size, interval=1 / fps))
            try:
                with disk.explained(path.parent), leftovers.unfinished(path):
                    return self._encode(path, opening, fps, quality, seconds, has_room)
            finally:
                self._picture.frames.show(self, None)

        self._start("Recording the live picture", work, caller, self._library.id_of(path))
        return self.status

    def _encode(
        self, path: Path, opening: Frame, fps: int, quality: Quality, limit: int, has_room: Callable[[], bool]
    ) -> str:
        started, whole_bytes, size = self._clock.now(), 0, video.size_for(opening.geometry, quality)
        shown, shown_at, ending = None, 0.0, None
        try:
            with self._kept(path) as stream, closing(video.Encoder(stream, size, quality)) as encoder:
                while frame := self._picture.frames.latest or opening:
                    now = self._clock.now() - started
                    if frame is not shown or now - shown_at >= REPEAT_SECONDS or ending is not None:
                        shown, shown_at = frame, now if frame is shown else max(shown_at, frame.taken_at - started)
                        encoder.add(frame.data, shown_at)
                        has_grown, whole_bytes = stream.tell() > whole_bytes, stream.tell()
                        if has_grown and ending is None and not has_room():
                            ending = " at the link's disk quota"
                    if ending is not None:
                        break
                    ending = self._rest(now + 1 / fps - (self._clock.now() - started), limit)
        except OSError:
            self._salvage(path, whole_bytes)
            raise
        return f"The video was saved{ending}."

    @contextmanager
    def _kept(self, path: Path) -> Iterator[BinaryIO]:
        """A file that is deleted while it is open can still be read, so it is saved again."""
        with path.open("w+b") as stream:
            yield stream
            if not (path.exists() and os.path.samestat(path.stat(), os.fstat(stream.fileno()))):
                self._show(None)
                stream.seek(0)
                file = self._library.save("video", path.name, lambda copy: shutil.copyfileobj(stream, copy))
                self.caller.made(file.id)
                self._show(file.id)

    def _salvage(self, path: Path, whole_bytes: int) -> None:
        """Keeps what was written in full, if that plays."""
        with suppress(OSError):
            try:
                os.truncate(path, whole_bytes)
                video.measure(path)
            except ValueError:
                path.unlink()
                self._show(None)
