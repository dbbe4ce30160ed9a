"""Who is at an Editor, who has the controls, and where their clicks land."""

import threading
import unicodedata
from collections import deque
from functools import lru_cache
from itertools import count

from msgspec import Struct

from webpanel.bridges.model import PlayCommand
from webpanel.core.callers import OWNER, Caller, Role
from webpanel.core.clock import Clock
from webpanel.core.errors import Refused
from webpanel.core.signals import Changed
from webpanel.features.input.queue import InputQueue
from webpanel.features.recording.replay import Replay
from webpanel.sharing.guest import Guest, ShareLink

LAPSE_SECONDS = 10.0
MAX_NAME = 24


class Person(Struct, frozen=True):
    name: str
    role: str
    has_controls: bool
    is_you: bool


class SeenClick(Struct, frozen=True):
    number: int
    holder: str
    name: str
    x: float
    y: float


class SeenCommand(Struct, frozen=True):
    at: float
    person: str
    name: str
    command: PlayCommand


class Presence:
    def __init__(self, input_queue: InputQueue, replay: Replay, clock: Clock) -> None:
        self.changed = Changed()
        self.clicks: deque[SeenClick] = deque(maxlen=20)
        self.last_command: SeenCommand | None = None
        self.is_kept = False  # by the owner, so that the controls do not lapse
        self.links: tuple[ShareLink, ...] = ()
        self._input_queue, self._replay, self._clock = input_queue, replay, clock
        self._tabs: dict[Caller, str] = {}
        self._controller: Caller | None = None
        self._active_at = 0.0
        guests, self._clicks = count(1), count(1)
        # Remembered, since a guest leaves and enters again at each change of page.
        self._numbered = lru_cache(200)(lambda person: f"Guest {next(guests)}")
        self._lock = threading.RLock()

    @property
    def controller(self) -> Caller | None:
        with self._lock:
            current = self._controller
            if current and (current.person == self._replaying or self._input_queue.holds_for(current.person)):
                self._active_at = self._clock.now()
            return current if self.is_kept or self._clock.now() - self._active_at < LAPSE_SECONDS else None

    @property
    def _replaying(self) -> str | None:
        return self._replay.person if self._replay.status.active else None

    def name_of(self, caller: Caller) -> str:
        if caller.role == Role.OWNER:
            return "Owner"
        return next((name for tab, name in self._tabs.copy().items() if tab.person == caller.person), "A guest")

    def people(self, asker: Caller) -> list[Person]:
        controller = self.controller
        tabs = {tab.person: tab for tab in [*([controller] if controller else []), *self._tabs.copy()]}
        return [
            Person(
                self.name_of(tab),
                tab.role.name.lower(),
                bool(controller and controller.person == id),
                id == asker.person,
            )
            for id, tab in sorted(tabs.items(), key=lambda pair: pair[0] != OWNER.person)
        ]

    def names_on(self, link: ShareLink) -> list[str]:
        tabs = self._tabs.copy().items()
        return list({tab.person: name for tab, name in tabs if isinstance(tab, Guest) and tab.link is link}.values())

    def add_link(self, link: ShareLink) -> None:
        with self._lock:
            self.links += (link,)
        link.ended.connect(self._drop_ended)
        self.changed.fire()

    def enter(self, caller: Caller) -> None:
        with self._lock:
            is_owner = caller.role == Role.OWNER
            known = any(tab.person == caller.person for tab in self._tabs)
            self._tabs[caller] = self.name_of(caller) if known or is_owner else self._numbered(caller.person)
        self.changed.fire()

    def leave(self, caller: Caller) -> None:
        with self._lock:
            del self._tabs[caller]
            is_gone = not any(tab.person == caller.person for tab in self._tabs)
            # A replay is started on one page and watched on another.
            if is_gone and caller.role != Role.OWNER and self._replaying != caller.person:
                self.give_up(caller)
        self.changed.fire()

    def rename(self, caller: Caller, typed: str) -> None:
        # Control characters could reorder or hide the text around a name.
        name = " ".join("".join(c for c in typed if unicodedata.category(c)[0] != "C").split())[:MAX_NAME]
        if unicodedata.normalize("NFKC", name).casefold() in ("owner", "you"):
            name += " (guest)"
        with self._lock:
            self._tabs.update({tab: name for tab in self._tabs if name and tab.person == caller.person})
        self.changed.fire()

    def why_not(self, caller: Caller) -> str | None:
        """Why the caller cannot have the controls. The owner always can, and a guest only when they are free."""
        current = self.controller
        if not current or current.person == caller.person or caller.role == Role.OWNER:
            return None
        if self.is_kept:
            return "The owner is keeping the controls. Ask them to let go."
        return f"{self.name_of(current)} has the controls. They are free after {LAPSE_SECONDS:g} s without input."

    def check_free(self, caller: Caller) -> None:
        if reason := self.why_not(caller):
            raise Refused(reason, code="no-control")

    def keep(self, owner: Caller, *, is_kept: bool) -> None:
        with self._lock:
            self.take(owner)
            self.is_kept = is_kept
        self.changed.fire()

    def take(self, caller: Caller) -> None:
        with self._lock:
            self.check_free(caller)
            current, before = self.controller, self._controller
            self._controller, self._active_at = caller, self._clock.now()
            if before and before.person != caller.person:
                self._hand_over(before)
        if not current or current.person != caller.person:
            self.changed.fire()

    def give_up(self, caller: Caller) -> None:
        with self._lock:
            if self._controller and self._controller.person == caller.person:
                self._controller, self.is_kept = None, False
                self._hand_over(caller)
        self.changed.fire()

    def saw_command(self, caller: Caller, command: PlayCommand) -> None:
        self.last_command = SeenCommand(self._clock.now(), caller.person, self.name_of(caller), command)
        self.changed.fire()

    def saw_click(self, caller: Caller, x: float, y: float) -> None:
        self.clicks.append(SeenClick(next(self._clicks), caller.holder, self.name_of(caller), x, y))
        self.changed.fire()

    def _drop_ended(self) -> None:
        with self._lock:
            self.links = tuple(link for link in self.links if not link.ending)
            self.is_kept &= bool(self.links)
            if self._controller and self._controller.ending:
                self.give_up(self._controller)
        self.changed.fire()

    def _hand_over(self, giver: Caller) -> None:
        self._replay.stop_for(giver.person)
        self._input_queue.let_go_for(giver.person)
