"""The history of C# runs: one JSON file each, in `.webpanel/code/history/`."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from webpanel.bridges.scripting import CodeOutcome, State
from webpanel.core.errors import BadInput, NotFound
from webpanel.core.format_versions import NewerVersion, refuse_newer
from webpanel.core.validation import explain
from webpanel.outputs.library import Library
from webpanel.outputs.saved_code import listed
from webpanel.system import disk
from webpanel.system.paths import text_of

KEPT = 200
MAX_BYTES = 16 << 20
MAX_TITLE = 120
Unread = Literal["newer", "damaged"]


class CodeRun(Struct, frozen=True):
    version: Literal[1]
    id: str
    started: float
    bridge: str
    code: str
    outcome: CodeOutcome
    seconds: float | None = None


class Heading(Struct, frozen=True):
    id: str
    started: float
    state: State
    title: str


class CodeHistory:
    def __init__(self, library: Library) -> None:
        self._library, self._folder = library, library.home / "code" / "history"

    def headings(self) -> list[Heading]:
        """Newest first. A file that cannot be read is left out, and left alone."""
        return [found for found in self._survey() if isinstance(found, Heading)]

    def newer(self) -> int:
        """How many were left out because a newer webpanel wrote them."""
        return self._survey().count("newer")

    def _survey(self) -> list[Heading | Unread]:
        found = []
        for id, file in sorted(listed(self._folder, ".json").items(), reverse=True):
            with suppress(OSError):
                facts = file.stat()
                found.append(_heading(id, file, (facts.st_ino, facts.st_mtime_ns, facts.st_size)))
        return found

    def get(self, id: str) -> CodeRun:
        if file := listed(self._folder, ".json").get(id):
            return _read(file)
        raise NotFound(f"That run is not in the history, which keeps the newest {KEPT}.")

    def record(self, run: CodeRun) -> None:
        file = self._library.prepare(self._folder) / f"{run.id}.json"
        disk.replace(file, msgspec.json.format(msgspec.json.encode(run)) + b"\n")
        old = {heading.id for heading in self.headings()[KEPT:]} - {run.id}
        for id in old:
            with suppress(OSError):
                (self._folder / f"{id}.json").unlink()


def _read(file: Path) -> CodeRun:
    unreadable = f"{text_of(file.name)} cannot be read as a run"
    try:
        if file.stat().st_size > MAX_BYTES:
            raise BadInput(f"{unreadable}: it is over {MAX_BYTES >> 20} MiB.")
        content = file.read_bytes()
        refuse_newer(content, "This run")
        return msgspec.json.decode(content.decode("utf-8-sig"), type=CodeRun)
    except OSError as error:
        raise BadInput(f"{unreadable}: {error.strerror}.") from None
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise BadInput(f"{unreadable}: {explain(error, CodeRun)}.") from None


@lru_cache(maxsize=8 * KEPT)
def _heading(id: str, file: Path, _edition: object) -> Heading | Unread:
    try:
        run = _read(file)
    except BadInput as problem:
        return "newer" if isinstance(problem, NewerVersion) else "damaged"
    lines = [line for line in map(str.strip, run.code.splitlines()) if line and not line.startswith("using ")]
    return Heading(id, run.started, run.outcome.state, " ".join(lines)[:MAX_TITLE] or run.code[:MAX_TITLE])
