"""Clearing up after a panel that was killed while it wrote."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from webpanel.outputs import moves, video
from webpanel.system import disk


@contextmanager
def unfinished(path: Path) -> Iterator[None]:
    """Marks a video that is written in place. It plays if it is cut off, except in its first moments."""
    marker = path.with_name(f".{path.name}{disk.PARTIAL}")
    marker.touch()
    try:
        yield
    finally:
        with suppress(OSError):
            marker.unlink()


def clear(folder: Path, before: float) -> None:
    """Only what is older than `before`, since a command or a second panel may be writing here now."""
    with suppress(OSError):
        if folder.resolve() == folder:
            moves.finish(folder, before)
            for partial in folder.rglob(f".*{disk.PARTIAL}"):
                with suppress(OSError):
                    if partial.stat().st_mtime < before:
                        _drop_if_unplayable(partial.with_name(partial.stem[1:]))
                        partial.unlink()


def _drop_if_unplayable(path: Path) -> None:
    if path.suffix == ".webm" and path.is_file():
        try:
            video.measure(path)
        except ValueError:
            path.unlink()
