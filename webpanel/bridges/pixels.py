"""Corrections that make a captured PNG look as the Game view does."""

import io
from collections.abc import Callable

from PIL import Image, ImageOps

from webpanel.bridges.errors import BadReply

COLOUR_TYPE, RGBA = slice(25, 26), b"\x06"


def opaque(png: bytes) -> bytes:
    """The Game view ignores alpha, so many cameras and shaders leave it at 0."""
    return _changed(png, lambda image: image.convert("RGB")) if png[COLOUR_TYPE] == RGBA else png


def flipped(png: bytes) -> bytes:
    return _changed(png, ImageOps.flip)


def _changed(png: bytes, change: Callable[[Image.Image], Image.Image]) -> bytes:
    encoded = io.BytesIO()
    try:
        change(Image.open(io.BytesIO(png), formats=["PNG"])).save(encoded, "PNG", compress_level=1)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise BadReply("Unity sent a picture that cannot be read. Try again.") from error
    return encoded.getvalue()
