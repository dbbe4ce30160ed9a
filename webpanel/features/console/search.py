"""Filtering the log into rows."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Annotated

from msgspec import Meta, Struct

from webpanel.core.errors import BadInput
from webpanel.core.portions import portion
from webpanel.features.console.history import EntryLevel, LogEntry, LogHistory
from webpanel.features.console.richtext import Span, spans

PATTERN_SECONDS, QUICK_SECONDS = 2.0, 0.01
Seq = Annotated[int, Meta(ge=0)]


class Filter(Struct, frozen=True, forbid_unknown_fields=True):
    q: Annotated[str, Meta(max_length=500)] = ""
    regex: bool = False
    stacks: bool = False  # search stack traces too
    levels: frozenset[EntryLevel] = frozenset()  # all, when empty
    collapse: bool = False
    gaps: bool = False  # keep the markers of gaps, whatever the search and the levels
    inputs: bool = True  # keep the markers of clicks and keys
    floor: Seq = 0  # where the viewer cleared their view


class Search(Struct, frozen=True):
    filter: Filter
    # What the searcher's view hides. Matches inside it would spell it out, one guess at a time.
    hide: Callable[[str], str] | None = None
    characters: float = math.inf  # at which a page of rows ends early


class ConsoleRow(Struct, omit_defaults=True, gc=False):
    seq: int
    time: float
    level: EntryLevel
    message: str
    stack: str
    spans: list[Span] | None = None
    count: int = 1
    first: int | None = None  # the seq of the first of its repeats
    frame: int | None = None  # the game's. Only a streamed line has it, and only then is `time` when it was logged


def matching(
    history: LogHistory, search: Search, after: int, before: int, *, backwards: bool = False
) -> Iterator[LogEntry]:
    wanted = search.filter
    span = history.between(max(after, wanted.floor), before)
    entries = reversed(span) if backwards else iter(span)
    gaps = wanted.gaps
    if wanted.levels:
        entries = (entry for entry in entries if entry.level in wanted.levels or (gaps and entry.is_gap))
    if not wanted.inputs:
        entries = (entry for entry in entries if not entry.is_input)
    if not wanted.q:
        return entries
    found = _pattern_test(wanted.q) if wanted.regex else _text_test(wanted.q, search.hide)
    if wanted.stacks:
        found_in_stack = lru_cache(4096)(found)
        return (
            entry for entry in entries if found(entry.text) or found_in_stack(entry.stack) or (gaps and entry.is_gap)
        )
    return (entry for entry in entries if found(entry.text) or (gaps and entry.is_gap))


def rows(history: LogHistory, search: Search, after: int, before: int, limit: int, *, newest: bool) -> list[ConsoleRow]:
    """The oldest or the newest `limit` rows between two seqs, oldest first."""
    entries = matching(history, search, after, before, backwards=newest)
    if search.filter.collapse:
        runs = (list(run) for _, run in groupby(entries, attrgetter("message", "level", "stack")))
        made = (_repeated(run[::-1] if newest else run) for run in runs)
    else:
        made = (row_of(entry) for entry in entries)
    found = portion(made, limit, search.characters)
    return found[::-1] if newest else found


def row_of(entry: LogEntry) -> ConsoleRow:
    styled = spans(entry.message) if entry.text != entry.message else None
    return ConsoleRow(entry.seq, entry.time, entry.level, entry.message, entry.stack, styled, frame=entry.frame)


def _repeated(run: list[LogEntry]) -> ConsoleRow:
    row = row_of(run[-1])
    if len(run) > 1:
        row.count, row.first = len(run), run[0].seq
    return row


def _text_test(needle: str, hide: Callable[[str], str] | None) -> Callable[[str], bool]:
    needle = needle.casefold()
    return lambda text: needle in text.casefold() and (hide is None or needle in hide(text).casefold())


def _pattern_test(source: str) -> Callable[[str], bool]:
    from webpanel.core import patterns

    search = patterns.compiled(source, any_case=True).search
    deadline = time.monotonic() + PATTERN_SECONDS

    def found(text: str) -> bool:
        if time.monotonic() < deadline:
            try:
                # Keywords would triple the time of a short line, and so would letting other threads run for each.
                return search(text, None, None, False, False, QUICK_SECONDS) is not None
            except TimeoutError:
                with suppress(TimeoutError):
                    return search(text, concurrent=True, timeout=PATTERN_SECONDS) is not None
        raise BadInput("This pattern takes too long. Make it simpler.", code="slow-pattern")

    return found
