"""Under Collapse a bridge reads each row once. The rows' counts say how often to show it again."""

from collections import Counter, defaultdict

from webpanel.bridges.console_window import Repeat, head_of
from webpanel.features.console.history import LogEntry, LogHistory

MAX_AT_ONCE = 1000


class Repeats:
    """Covers the Console from now until it is next cleared."""

    def __init__(self, history: LogHistory) -> None:
        self._history, self._cursor = history, history.last_seq
        self._rows: defaultdict[bytes, list[LogEntry]] = defaultdict(list)
        self._shown = Counter[tuple[bytes, int]]()

    def add(self, repeats: list[Repeat]) -> None:
        history = self._history
        for entry in history.between(self._cursor, history.last_seq + 1):
            if entry.level != "panel":
                self._rows[head_of(f"{entry.message}\n{entry.stack}")].append(entry)
        for repeat in repeats:
            rows, key = self._rows[repeat.head], (repeat.head, repeat.rank)
            missing = repeat.count - 1 - self._shown[key]
            if missing > 0 and repeat.rank < len(rows):
                row = rows[repeat.rank]
                self._shown[key] += missing
                if missing > MAX_AT_ONCE:
                    history.mark_gap(f"Gap: {missing - MAX_AT_ONCE:,} more repeats of the next line are left out.")
                history.add([(row.level, row.message, row.stack)] * min(missing, MAX_AT_ONCE))
        self._cursor = history.last_seq
