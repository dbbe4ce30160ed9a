"""Who is asking: the owner, or a guest with a share link."""

import secrets
import threading
import time
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from webpanel.core.rate import Rate
from webpanel.core.signals import Changed

Interface = Literal["page", "api", "cli", "mcp"]


class Role(IntEnum):
    WATCH = 1
    PLAY = 2
    OWNER = 3


@dataclass(eq=False)
class ShareLink:
    editor: str
    role: Role
    expires: float
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)
    created: float = field(default_factory=time.time)
    ending: str | None = None  # why it no longer works
    ended: Changed = field(default_factory=Changed)
    made: list[str] = field(default_factory=list)  # the files that count towards its quota
    requests: Rate = field(default_factory=lambda: Rate(200, 1000, "requests"))
    inputs: Rate = field(default_factory=lambda: Rate(200, 200, "inputs"))
    commands: Rate = field(default_factory=lambda: Rate(1, 20, "commands"))
    searches: Rate = field(default_factory=lambda: Rate(10, 100, "searches of the log"))
    # Held while a guest's file is being made, so that several at once cannot pass the quota.
    making: threading.Lock = field(default_factory=threading.Lock)


@dataclass(frozen=True)
class Caller:
    role: Role
    person: str  # one browser or script; all of the owner's are one person
    share: ShareLink | None = None
    tab: str = "api"
    door: Interface = field(default="page", compare=False)

    def made(self, file: str | None) -> None:
        if self.share and file:
            self.share.made.append(file)

    @property
    def holder(self) -> str:
        """Whose keys a release lets go of."""
        return f"{self.person}/{self.tab}"


OWNER = Caller(Role.OWNER, "owner")
