"""Results, and the table that shows them."""

from collections.abc import Iterable
from dataclasses import dataclass

HEADINGS = ("What", "Measured", "Baseline", "Measured ÷ baseline", "Goal", "Met")
VERDICTS = {True: "yes", False: "**no**", None: ""}


@dataclass(frozen=True)
class ResultRow:
    what: str
    measured: float
    unit: str
    baseline: float | None = None
    against: str = ""  # what the baseline is
    goal: str = ""
    met: bool | None = None  # None where there is no goal

    def cells(self) -> tuple[str, ...]:
        baseline = "" if self.baseline is None else f"{_amount(self.baseline, self.unit)} ({self.against})"
        ratio = f"{self.measured / self.baseline:.2f}×" if self.baseline else ""
        return self.what, _amount(self.measured, self.unit), baseline, ratio, self.goal, VERDICTS[self.met]


def markdown(rows: Iterable[ResultRow]) -> str:
    lines = [HEADINGS, ("---",) * len(HEADINGS), *(row.cells() for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _amount(value: float, unit: str) -> str:
    decimals = 0 if isinstance(value, int) or value >= 100 else 1 if value >= 10 else 2
    return f"{value:,.{decimals}f} {unit}"
