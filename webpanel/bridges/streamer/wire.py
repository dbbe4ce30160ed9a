"""A message: two little-endian 32-bit lengths, then tab-separated UTF-8 fields, then a payload.

The first field is the verb. In a field, a backslash is doubled and a tab is `\\t`. Only a frame has a payload.
"""

import re
import struct
from typing import BinaryIO, NamedTuple

from webpanel.bridges.errors import BadReply
from webpanel.core.errors import BadInput

LENGTHS = struct.Struct("<II")
MAX_OUTGOING, MAX_TEXT, MAX_PAYLOAD = 16 << 10, 1 << 20, 16 << 20
ESCAPE = re.compile(r"\\(.)", re.DOTALL)


class StreamMessage(NamedTuple):
    verb: str
    fields: list[str]
    payload: bytes = b""


def encode(*fields: object) -> bytes:
    text = "\t".join(str(field).replace("\\", "\\\\").replace("\t", "\\t") for field in fields).encode()
    if len(text) > MAX_OUTGOING:
        raise BadInput(f"A message to the streamer may be {MAX_OUTGOING >> 10} KiB. Send less at once.")
    return LENGTHS.pack(len(text), 0) + text


def read(stream: BinaryIO) -> StreamMessage:
    """Raises `EOFError` when the other side has hung up."""
    text_length, payload_length = LENGTHS.unpack(_exactly(stream, LENGTHS.size))
    if text_length > MAX_TEXT or payload_length > MAX_PAYLOAD:
        raise BadReply("The streamer sent a message that is over the limit.")
    fields = _exactly(stream, text_length).decode(errors="replace").split("\t")
    verb, *rest = (ESCAPE.sub(lambda pair: "\t" if pair[1] == "t" else pair[1], field) for field in fields)
    return StreamMessage(verb, rest, _exactly(stream, payload_length))


def _exactly(stream: BinaryIO, length: int) -> bytes:
    if len(data := stream.read(length)) < length:
        raise EOFError
    return data
