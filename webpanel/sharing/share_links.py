"""Share links. They live in memory, so they end with the panel."""

import threading
import time

from webpanel.core.callers import Role
from webpanel.core.errors import NotFound, Refused
from webpanel.core.signals import Changed
from webpanel.sharing.guest import ShareLink

MAX_LINKS = 20


class ShareLinks:
    def __init__(self) -> None:
        self.changed = Changed()
        self._shares: dict[str, tuple[ShareLink, threading.Timer]] = {}

    @property
    def live(self) -> list[ShareLink]:
        shares = [share for share, _ in self._shares.copy().values()]
        for share in shares:
            # The timer stands still while the machine sleeps.
            if time.time() >= share.expires:
                self._end(share.id, "This link has expired.")
        return [share for share in shares if not share.ending]

    def add(self, editor: str, role: Role, seconds: float) -> ShareLink:
        if len(self.live) >= MAX_LINKS:
            raise Refused(f"There are {MAX_LINKS} links already. End one first.")
        share = ShareLink(editor, role, time.time() + seconds)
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
