"""What Unity's Console does to its lines, which no bridge's log reader says."""

from typing import Protocol

from msgspec import Struct

from webpanel.bridges.model import Level

HEAD_BYTES = 90


class Repeat(Struct, frozen=True):
    """A row that stands for several lines under Collapse."""

    head: bytes  # see `head_of`
    rank: int  # rows with the same head before it
    count: int


class ConsoleState(Struct, frozen=True):
    # Each of these four is only ever compared with its last value.
    session: str  # changes when Unity restarts
    domain: str  # changes when scripts reload
    run: str  # changes when Play Mode starts. After a reload, a run that has already ended can be missed
    compilation: str  # changes when a compile starts. After a reload, one can be missed
    clears_on_play: bool
    clears_on_recompile: bool
    collapses: bool
    hides_lines: bool  # its search or level buttons keep lines from this bridge
    repeats: list[Repeat]
    omitted: int  # repeats that did not fit in the answer


class ConsoleWindow(Protocol):
    def state(self) -> ConsoleState:
        """It runs C#, so ask seldom."""

    @property
    def blank_rows(self) -> int:
        """How many of the Console's rows the last read of the log did not count."""

    def is_noise(self, level: Level, message: str) -> bool:
        """Whether a line is the bridge's own chatter."""


def head_of(message: str) -> bytes:
    """The start of a message, which every bridge words alike."""
    return message.strip().partition("\n")[0].strip().encode(errors="replace")[:HEAD_BYTES]
