"""One folder of outputs, and the files in it."""

import os
import re
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct

from webpanel.bridges.model import FileKind
from webpanel.system.paths import text_of

# A folder's own time does not change while a file in it grows, and is coarse on some disks.
SETTLED_SECONDS = 5.0
RESCAN_SECONDS = 20.0
KINDS: dict[str, FileKind] = {
    **dict.fromkeys((".mp4", ".webm"), "video"),
    **dict.fromkeys((".png", ".jpg", ".jpeg"), "screenshot"),
}
EXTENSIONS: dict[FileKind, str] = {"recording": ".json", "report": ".zip", "tests": ".xml"}


class OutputFile(Struct, gc=False):
    id: str  # "<source>/<folder>/<name>"
    name: str
    kind: FileKind
    size: int  # with its side files
    modified: float
    location: str
    side_files: list[str]  # their locations
    keeps: int | None
    inode: int = 0  # of a report, whose new title may change neither its size nor its time
    deleted: float | None = None  # when it went to the trash

    @property
    def path(self) -> Path:
        return Path(self.location)

    @property
    def paths(self) -> list[Path]:
        return [self.path, *map(Path, self.side_files)]


@dataclass
class OutputFolderListing:
    id: str  # "<source>/<folder>"
    path: Path
    kind: FileKind
    side_file_ending: re.Pattern[str]
    keeps: int | None = None
    _files: dict[str, OutputFile] = field(default_factory=dict, init=False)
    _stamp: float | None = field(default=None, init=False)
    _good_until: float = field(default=0.0, init=False)

    @property
    def is_sound(self) -> bool:
        """False when a link on the way leads somewhere else."""
        return Path(os.path.realpath(self.path)) == self.path

    def files(self) -> dict[str, OutputFile]:
        now = time.monotonic()
        try:
            stamp = self.path.stat().st_mtime
            if stamp != self._stamp or now > self._good_until:
                files = self._scan() if self.is_sound else {}
                newest = max([stamp, *(file.modified for file in files.values())])
                self._files, self._stamp = files, stamp
                self._good_until = now + RESCAN_SECONDS if abs(time.time() - newest) > SETTLED_SECONDS else 0.0
        except OSError:
            return {}
        return self._files

    def _scan(self) -> dict[str, OutputFile]:
        found: dict[str, OutputFile] = {}
        with os.scandir(self.path) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):
                    if entry.is_file(follow_symlinks=False) and not entry.name.startswith("."):
                        kind = self._kind_of(name := text_of(entry.name))
                        # On Windows, a listing has the size that a file had when it was last closed.
                        facts = Path(entry).stat() if kind == "video" and os.name == "nt" else entry.stat()
                        found[name] = OutputFile(
                            f"{self.id}/{name}", name, kind, facts.st_size, facts.st_mtime, entry.path, [], self.keeps
                        )
                        if kind == "report":
                            found[name].inode = entry.inode()
        videos = {name.rpartition(".")[0]: file for name, file in found.items() if file.kind == "video"}
        for name in sorted(found) if videos else []:
            ending = self.side_file_ending.search(name)
            if video := ending and videos.get(name[: ending.start()]):
                video.side_files.append(found[name].location)
                video.size += found.pop(name).size
        return found

    def _kind_of(self, name: str) -> FileKind:
        extension = name[name.rfind(".") :].lower()
        return KINDS.get(extension) or (self.kind if EXTENSIONS.get(self.kind) == extension else "data")
