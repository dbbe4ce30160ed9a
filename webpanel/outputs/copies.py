"""Finding the copies that Keep made, under whatever name they have now."""

import filecmp
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from webpanel.outputs.folder import OutputFile


def copies_of(files: list[OutputFile], among: list[OutputFile]) -> dict[str, OutputFile]:
    """By the id of the original. A copy has its size, its time and its content."""
    times, found = {file.modified for file in files}, {}
    for other in [other for other in among if other.modified in times]:
        for file in files:
            if file.id not in found and (file.modified, file.size) == (other.modified, other.size):
                with suppress(OSError):
                    changed = [it.path.stat().st_ctime_ns for it in (file, other)]
                    if _are_alike(file.path, other.path, file.modified, *changed):
                        found[file.id] = other
    return found


@lru_cache(1000)
def _are_alike(first: Path, second: Path, *_editions: object) -> bool:
    filecmp.clear_cache()  # Its own goes by size and time alone.
    return filecmp.cmp(first, second, shallow=False)
