"""Still pictures: checking and shrinking."""

import io
import os
from typing import BinaryIO

from PIL import Image, JpegImagePlugin, PngImagePlugin

THUMBNAIL = (480, 270)
LAN_SIDE = 1280
PNG_END = b"IEND\xaeB`\x82"
MAX_PIXELS = 80_000_000


def checked(stream: BinaryIO) -> Image.Image:
    """The picture, not yet decoded. Raises `ValueError` unless it is whole and of a sane size."""
    is_png = stream.read(4) == b"\x89PNG"
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - 1024))
    if is_png and PNG_END not in stream.read():
        raise ValueError("The picture is cut short.")
    stream.seek(0)
    try:
        # Not Image.open, which warns on the terminal about a large picture before it can be refused.
        image = PngImagePlugin.PngImageFile(stream) if is_png else JpegImagePlugin.JpegImageFile(stream)
    except (SyntaxError, ValueError, OSError):
        raise ValueError("It is not a whole PNG or JPEG picture.") from None
    if image.width * image.height > MAX_PIXELS:
        raise ValueError(f"It has over {MAX_PIXELS:,} pixels.")
    return image


def jpeg(image: Image.Image) -> bytes:
    encoded = io.BytesIO()
    (image if image.mode == "RGB" else image.convert("RGB")).save(encoded, "JPEG", quality=80)
    return encoded.getvalue()


def for_lan(png: bytes) -> bytes:
    image: Image.Image = Image.open(io.BytesIO(png), formats=["PNG"])
    # The owner's own window may be far larger than any guest's.
    if (factor := max(image.size) // LAN_SIDE) > 1:
        image = image.convert("RGB").reduce(factor)
    return jpeg(image)


def thumbnail(image: Image.Image) -> bytes:
    image.thumbnail(THUMBNAIL)
    return jpeg(image)
