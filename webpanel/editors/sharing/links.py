"""Share links. They live in memory, so they end with the panel."""

import secrets
import threading
import time
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from webpanel.bridges.errors import NotFound, Refused
from webpanel.editors.attention import Signal
from webpanel.editors.limits import Rate

Door = Literal["page", "api", "cli", "mcp"]
MAX_LINKS = 20
QUOTA_BYTES = 500_000_000


class Role(IntEnum):
    WATCH = 1
    PLAY = 2
    OWNER = 3


@dataclass(eq=False)
class Share:
    editor: str
    role: Role
    expires: float
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)
    created: float = field(default_factory=time.time)
    ending: str | None = None  # why it no longer works
    ended: Signal = field(default_factory=Signal)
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
    share: Share | None = None
    tab: str = "api"
    door: Door = field(default="page", compare=False)

    def made(self, file: str | None) -> None:
        if self.share and file:
            self.share.made.append(file)

    @property
    def holder(self) -> str:
        """Whose keys a release lets go of."""
        return f"{self.person}/{self.tab}"


OWNER = Caller(Role.OWNER, "owner")


class Links:
    def __init__(self) -> None:
        self.changed = Signal()
        self._shares: dict[str, tuple[Share, threading.Timer]] = {}

    @property
    def live(self) -> list[Share]:
        shares = [share for share, _ in self._shares.copy().values()]
        for share in shares:
            # The timer stands still while the machine sleeps.
            if time.time() >= share.expires:
                self._end(share.id, "This link has expired.")
        return [share for share in shares if not share.ending]

    def add(self, editor: str, role: Role, seconds: float) -> Share:
        if len(self.live) >= MAX_LINKS:
            raise Refused(f"There are {MAX_LINKS} links already. End one first.")
        share = Share(editor, role, time.time() + seconds)
        timer = threading.Timer(seconds, self._end, (share.id, "This link has expired."))
        timer.daemon = True
        self._shares[share.id] = share, timer
        timer.start()
        self.changed.fire()
        return share

    def revoke(self, id: str) -> None:
        if not self._end(id, "The owner has ended this link."):
            raise NotFound("There is no such link. It may have expired.")

    def end_all(self, why: str, editor: str | None = None) -> None:
        for share in self.live:
            if editor in (None, share.editor):
                self._end(share.id, why)

    def _end(self, id: str, why: str) -> bool:
        share, timer = self._shares.pop(id, (None, None))
        if share and timer:
            timer.cancel()
            share.ending = why
            share.ended.fire()
            self.changed.fire()
        return share is not None
