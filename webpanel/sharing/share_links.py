"""Share links. They live in memory, so they end with the panel."""

import threading
import time
from weakref import WeakSet

from webpanel.core.callers import Role
from webpanel.core.errors import NotFound, Refused
from webpanel.core.signals import Changed, Signal
from webpanel.editor import Editor
from webpanel.sharing.guest import ShareLink
from webpanel.sharing.rights import shared
from webpanel.system.owner_token import OwnerToken
from webpanel.system.privacy import keep_secret

MAX_LINKS = 20
CHECK_SECONDS = 2.0
FAREWELL_SECONDS = 0.5


class ShareLinks:
    def __init__(self, token: OwnerToken, editor_removed: Signal[Editor]) -> None:
        self.changed = Changed()
        self._token = token
        self._links: dict[str, ShareLink] = {}
        self._followed: WeakSet[Editor] = WeakSet()
        # Whoever had the old token may have made some.
        token.replaced.connect(lambda: self._end_all("The owner has signed everyone out."))
        editor_removed.connect(lambda editor: self._end_all("This Editor has been removed from the panel.", editor.id))

    @property
    def live(self) -> list[ShareLink]:
        links = list(self._links.copy().values())
        for link in links:
            if time.time() >= link.expires:
                self._end(link.id, "This link has expired.")
        return [link for link in links if not link.ending]

    def add(self, editor: Editor, role: Role, seconds: float, label: str = "") -> ShareLink:
        if len(self.live) >= MAX_LINKS:
            raise Refused(f"There are {MAX_LINKS} links already. End one first.")
        link = ShareLink(editor.id, role, time.time() + seconds, label)
        keep_secret(link.token)
        shared(editor).files.admit(link)
        self._links[link.id] = link
        shared(editor).presence.add_link(link)
        if editor not in self._followed:
            self._followed.add(editor)
            editor.closing.connect(lambda deadline: self._say_farewell(editor))
        threading.Thread(target=self._watch, args=(link,), name="share link", daemon=True).start()
        self.changed.fire()
        return link

    def revoke(self, id: str) -> None:
        if not self._end(id, "The owner has ended this link."):
            raise NotFound("There is no such link. It may have expired.")

    def _watch(self, link: ShareLink) -> None:
        """A link ends on time, and with the owner's token, even if nobody asks for anything."""
        ended = threading.Event()
        with link.ended.listening(ended.set):
            while link in self.live and not ended.wait(min(CHECK_SECONDS, link.expires - time.time())):
                self._token.current()

    def _say_farewell(self, editor: Editor) -> None:
        """Waits until the guests' pages have been told, since afterwards they could only guess."""
        presence, gone = shared(editor).presence, threading.Event()
        links = presence.links

        def look() -> None:
            if not any(map(presence.names_on, links)):
                gone.set()

        with presence.changed.listening(look):
            self._end_all("The panel was stopped, so this link has ended.", editor.id)
            look()
            gone.wait(FAREWELL_SECONDS)

    def _end_all(self, why: str, editor: str | None = None) -> None:
        for link in self.live:
            if editor in (None, link.editor):
                self._end(link.id, why)

    def _end(self, id: str, why: str) -> bool:
        if link := self._links.pop(id, None):
            link.ending = why
            link.ended.fire()
            self.changed.fire()
        return link is not None
