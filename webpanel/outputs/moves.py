"""Moving several files as one: all of them or none, even if the panel is killed on the way."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from webpanel.system import disk

PLAN = ".move"
Pairs = list[tuple[Path, Path]]  # from and to


class Step(Struct):
    source: bytes  # from the project's folder
    target: bytes
    modified: int  # tells the file from a later one of its name


def together(pairs: Pairs) -> None:
    """Raises `FileExistsError` rather than overwrite."""
    moved: Pairs = []
    try:
        for source, target in pairs:
            disk.move(source, target)
            moved.append((source, target))
    except OSError:
        for source, target in moved:
            disk.move(target, source)
        raise


@contextmanager
def planned(pairs: Pairs, home: Path) -> Iterator[None]:
    """Keeps the plan in the project's `.webpanel` meanwhile, for `finish`."""
    # A plan that cannot be finished must not be begun.
    if any(_is_other_file(target, source) for source, target in pairs):
        raise FileExistsError

    def relative(path: Path) -> bytes:
        return os.fsencode(path.relative_to(home.parent))

    steps = [Step(relative(source), relative(target), source.stat().st_mtime_ns) for source, target in pairs]
    plan = home / f".{secrets.token_hex(8)}{PLAN}"
    disk.replace(plan, msgspec.json.encode(steps))
    try:
        yield
    finally:
        with suppress(OSError):
            disk.patiently(plan.unlink)


def finish(home: Path, before: float) -> None:
    """Carries out the plans that a killed panel left. One that fails is tried again at the next start."""
    for plan in home.glob(f".*{PLAN}"):
        with suppress(OSError, ValueError, msgspec.DecodeError):
            if plan.stat().st_mtime < before:
                for step in msgspec.json.decode(plan.read_bytes(), type=list[Step]):
                    _finish_step(step, home.parent)
                plan.unlink()


def _finish_step(step: Step, project: Path) -> None:
    source, target = (project / os.fsdecode(path) for path in (step.source, step.target))
    is_inside = all(path.parent.resolve().is_relative_to(project) for path in (source, target))
    if is_inside and source.exists() and source.stat().st_mtime_ns == step.modified:
        # A move first reserves its name with an empty file.
        if _is_other_file(target, source) and not target.lstat().st_size:
            target.unlink()
        disk.move(source, target)


def _is_other_file(target: Path, source: Path) -> bool:
    """Where letter case is ignored, a new spelling names the same file."""
    return os.path.lexists(target) and not os.path.samestat(target.lstat(), source.lstat())
