"""A share link, and a caller who came in by one."""

import secrets
import threading
import time
from dataclasses import dataclass, field

from webpanel.core.callers import Caller, Interface, Role
from webpanel.core.rate import Rate
from webpanel.core.signals import Changed


@dataclass(eq=False)
class ShareLink:
    editor: str
    role: Role
    expires: float
    label: str = ""  # the owner's note of whom it is for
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

    def admit(self, person: str, interface: Interface = "page", client: str = "") -> Caller:
        """A guest is one client whatever it says, or each new name would get an input queue of its own."""
        self.requests.spend()
        return Guest(self.role, f"{self.id}-{person}", interface, interface, link=self)


@dataclass(frozen=True, kw_only=True)
class Guest(Caller):
    link: ShareLink

    @property
    def ending(self) -> str | None:
        return self.link.ending

    def made(self, file: str | None) -> None:
        if file:
            self.link.made.append(file)
