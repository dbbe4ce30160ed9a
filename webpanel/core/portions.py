"""Taking log lines by number and by size, since one line can be a thousand times as long as another."""

import math
from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar

# Of a guest's page of rows, and of a piece of anyone's download.
PORTION_CHARACTERS = 1_000_000


class SizedLine(Protocol):
    @property
    def message(self) -> str: ...

    @property
    def stack(self) -> str: ...


L = TypeVar("L", bound=SizedLine)


def portion(lines: Iterator[L], count: int, characters: float = math.inf) -> list[L]:
    """Ends with the line that reaches either limit."""
    taken = []
    for line in lines:
        taken.append(line)
        characters -= _size(line)
        if len(taken) >= count or characters <= 0:
            break
    return taken


def is_full(lines: Sequence[SizedLine], count: int, characters: float) -> bool:
    """Whether a limit ended this portion, so that more may follow."""
    return len(lines) >= count or sum(map(_size, lines)) >= characters


def _size(line: SizedLine) -> int:
    return len(line.message) + len(line.stack)
