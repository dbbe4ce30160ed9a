"""Who is asking."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

Interface = Literal["page", "api", "cli", "mcp"]


class Role(IntEnum):
    WATCH = 1
    PLAY = 2
    OWNER = 3


@dataclass(frozen=True)
class Caller:
    role: Role
    person: str  # one browser or script; all of the owner's are one person
    tab: str = "api"
    interface: Interface = field(default="page", compare=False)

    @property
    def holder(self) -> str:
        """Whose keys a release lets go of."""
        return f"{self.person}/{self.tab}"

    @property
    def ending(self) -> str | None:
        """Why they are no longer let in, if so. What they started stops then."""
        return None

    def made(self, file: str | None) -> None:
        """Called with each file that is made for them."""


OWNER = Caller(Role.OWNER, "owner")
COMMAND_LINE = Caller(Role.OWNER, "owner", interface="cli")
