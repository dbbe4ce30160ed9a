"""What differs between the two listeners: the names that each answers to, and the tokens that each accepts."""

import re
from dataclasses import dataclass, field
from typing import Protocol

from flask import abort

from webpanel.core.callers import OWNER, Caller, Interface
from webpanel.core.rate import Rate
from webpanel.sharing.share_links import ShareLinks
from webpanel.system.owner_token import OwnerToken

LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?")
DAY = 24 * 3600


class Grant(Protocol):
    """What a token stands for: the owner, or a share link."""

    token: str

    def admit(self, person: str, interface: Interface = "page", client: str = "") -> Caller:
        """The caller of one request."""


@dataclass
class OwnerGrant:
    token: str

    def admit(self, person: str, interface: Interface = "page", client: str = "") -> Caller:
        return Caller(OWNER.role, OWNER.person, f"{interface}-{client}", interface)


class Admission(Protocol):
    how_to_sign_in: str
    cookie_seconds: int

    def origins_for(self, host: str) -> list[str]:
        """Our own origins under this Host header. Aborts if it is not ours."""

    def grants(self) -> list[Grant]: ...

    def saw_wrong_token(self) -> None: ...


@dataclass
class OwnerAdmission:
    token: OwnerToken
    cookie_seconds: int = 365 * DAY
    how_to_sign_in: str = (
        "You are not signed in. Open the link that webpanel printed, or run webpanel again to see the current one. "
        "Scripts send its token as Authorization: Bearer TOKEN."
    )

    def origins_for(self, host: str) -> list[str]:
        # Any port, since an SSH tunnel may change it.
        if not LOOPBACK.fullmatch(host):
            abort(403, "This panel answers only to 127.0.0.1 and localhost. Use one of those in the address.")
        return [f"http://{host}"]

    def grants(self) -> list[Grant]:
        return [OwnerGrant(token)] if (token := self.token.current()) else []

    def saw_wrong_token(self) -> None:
        """Nothing may lock the owner out."""


@dataclass
class GuestAdmission:
    links: ShareLinks
    authority: str
    names: tuple[str, ...]
    cookie_seconds: int = 7 * DAY
    how_to_sign_in: str = "This link is wrong, or has expired or been ended. Ask the owner for a new one."
    wrong_tokens: Rate = field(default_factory=lambda: Rate(1, 20, "wrong tokens"))

    def origins_for(self, host: str) -> list[str]:
        proxies = [f"https://{name}" for name in self.names]
        if host in (self.authority, self.authority.removesuffix(":80")):
            # A proxy may put its own name in Origin and ours in Host.
            return [f"http://{host}", *proxies]
        if re.sub(r":\d{1,5}$", "", host) not in self.names:
            abort(403, "This name is not allowed. Use the address in your link, or ask the owner for --allow-host.")
        return [f"http://{host}", f"https://{host}"]

    def grants(self) -> list[Grant]:
        return [*self.links.live]

    def saw_wrong_token(self) -> None:
        """Right tokens always pass, so that one guest cannot lock the others out."""
        self.wrong_tokens.spend()
