"""The Console's settings and Play Mode's latest run, from console.cs."""

from base64 import b64decode
from contextlib import suppress

from webpanel.bridges.console_window import ConsoleState, Repeat
from webpanel.bridges.snippets.snippet import Run, Snippet, unreadable

# Unity's ConsoleWindow.ConsoleFlags.
COLLAPSE, CLEAR_ON_PLAY, EVERY_LEVEL, CLEAR_ON_RECOMPILE = 1 << 0, 1 << 1, 0b111 << 7, 1 << 12


class ConsoleSnippet:
    def __init__(self, run: Run, *, reads_past_filters: bool = False) -> None:
        self._snippet = Snippet("console", run, "The settings of Unity's Console cannot be read")
        self._reads_past_filters = reads_past_filters

    def state(self) -> ConsoleState:
        rows = self._snippet.rows()
        with suppress(ValueError):
            (_, session, domain, run, compilation, bits, searches), *repeats, (_, omitted) = rows
            flags = int(bits)
            is_filtered = searches == "1" or flags & EVERY_LEVEL != EVERY_LEVEL
            return ConsoleState(
                session,
                domain,
                run,
                compilation,
                clears_on_play=bool(flags & CLEAR_ON_PLAY),
                clears_on_recompile=bool(flags & CLEAR_ON_RECOMPILE),
                collapses=bool(flags & COLLAPSE),
                # Repeats are counted among the rows that the window shows, whatever the bridge can read.
                hides_lines=is_filtered and (bool(flags & COLLAPSE) or not self._reads_past_filters),
                repeats=[Repeat(b64decode(head), int(rank), int(count)) for _, head, rank, count in reversed(repeats)],
                omitted=int(omitted),
            )
        raise unreadable("console", "its rows are not the expected ones")
