"""Which of a project's files guests see, and how much they may add."""

import math
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from webpanel.bridges.capabilities import Bridge
from webpanel.core.errors import NotFound, Overloaded, Refused, StorageError
from webpanel.outputs.contents import facts_of
from webpanel.outputs.folder import OutputFile
from webpanel.outputs.library import OWN, Library
from webpanel.sharing.guest import ShareLink

QUOTA_BYTES = 500_000_000
OUR_CAPTURES = re.compile(r"(screenshot|video)_\d{4}-\d\d-\d\d_")
# File times come from a coarser clock than a link's.
CLOCK_SLACK = 0.02
# A video's length counts its last frame in full.
LAST_FRAME_SECONDS = 1.0


class FileSet:
    """Knows a file by its id, which lasts while it grows, and by its size and time, which a copy keeps."""

    def __init__(self, files: Iterable[OutputFile] = ()) -> None:
        self._keys = {key for file in files for key in (file.id, _stamp(file))}

    def __contains__(self, file: OutputFile) -> bool:
        return file.id in self._keys or _stamp(file) in self._keys

    def add(self, file: OutputFile) -> None:
        self._keys |= {file.id, _stamp(file)}

    def discard(self, file: OutputFile) -> None:
        self._keys -= {file.id, _stamp(file)}


class LinkStart(NamedTuple):
    at: float  # by the monotonic clock
    older: FileSet  # what was there already, finished or not


class GuestFiles:
    def __init__(self, library: Library, bridges: list[Bridge]) -> None:
        self._library, self._bridges = library, bridges
        self._links: dict[ShareLink, LinkStart] = {}
        # Not by name, so that a new file under an old name is not shared by accident.
        self._shown: set[tuple[int, float]] = set()
        self._hidden = FileSet()
        # Whether a renamed capture shows the game, which only its first name could tell.
        self._renamed: dict[tuple[str, tuple[int, float]], bool | None] = {}

    def admit(self, share: ShareLink) -> None:
        """Until this is called, a link gets no file."""
        self._links[share] = LinkStart(time.monotonic(), FileSet(self._library.files()))
        for ended in [other for other in self._links.copy() if other.ending]:
            self._links.pop(ended, None)

    def admitted_at(self, share: ShareLink) -> float:
        admission = self._links.get(share)
        return admission.at if admission else math.inf

    def is_shared(self, file: OutputFile) -> bool:
        """Whether any guest can get it, or the next one could."""
        live = (share for share in self._links.copy() if not share.ending)
        return self._is_marked(file) or any(self._shows(file, share) for share in live)

    def can_share(self, file: OutputFile) -> bool:
        """Never scene dumps, test results or captures of Editor windows, which can hold source code."""
        return file.kind in ("recording", "report") or (
            file.kind in ("video", "screenshot") and self._shows_game(file) is not False
        )

    def mark(self, file: OutputFile, *, shared: bool) -> None:
        if shared and not self.can_share(file):
            raise Refused("Only the game's videos, screenshots, recordings and reports can be shared.")
        (self._shown.add if shared else self._shown.discard)(_stamp(file))
        (self._hidden.discard if shared else self._hidden.add)(file)

    def carry_over(self, old: OutputFile, new: OutputFile) -> OutputFile:
        """For a file that was renamed or rewritten: the same guests get it as before."""
        if _stamp(old) in self._shown:
            self._shown.add(_stamp(new))
        for files in (self._hidden, *(admission.older for admission in self._links.copy().values())):
            if old in files:
                files.add(new)
            else:
                files.discard(new)  # Another file may have had that name.
        self._renamed[new.id, _stamp(new)] = self._shows_game(old)
        for link in self._links.copy():
            if old.id in link.made:
                link.made.append(new.id)
        return new

    def files(self, share: ShareLink) -> list[OutputFile]:
        return [_alone(file) for file in self._library.files() if self._shows(file, share)]

    def get(self, share: ShareLink, id: str) -> OutputFile:
        try:
            if self._shows(file := self._library.get(id), share):
                return _alone(file)
        except NotFound:
            pass
        # The same whether or not it exists.
        raise NotFound("That file is not shared with you.")

    def has_room(self, share: ShareLink) -> bool:
        return sum(file.size for file in self._library.files() if file.id in share.made) < QUOTA_BYTES

    @contextmanager
    def making(self, share: ShareLink) -> Iterator[None]:
        if not share.making.acquire(timeout=1):
            raise Overloaded("Another file is being made through this link. Wait for it.")
        try:
            if not self.has_room(share):
                raise StorageError(f"This link has made its {QUOTA_BYTES // 10**6} MB. Ask the owner.", code="quota")
            yield
        finally:
            share.making.release()

    def _is_marked(self, file: OutputFile) -> bool:
        return _stamp(file) in self._shown and self.can_share(file)

    def _shows(self, file: OutputFile, share: ShareLink) -> bool:
        if self._is_marked(file):
            return True
        admission = self._links.get(share)
        if admission is None or file in self._hidden or file in admission.older:
            return False
        is_capture = file.kind in ("video", "screenshot")
        if not (self._shows_game(file) if is_capture else self.can_share(file)):
            return False
        # What the link made itself is new, whatever the system's clock has been set to since.
        return _is_fit(file, since=-math.inf if file.id in share.made else share.created - CLOCK_SLACK)

    def _shows_game(self, file: OutputFile) -> bool | None:
        """None when its name says neither."""
        if (key := (file.id, _stamp(file))) in self._renamed:
            return self._renamed[key]
        if file.id.startswith(f"{OWN}/") and OUR_CAPTURES.match(file.name):
            return True
        verdicts = {bridge.shows_game(file.name) for bridge in self._bridges}
        return False if False in verdicts else True if True in verdicts else None


def _is_fit(file: OutputFile, *, since: float) -> bool:
    """Whether all of it comes from after this Unix time, and none of it is typed text."""
    if file.modified < since:
        return False
    if file.kind == "screenshot":
        return True
    facts = facts_of(file)
    if facts.seconds is None:
        # An unfinished video cannot say. Anything else that cannot be read might hold anything.
        return file.kind == "video"
    began = facts.began or file.modified - facts.seconds + (LAST_FRAME_SECONDS if file.kind == "video" else 0)
    return began >= since and not facts.has_typed_text


def _stamp(file: OutputFile) -> tuple[int, float]:
    return file.size, file.modified


def _alone(file: OutputFile) -> OutputFile:
    """Side files name local paths."""
    return replace(file, side_files=[], keeps=None)
