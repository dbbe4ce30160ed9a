"""What a caller gets of an Editor. `Rights` is the owner's form, and `GuestRights` holds each way a guest's differs."""

import math
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from msgspec.structs import astuple, replace

from webpanel.bridges.inputs import Input, LongPress, Swipe, Tap
from webpanel.connection.connection import Ask
from webpanel.connection.state import Snapshot
from webpanel.core.callers import Caller
from webpanel.core.errors import Forbidden
from webpanel.core.portions import PORTION_CHARACTERS
from webpanel.core.signals import Changed
from webpanel.editor import Editor, Summary
from webpanel.features.console.history import MAX_ENTRIES
from webpanel.features.console.search import Filter, Search
from webpanel.features.recording.recorders import RecorderStatuses
from webpanel.outputs.folder import OutputFile
from webpanel.outputs.images import LAN_SIDE
from webpanel.sharing.guest import Guest
from webpanel.sharing.guest_files import GuestFiles
from webpanel.sharing.guest_reads import GuestReads, GuestScene
from webpanel.sharing.guest_words import worded_for
from webpanel.sharing.presence import Presence

HOLD_SECONDS = 1.0
GUEST_DETAILS = {
    "not-running": "The owner has closed Unity. This page carries on when it is back.",
    "no-bridge": "The panel cannot reach Unity. This page carries on when the owner has connected it.",
    "blocked": "Unity is waiting for the owner. This page carries on afterwards.",
}


class PictureLimits(NamedTuple):
    longest_side: int
    unpainted: int  # how many frames may be on their way
    as_jpeg: bool


class SharedEditor:
    """What all the callers of one Editor have in common."""

    def __init__(self, editor: Editor) -> None:
        self.presence = Presence(editor.input, editor.recorders.replay, editor.connection.clock)
        self.files = GuestFiles(editor.library, editor.bridges.all)
        self.reads = GuestReads(editor.connection)
        self.ask: Ask = self.reads.ask
        self.scene = GuestScene(editor.connection, editor.scene.readings, self.ask)


def shared(editor: Editor) -> SharedEditor:
    found: SharedEditor | None = editor.extensions.get("sharing")
    return found or editor.extensions.setdefault("sharing", SharedEditor(editor))


class Rights:
    is_guest = False  # for choosing words, never for deciding
    expires: float | None = None
    ended: Changed | None = None  # fires when the caller is put out
    picture = PictureLimits(100_000, 2, as_jpeg=False)
    log_rows = MAX_ENTRIES
    may_save_scenes = True
    may_end_any_pause = True  # or only one that was made through the panel
    may_choose_timing = True
    may_record_text = True
    may_use_unitys_recorder = True

    def __init__(self, editor: Editor, caller: Caller) -> None:
        self.editor, self.caller = editor, caller
        self.presence = shared(editor).presence
        self.ask: Ask = editor.connection.ask  # for reading Unity
        self.scene = editor.scene

    @property
    def name(self) -> str | None:
        """None for the owner."""
        return None

    def refresh(self) -> None:
        self.editor.connection.fresh(0.05)

    def summary(self) -> Summary:
        return self.editor.summary()

    def state(self) -> Snapshot:
        return self.editor.connection.state

    def links(self) -> tuple[str, ...]:
        """The ids of the Editor's share links."""
        return tuple(link.id for link in self.presence.links)

    def worded(self, message: str | None) -> str | None:
        """With only the advice that the caller can follow."""
        return message and worded_for(self.caller, message)

    def recorders(self) -> RecorderStatuses:
        statuses = astuple(self.editor.recorders.status)
        return RecorderStatuses(*(replace(it, message=self.worded(it.message)) for it in statuses))

    def scrub(self, text: str) -> str:
        return text

    def search(self, wanted: Filter) -> Search:
        return Search(wanted)

    def count_command(self) -> None:
        """Raises if there have been too many."""

    def count_streamed_read(self) -> None:
        """Raises if there have been too many. `ask` counts the reads that take a turn."""

    def allow_input(self, wanted: Input) -> Input:
        return wanted

    def files(self) -> list[OutputFile]:
        return self.editor.library.files()

    def file(self, id: str) -> OutputFile:
        return self.editor.library.get(id)

    def making_file(self) -> AbstractContextManager[None]:
        return nullcontext()

    def has_room(self) -> bool:
        return True

    @property
    def history_since(self) -> float:
        """How far back a report may reach, by the monotonic clock."""
        return -math.inf

    def may_stop(self, starter: Caller | None) -> bool:
        """What this caller started, or with None, another client of Unity."""
        return True


