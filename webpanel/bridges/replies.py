"""Reading a bridge's JSON, where anything unexpected is a `BadReply`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from webpanel.bridges.errors import BadReply
from webpanel.core.validation import explain

T = TypeVar("T")


@dataclass(frozen=True)
class Reader:
    advice: str  # a sentence on what to do about a reply that cannot be read

    def decode(self, data: bytes | bytearray) -> Any:
        with self.reading():
            return msgspec.json.decode(data.decode("utf-8-sig", errors="replace"))

    def shaped(self, value: Any, shape: type[T]) -> T:
        with self.reading():
            return msgspec.convert(value, shape)

    def unreadable(self, why: str) -> BadReply:
        return BadReply(f"Unity's reply could not be understood ({why}). {self.advice}")

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise self.unreadable(explain(error)) from error
