"""The log."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from webpanel.actions.table import Arguments, Attachment, action
from webpanel.bridges.capabilities import LogClearing
from webpanel.core.callers import Role
from webpanel.core.portions import PORTION_CHARACTERS, is_full, portion
from webpanel.editor import Editor, Summary
from webpanel.features.console.history import LogEntry
from webpanel.features.console.search import Filter, Seq, matching, row_of, rows
from webpanel.features.scripts.excerpts import Excerpt, excerpt
from webpanel.features.scripts.files import completed
from webpanel.sharing.rights import Rights

MAX_GAPS = 10


class LogQuery(Filter, frozen=True):
    after: Seq | None = None
    before: Seq | None = None
    limit: Annotated[int, Meta(ge=1, le=1_000_000)] = 1000
    fresh: bool = True  # read Unity's Console first


class LogDownload(Filter, frozen=True):
    format: Literal["text", "jsonl"] = "text"


class Place(Arguments, frozen=True):
    file: Annotated[str, Meta(max_length=1000)]
    line: Annotated[int, Meta(ge=1)]


@action("GET", "logs", Role.WATCH)
def logs(editor: Editor, arguments: LogQuery, rights: Rights) -> dict[str, Any]:
    """Log entries, oldest first: the next ones past `after`, or else the newest. `gaps` says what may be missing."""
    history = editor.console.history
    unread = editor.console.catch_up_if_calm(on_request=True, ask=rights.ask) if arguments.fresh else None
    last = history.last_seq
    before = last + 1 if arguments.before is None else arguments.before
    limit = min(arguments.limit, rights.log_rows)
    search = rights.search(arguments)
    entries = rows(history, search, arguments.after or 0, before, limit, newest=arguments.after is None)
    full = is_full(entries, limit, search.characters)
    after = max(arguments.after or 0, arguments.floor)
    # A full page covers only as far as it reaches.
    if full and arguments.after is None:
        after = (entries[0].first or entries[0].seq) - 1
    elif full:
        before = entries[-1].seq + 1
    return {
        "entries": entries,
        "full": full,
        "gaps": list(dict.fromkeys(history.gaps(after, before)[-MAX_GAPS:] + editor.console.lasting_gaps)),
        "first_seq": history.first_seq,
        "last_seq": last,
        "history": history.id,
        "unread": unread,
    }


@action("GET", "log-file", Role.WATCH)
def log_file(editor: Editor, arguments: LogDownload, rights: Rights) -> Attachment:
    """All matching entries and the markers of gaps, as text or JSON Lines."""
    history = editor.console.history
    arguments = replace(arguments, gaps=True)
    # Searched at once, so that a bad pattern fails before the download begins.
    entries = iter(list(matching(history, rights.search(arguments), 0, history.last_seq + 1)))
    as_text = arguments.format == "text"

    def chunks() -> Iterator[bytes]:
        while batch := portion(entries, 2000, PORTION_CHARACTERS):
            if as_text:
                yield "".join(map(_as_text, batch)).encode()
            else:
                yield msgspec.json.Encoder().encode_lines(map(row_of, batch))

    if as_text:
        return Attachment(chunks(), "text/plain", "console.txt")
    return Attachment(chunks(), "application/jsonl", "console.jsonl")


def _as_text(entry: LogEntry) -> str:
    stack = "".join(f"    {line}\n" for line in entry.stack.splitlines())
    frame = "" if entry.frame is None else f"[frame {entry.frame}] "
    return f"{datetime.fromtimestamp(entry.time):%Y-%m-%d %H:%M:%S} {entry.level:<7} {frame}{entry.text}\n{stack}"


@action("POST", "clear-console", Role.OWNER, LogClearing)
def clear_console(editor: Editor) -> Summary:
    """Clears Unity's own Console, for the agent too. The panel keeps its history."""
    editor.console.clear_unity()
    return editor.summary()


@action("GET", "source", Role.OWNER)
def source(editor: Editor, arguments: Place) -> Excerpt:
    """The lines around one line of a script in the project or its packages."""
    return excerpt(editor.project, completed(editor.project, arguments.file), arguments.line)