class GuestRights(Rights):
    is_guest = True
    # Over a slow network, a second frame would be old by the time it arrived.
    picture = PictureLimits(LAN_SIDE, 1, as_jpeg=True)
    log_rows = 5000
    may_save_scenes = False
    may_end_any_pause = False
    may_choose_timing = False
    may_record_text = False
    may_use_unitys_recorder = False  # only our own encoder can be stopped at a number of bytes

    def __init__(self, editor: Editor, guest: Guest) -> None:
        super().__init__(editor, guest)
        self._link, common = guest.link, shared(editor)
        self.expires, self.ended = self._link.expires, self._link.ended
        self.ask, self.scene, self._files = common.ask, common.scene, common.files

    @property
    def name(self) -> str:
        return self.presence.name_of(self.caller)

    def refresh(self) -> None:
        self.editor.connection.fresh(0.25, exact=False)

    def summary(self) -> Summary:
        """A dialog's text, or an exception's, can name or quote anything in the project."""
        summary = self.editor.summary()
        return replace(
            summary,
            dialog=None,
            stream=replace(summary.stream, reasons={}),
            detail=self._detail(summary.state, summary.detail),
            notices=[worded_for(self.caller, notice) for notice in summary.notices],
        )

    def state(self) -> Snapshot:
        now = self.editor.connection.state
        return replace(now, dialog=None, detail=self._detail(now.state, now.detail))

    def _detail(self, state: str, detail: str) -> str:
        return GUEST_DETAILS.get(state) or worded_for(self.caller, detail)

    def links(self) -> tuple[str, ...]:
        return ()

    def scrub(self, text: str) -> str:
        return self.editor.scrub(text)

    def search(self, wanted: Filter) -> Search:
        self._link.searches.spend()
        if wanted.regex:
            raise Forbidden("Guests can search by text only. Turn off regular expressions.")
        return Search(wanted, self.editor.scrub, PORTION_CHARACTERS)

    def count_command(self) -> None:
        self._link.commands.spend()

    def count_streamed_read(self) -> None:
        shared(self.editor).reads.count()

    def allow_input(self, wanted: Input) -> Input:
        self._link.inputs.spend()
        # Nothing else reaches Unity during a hold, not even the owner's Stop.
        if isinstance(wanted, LongPress | Tap | Swipe):
            return replace(wanted, seconds=min(wanted.seconds, HOLD_SECONDS))
        return wanted

    def files(self) -> list[OutputFile]:
        return self._files.files(self._link)

    def file(self, id: str) -> OutputFile:
        return self._files.get(self._link, id)

    def making_file(self) -> AbstractContextManager[None]:
        return self._files.making(self._link)

    def has_room(self) -> bool:
        return self._files.has_room(self._link)

    @property
    def history_since(self) -> float:
        return self._files.admitted_at(self._link)

    def may_stop(self, starter: Caller | None) -> bool:
        return isinstance(starter, Guest) and starter.link is self._link


def rights_of(editor: Editor, caller: Caller) -> Rights:
    return GuestRights(editor, caller) if isinstance(caller, Guest) else Rights(editor, caller)


def only_editor(caller: Caller) -> str | None:
    """The id of the one Editor that a caller may know of. None for all."""
    return caller.link.editor if isinstance(caller, Guest) else None
