"""Reports: a zip of the last moments of play, with a viewer that opens offline."""

import base64
import hashlib
import re
import zipfile
import zlib
from datetime import datetime
from pathlib import Path
from string import Template
from typing import Annotated, Any, BinaryIO, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from webpanel.core.errors import BadInput
from webpanel.core.format_versions import refuse_newer
from webpanel.core.validation import explain
from webpanel.outputs import recording
from webpanel.outputs.timeline import timeline_of

MANIFEST, VIDEO, POSTER, LOGS, INPUT = "manifest.json", "video.webm", "poster.jpg", "logs.jsonl", "input.json"
VIEWER = Path(__file__).parent / "viewer"
MAX_BYTES = {MANIFEST: 1 << 20, VIDEO: 100 << 20, POSTER: 1 << 20, LOGS: 64 << 20, INPUT: recording.MAX_BYTES}
MAX_LOG_LINES = 100_000
Title = Annotated[str, Meta(max_length=200)]
Note = Annotated[str, Meta(max_length=10_000)]

T = TypeVar("T")


class Manifest(Struct):
    version: Literal[1]
    title: Title
    note: Note
    created: str
    project: str
    unity_version: str | None
    scenes: list[str]
    git_commit: str | None
    duration_seconds: recording.Seconds
    began: Annotated[datetime, Meta(tz=True)] | None = None  # missing from the first reports


class LogRow(Struct):
    time: float  # seconds into the video
    level: Literal["log", "warning", "error", "panel"]
    message: str
    stack: str


class Report(Struct):
    manifest: Manifest
    logs: list[LogRow]
    input: recording.Recording

    def for_viewer(self, video_url: str) -> dict[str, Any]:
        return {"manifest": self.manifest, "logs": self.logs, "input": timeline_of(self.input), "video": video_url}


def write(stream: BinaryIO, report: Report, video: bytes, poster: bytes) -> None:
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(report.manifest)))
        archive.writestr("index.html", _offline_page(report))
        archive.writestr(VIDEO, video, zipfile.ZIP_STORED)
        archive.writestr(POSTER, poster, zipfile.ZIP_STORED)
        archive.writestr(LOGS, msgspec.json.Encoder().encode_lines(report.logs))
        archive.writestr(INPUT, report.input.encode())


def read(path: Path) -> Report:
    manifest = manifest_of(path)  # First, since its version says how to read the rest.
    *lines, rest = (member(path, LOGS) + b"\n").split(b"\n", MAX_LOG_LINES)
    if rest.strip():
        raise _damaged(f"{LOGS} has over {MAX_LOG_LINES:,} lines")
    logs = [_decoded(line, LogRow, f"line {number} of {LOGS}") for number, line in enumerate(lines, 1) if line.strip()]
    return Report(manifest, logs, recording.parse(member(path, INPUT), f"The report's {INPUT}"))


def manifest_of(path: Path) -> Manifest:
    content = member(path, MANIFEST)
    refuse_newer(content, "This report")
    return _decoded(content, Manifest, MANIFEST)


def member(path: Path, name: str) -> bytes:
    with path.open("rb") as stream:
        return _unpacked(stream, name)


def _unpacked(stream: BinaryIO, name: str) -> bytes:
    try:
        with zipfile.ZipFile(stream) as archive:
            entry = archive.getinfo(name)
            if entry.file_size > MAX_BYTES[name]:
                raise _damaged(f"{name} is over {MAX_BYTES[name] >> 20} MiB")
            # zipfile puts no bound on what the other methods unpack to.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _damaged(f"{name} is not packed with Deflate")
            with archive.open(entry) as content:
                return content.read(entry.file_size)
    except KeyError:
        raise _damaged(f"it has no {name}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError):
        raise _damaged("it is not a whole zip file") from None


def embedded(data: object) -> str:
    """JSON that cannot end the script element that holds it."""
    return msgspec.json.encode(data).decode().replace("<", "\\u003c")


def file_name(title: str, stamped: str) -> str:
    words = re.sub(r"[\W_]+", "-", title)[:40].strip("-")
    return f"{stamped}_{words}.zip" if words else f"{stamped}.zip"


def _offline_page(report: Report) -> str:
    parts = {name: (VIEWER / f"viewer.{name}").read_text("utf-8") for name in ("js", "css")}
    hashes = {
        f"{name}_hash": base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
        for name, text in parts.items()
    }
    page = Template((VIEWER / "offline.template").read_text("utf-8"))
    return page.substitute(**parts, **hashes, data=embedded(report.for_viewer(VIDEO)))


def _decoded(data: bytes, shape: type[T], where: str) -> T:
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _damaged(f"{where}: {explain(error, shape)}") from None


def _damaged(why: str) -> BadInput:
    return BadInput(f"This is not a report that this webpanel can read: {why}.", code="bad-report")
