"""Test cases as a tree of namespaces and fixtures, for the page."""

from collections import Counter
from dataclasses import dataclass, field

from webpanel.bridges.verifying import Case

MAX_DEPTH = 12


@dataclass
class TestGroup:
    name: str
    branches: dict[str, "TestGroup"] = field(default_factory=dict)
    cases: list[tuple[str, Case]] = field(default_factory=list)  # with their short names
    counts: Counter[str] = field(default_factory=Counter)


def tree_of(cases: list[Case]) -> TestGroup:
    """Branches come in the order of their first case."""
    root = TestGroup("")
    for case in cases:
        # A test's arguments can hold dots too.
        path, bracket, arguments = case.name.partition("(")
        parts = path.split(".", MAX_DEPTH)
        name = "Set-up or tear-down" if case.is_suite else parts.pop() + bracket + arguments
        branch = root
        for part in parts:
            branch = branch.branches.setdefault(part, TestGroup(part))
            branch.counts[case.outcome] += 1
        branch.cases.append((name, case))
    for branch in root.branches.values():
        _join(branch)
    return root


def _join(branch: TestGroup) -> None:
    """A namespace that holds one thing shares its row."""
    while len(branch.branches) == 1 and not branch.cases:
        (only,) = branch.branches.values()
        branch.name, branch.branches, branch.cases = f"{branch.name}.{only.name}", only.branches, only.cases
    for child in branch.branches.values():
        _join(child)
