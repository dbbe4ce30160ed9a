"""Encoding frames as WebM, and looking into videos."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any, BinaryIO

from PIL import Image, ImageOps

from webpanel.bridges.model import Geometry, Quality

MILLISECOND = Fraction(1, 1000)
LONGEST_SIDE: dict[Quality, int] = {"low": 854, "medium": 1280, "high": 1920}
BITS_PER_PIXEL_SECOND: dict[Quality, float] = {"low": 2, "medium": 3.5, "high": 5}
KEYFRAME_SECONDS = 2.0
# Named, so that a file is never taken for a playlist that leads elsewhere.
FORMATS = {".mp4": "mp4", ".webm": "matroska"}
ALLOWED_SHORTFALL = 0.5


def _av() -> Any:
    """Imported late: it would add a fifth to a command's start, and few commands touch a video."""
    import av

    return av


def size_for(geometry: Geometry, quality: Quality) -> tuple[int, int]:
    scale = min(1.0, LONGEST_SIDE[quality] / max(geometry.width, geometry.height))
    return max(2, round(geometry.width * scale / 2) * 2), max(2, round(geometry.height * scale / 2) * 2)


class ErrorHoldingStream:
    """Holds back a disk error, which PyAV would garble if it were raised inside FFmpeg."""

    def __init__(self, stream: BinaryIO) -> None:
        self.tell = stream.tell
        self._stream = stream
        self._error: OSError | None = None

    def write(self, data: bytes) -> int:
        if not self._error:
            try:
                self._stream.write(data)
                self._stream.flush()
            except OSError as error:
                self._error = error
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        return offset if self._error else self._stream.seek(offset, whence)

    def check(self) -> None:
        if self._error:
            raise self._error


class Encoder:
    """Writes as it goes, half a second at a time, so that a file whose writer was killed still plays."""

    def __init__(self, stream: BinaryIO, size: tuple[int, int], quality: Quality) -> None:
        options = {"cluster_time_limit": "500", "flush_packets": "1"}
        self._stream = ErrorHoldingStream(stream)
        self._container = _av().open(self._stream, "w", format="webm", container_options=options)
        self._video = video = self._container.add_stream("libvpx", rate=30, options={
            "deadline": "realtime", "cpu-used": "12", "lag-in-frames": "0", "crf": "10", "qmax": "40"
        })  # fmt: skip
        video.width, video.height, video.pix_fmt = *size, "yuv420p"
        video.time_base = video.codec_context.time_base = MILLISECOND
        video.bit_rate = int(size[0] * size[1] * BITS_PER_PIXEL_SECOND[quality])
        self._size = size
        self._last: tuple[bytes, Any] | None = None
        self._pts, self._key_at = -1, -KEYFRAME_SECONDS

    def add(self, picture: bytes, seconds: float) -> None:
        """Shows this PNG or JPEG from this time on."""
        if self._last is None or self._last[0] is not picture:
            self._last = picture, self._frame_of(picture)
        frame = self._last[1]
        self._pts = max(self._pts + 1, round(seconds * 1000))
        frame.pts, frame.time_base = self._pts, MILLISECOND
        is_key = seconds - self._key_at >= KEYFRAME_SECONDS
        types = _av().video.frame.PictureType
        frame.pict_type = types.I if is_key else types.NONE
        self._key_at = seconds if is_key else self._key_at
        self._container.mux(self._video.encode(frame))
        self._stream.check()

    def close(self) -> None:
        self._container.mux(self._video.encode(None))
        self._container.close()
        self._stream.check()

    def _frame_of(self, picture: bytes) -> Any:
        image = Image.open(io.BytesIO(picture)).convert("RGB")
        width, height = self._size
        if abs(image.width / image.height - width / height) > 0.02:
            image = ImageOps.pad(image, self._size)
        return _av().VideoFrame.from_image(image).reformat(width, height, "yuv420p")


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    av = _av()
    try:
        with path.open("rb") as stream, av.open(stream, "r", format=FORMATS[path.suffix.lower()]) as container:
            yield container
    except (av.FFmpegError, IndexError, StopIteration, UnicodeError) as error:
        raise ValueError("It has no video that can be read.") from error


def measure(path: Path) -> tuple[float, int, int, bool]:
    """Seconds, width, height, and whether it was closed properly.

    Raises `ValueError` for a video that is cut short or damaged.
    """
    with _opened(path) as container:
        video = container.streams.video[0]
        size = next(container.decode(video))
        stated = container.duration and container.duration / _av().time_base
        if container.duration:
            container.seek(container.duration)
        end = 0.0
        for packet in container.demux(video):
            if packet.pts is not None and packet.time_base and not packet.is_corrupt:
                end = max(end, float((packet.pts + (packet.duration or 0)) * packet.time_base))
        if stated and stated - end > min(ALLOWED_SHORTFALL, stated / 4):
            raise ValueError(f"It ends before the {stated:.1f} s that it should last.")
        return stated or end, size.width, size.height, bool(stated)


def still(path: Path) -> Image.Image:
    with _opened(path) as container:
        image: Image.Image = next(container.decode(video=0)).to_image()
        return image
