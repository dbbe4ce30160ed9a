"""Opens the guests' listener with the first link, and closes it with the last."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from flask import Flask

from webpanel.core.callers import Role
from webpanel.core.errors import BadInput, Refused
from webpanel.editor import Editor
from webpanel.sharing.guest import ShareLink
from webpanel.sharing.share_links import ShareLinks
from webpanel.web.guests.addresses import Address, addresses
from webpanel.web.server import GUEST_LIMITS, Server, listen

DEFAULT_PORTS = range(8800, 8820)


@dataclass(frozen=True)
class ShareOptions:
    host: str | None = None
    port: int | None = None
    names: tuple[str, ...] = ()  # other names that guests may use for it, such as a reverse proxy's


class GuestListener:
    def __init__(self, links: ShareLinks, options: ShareOptions, create_app: Callable[[str], Flask]) -> None:
        """`create_app` takes the listener's host and port, as a URL spells them."""
        self.options = options
        self.address: str | None = None
        self.links = links
        self.create_app = create_app
        self._open: tuple[Server, str] | None = None
        self._lock = threading.RLock()
        self.links.changed.connect(self._close_if_unused)

    def choices(self) -> list[Address]:
        """None when the address is settled: by the command line, or by the links that exist."""
        return [] if self.options.host or self._open else addresses()

    def share(self, editor: Editor, role: Role, seconds: float, address: str | None, label: str = "") -> ShareLink:
        with self._lock:
            settled = self.options.host or self.address
            if settled and address not in (None, settled):
                raise Refused(f"Guests are served on {settled} alone. Leave the address out.")
            if self._open is None:
                self._start(settled or self._choose(address))
            return self.links.add(editor, role, seconds, label)

    def urls(self, share: ShareLink) -> list[str]:
        origins = [f"http://{self._open[1]}"] if self._open else []
        return [f"{origin}/?token={share.token}" for origin in origins + [f"https://{it}" for it in self.options.names]]

    def _choose(self, wanted: str | None) -> str:
        choices = addresses()
        if wanted is None:
            # An address on the open internet is never taken unasked.
            wanted = next((choice.address for choice in choices if choice.private), None)
        elif wanted not in [choice.address for choice in choices]:
            raise BadInput("That is not one of this machine's addresses. See GET /api/addresses.")
        if wanted is None:
            raise Refused("This machine is on no local network. Connect it to one, or start with --share-host.")
        return wanted

    def _start(self, address: str) -> None:
        ports = DEFAULT_PORTS if self.options.port is None else [self.options.port]
        socket = listen(address, ports, "--share-host and --share-port")
        authority = f"{f'[{address}]' if ':' in address else address}:{socket.getsockname()[1]}"
        self._open, self.address = (Server(self.create_app(authority), socket, GUEST_LIMITS), authority), address

    def _close_if_unused(self) -> None:
        with self._lock:
            if not self.links.live and self._open:
                self._open[0].close()
                self._open = self.address = None
