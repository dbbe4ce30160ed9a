"""What is inside a file, and whether it is whole. Looked up only for files that are shown, and remembered."""

import time
from functools import lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from webpanel.bridges.model import FileKind
from webpanel.core.errors import Failure, NotFound
from webpanel.core.format_versions import NewerVersion
from webpanel.outputs import images, recording, report, video
from webpanel.outputs.folder import SETTLED_SECONDS, OutputFile
from webpanel.outputs.timeline import typed_at

Condition = Literal["ok", "writing", "empty", "incomplete", "damaged", "newer"]


class FileContents(Struct, frozen=True):
    condition: Condition = "ok"
    problem: str | None = None
    seconds: float | None = None
    width: int | None = None
    height: int | None = None
    title: str | None = None
    began: float | None = None  # Unix time, where the file states it
    has_typed_text: bool = False


def facts_of(file: OutputFile) -> FileContents:
    try:
        facts = _look(file.location, file.kind, file.size, file.modified, file.inode)
    except OSError:
        # Not remembered, since it may be readable in a moment.
        facts = FileContents("damaged", "It cannot be read just now.")
    if facts.problem and facts.condition != "newer" and abs(time.time() - file.modified) < SETTLED_SECONDS:
        return replace(facts, condition="writing", problem=None)
    return facts


def title_of(file: OutputFile) -> str | None:
    """Opens only reports, since nothing else has a title."""
    return facts_of(file).title if file.kind == "report" else None


def thumbnail_of(file: OutputFile) -> bytes:
    try:
        return _thumbnail(file.location, file.kind, file.modified)
    except (OSError, ValueError, SyntaxError, Failure):
        raise NotFound(f"{file.name} has no picture to show.") from None


@lru_cache(20_000)
def _look(location: str, kind: FileKind, size: int, modified: float, inode: int) -> FileContents:
    path = Path(location)
    try:
        if not path.stat().st_size:
            return FileContents("incomplete" if kind == "video" else "empty", "The file is empty.")
        match kind:
            case "video":
                seconds, width, height, closed = video.measure(path)
                problem = None if closed else "Its recording was cut off. It plays up to there, but may not seek."
                return FileContents("ok", problem, seconds, width, height)
            case "screenshot":
                with path.open("rb") as stream:
                    width, height = images.checked(stream).size
                return FileContents(width=width, height=height)
            case "recording":
                played = recording.read(path)
                return FileContents(seconds=played.metadata.duration_seconds, has_typed_text=bool(typed_at(played)))
            case "report":
                manifest = report.manifest_of(path)
                began = manifest.began.timestamp() if manifest.began else None
                return FileContents(seconds=manifest.duration_seconds, title=manifest.title or None, began=began)
        return FileContents()
    except NewerVersion as error:
        return FileContents("newer", str(error))
    except (ValueError, Failure) as error:
        return FileContents("incomplete" if kind == "video" else "damaged", str(error))


@lru_cache(300)
def _thumbnail(location: str, kind: FileKind, modified: float) -> bytes:
    path = Path(location)
    if kind == "report":
        return report.member(path, report.POSTER)
    if kind == "video":
        return images.thumbnail(video.still(path))
    with path.open("rb") as stream:
        return images.thumbnail(images.checked(stream))
