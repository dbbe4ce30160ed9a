"""Framing, and reading replies whose keys may be in any letter case, missing or null."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from webpanel.bridges.replies import Reader
from webpanel.core.errors import BadInput

MAX_REQUEST = 1_048_576
MAX_HEADER = 1024
MAX_REPLY = 128 << 20
CONTENT_LENGTH = re.compile(rb"^content-length:[ \t]*(\d{1,12})[ \t]*\r?$", re.IGNORECASE | re.MULTILINE)

READER = Reader("Check that the uloop package is version 3.")
decode, unreadable = READER.decode, READER.unreadable

T = TypeVar("T")


class UloopShape(msgspec.Struct, rename=lambda name: name.replace("_", ""), gc=False):
    """Part of a reply: the field `is_playing` reads the key `IsPlaying`."""


class UloopResult(UloopShape):
    success: bool = True
    message: str = ""
    error_message: str = ""
    warning: str = ""
    next_actions: tuple[str, ...] = ()

    def advised(self, reason: str) -> str:
        """With what uloop says to do about it."""
        return " ".join([reason, *self.next_actions]).strip()


def frame(request: dict[str, Any]) -> bytes:
    body = msgspec.json.encode(request)
    framed = b"Content-Length: %d\r\n\r\n%b" % (len(body), body)
    if len(framed) >= MAX_REQUEST:
        raise BadInput("The request is over uloop's limit of 1 MiB. Send less at once.")
    return framed


def read_frame(read: Callable[[], bytes]) -> Any:
    """One frame's JSON. Without an ack, the Editor sends exactly one."""
    received = bytearray()

    def more() -> None:
        chunk = read()
        if not chunk:
            raise EOFError
        received.extend(chunk)

    while (end := received.find(b"\r\n\r\n", 0, MAX_HEADER)) < 0:
        if len(received) >= MAX_HEADER:
            raise unreadable("it has no header")
        more()
    header = CONTENT_LENGTH.search(received[:end])
    if not header:
        raise unreadable("it has no Content-Length")
    length = int(header[1])
    if length > MAX_REPLY:
        raise unreadable(f"it is over {MAX_REPLY >> 20} MiB")
    del received[: end + 4]
    while len(received) < length:
        more()
    del received[length:]
    return decode(received)


def decode_exactly(data: bytes, shape: type[T]) -> T:
    """Far cheaper than `decode` and `shaped`, but keys must be spelt as the shape spells them."""
    with READER.reading():
        return msgspec.json.decode(data.removeprefix(BOM_UTF8), type=shape)


def shaped(value: Any, shape: type[T]) -> T:
    with READER.reading():
        return msgspec.convert(_folded(value), shape)


def field(value: Any, name: str) -> Any:
    """One key of a reply, with the spelling of the keys below it kept."""
    if not isinstance(value, dict):
        raise unreadable(f"expected an object with {name}")
    return next((item for key, item in value.items() if key.lower() == name.lower()), None)


def _folded(value: Any) -> Any:
    if type(value) is dict:
        return {key.lower(): _folded(item) for key, item in value.items() if item is not None}
    if type(value) is list:
        return [_folded(item) for item in value]
    if type(value) is int and value.bit_length() > 64:
        raise unreadable("it has a number that is out of range")
    return value
