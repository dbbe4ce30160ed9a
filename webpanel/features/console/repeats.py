"""Under Collapse a bridge reads each row once. The rows' counts say how often to show it again."""

from collections import Counter, defaultdict

from webpanel.bridges.console_window import Repeat, head_of
from webpanel.bridges.model import LogLine
from webpanel.features.console.history import LogEntry, LogHistory
from webpanel.features.console.overlap import Match, likeness

MAX_AT_ONCE = 1000


class Repeats:
    """Covers the Console from now until it is next cleared."""

    def __init__(self, history: LogHistory) -> None:
        self._history, self._cursor = history, history.last_seq
        self._rows: defaultdict[bytes, list[LogEntry | LogLine]] = defaultdict(list)
        self._shown = Counter[tuple[bytes, int]]()
        self._streamed = Counter[int | None]()  # repeats that are shown already, by their likeness

    def note_streamed(self, match: Match) -> None:
        self._follow_history()
        for row in match.streamed:
            if not row.noise:
                self._note(row)
        self._streamed.update(line.likeness for line in match.unmatched)

    def add(self, repeats: list[Repeat]) -> None:
        history = self._history
        self._follow_history()
        for repeat in repeats:
            rows, key = self._rows[repeat.head], (repeat.head, repeat.rank)
            missing = repeat.count - 1 - self._shown[key]
            if missing > 0 and repeat.rank < len(rows):
                row = rows[repeat.rank]
                self._shown[key] += missing
                streamed = min(missing, self._streamed[alike := likeness(row)])
                self._streamed[alike] -= streamed
                missing -= streamed
                if missing > MAX_AT_ONCE:
                    history.mark_gap(f"Gap: {missing - MAX_AT_ONCE:,} more repeats of the next line are left out.")
                history.add([(row.level, row.message, row.stack)] * min(missing, MAX_AT_ONCE))
        self._cursor = history.last_seq

    def _follow_history(self) -> None:
        for entry in self._history.between(self._cursor, self._history.last_seq + 1):
            self._cursor = entry.seq
            if entry.level != "panel" and entry.frame is None:
                self._note(entry)

    def _note(self, row: LogEntry | LogLine) -> None:
        self._rows[head_of(f"{row.message}\n{row.stack}")].append(row)
