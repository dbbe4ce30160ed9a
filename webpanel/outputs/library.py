"""A project's outputs: its bridge's folders and the panel's own. It needs no Editor."""

import os
import re
import shutil
import threading
from collections.abc import Callable
from contextlib import nullcontext
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import BinaryIO

from webpanel.bridges.capabilities import Bridge
from webpanel.bridges.model import FileKind
from webpanel.core.errors import NotFound, Refused, StorageError
from webpanel.outputs import moves
from webpanel.outputs.copies import copies_of
from webpanel.outputs.folder import OutputFile, OutputFolderListing
from webpanel.system import disk
from webpanel.system.paths import is_project, path_of, text_of

OWN = "panel"
OWN_FOLDERS: dict[FileKind, str] = {
    "video": "Videos",
    "screenshot": "Screenshots",
    "recording": "InputRecordings",
    "report": "Reports",
    "tests": "TestResults",
    "data": "Data",
}


class Library:
    def __init__(self, project: Path, bridges: list[Bridge]) -> None:
        self.project, self.home = project, project / ".webpanel"
        self.lock = threading.RLock()
        # A kept video brings its side files, from whichever bridge.
        any_ending = re.compile("|".join(bridge.side_file_ending.pattern for bridge in bridges))
        self._own = {
            kind: OutputFolderListing(f"{OWN}/{name}", self.home / "outputs" / name, kind, any_ending)
            for kind, name in OWN_FOLDERS.items()
        }
        theirs = [
            OutputFolderListing(
                f"{bridge.id}/{Path(it.path).name}", project / it.path, it.kind, bridge.side_file_ending, it.keeps
            )
            for bridge in bridges
            for it in bridge.output_folders
        ]
        self.folders = {folder.id: folder for folder in [*self._own.values(), *theirs]}

    def files(self) -> list[OutputFile]:
        return [file for folder in self.folders.values() for file in folder.files().values()]

    def get(self, id: str) -> OutputFile:
        """Only what a scan has listed, so no name can lead elsewhere."""
        folder_id, _, name = id.rpartition("/")
        file = self.folders[folder_id].files().get(name) if folder_id in self.folders else None
        if file is None:
            raise NotFound(f"{name} is not in the library. It may have been renamed, deleted or pruned.")
        return file

    def id_of(self, path: Path) -> str | None:
        return next(
            (f"{folder.id}/{text_of(path.name)}" for folder in self.folders.values() if folder.path == path.parent),
            None,
        )

    def prepare(self, folder: Path) -> Path:
        """Makes one of the panel's own folders ready for writing."""
        if not is_project(self.project):
            raise StorageError("The project's folder is gone. Bring it back, then try again.")
        if folder.resolve() != folder:
            raise StorageError(f"A link leads {folder.name} out of the project. Replace it with a real folder.")
        with disk.explained(folder):
            folder.mkdir(parents=True, exist_ok=True)
            if not (self.home / ".gitignore").exists():
                disk.create(self.home / ".gitignore", lambda stream: stream.write(b"*\n"))
        return folder

    def new_path(self, kind: FileKind, name: str) -> Path:
        return self.prepare(self._own[kind].path) / path_of(name)

    def save(self, kind: FileKind, name: str, write: Callable[[BinaryIO], object]) -> OutputFile:
        return self._at(disk.create(self.new_path(kind, name), write))

    def keep(self, file: OutputFile) -> OutputFile:
        """Copies a file to where nothing prunes it, unless it has a copy there."""
        if is_own(file):
            return file
        with self.lock:
            if kept := copies_of([file], list(self._own[file.kind].files().values())):
                return kept[file.id]
            targets = self.free_names(file, self.new_path(file.kind, file.name))
            copies: list[Path] = []
            try:
                for source, target in zip(file.paths, targets, strict=True):
                    copies.append(disk.create(target, partial(_copy, source)))
                    os.utime(copies[-1], (file.modified, file.modified))
            except StorageError:
                for copy in copies:
                    copy.unlink()
                raise
        return self._at(copies[0])

    def rename(self, file: OutputFile, name: str) -> OutputFile:
        extension = file.path.suffix
        name = name if name.lower().endswith(extension.lower()) else name + extension
        disk.check_name(name)
        target = file.path.with_name(path_of(name).name)
        if target.name != file.path.name:
            self.move(file, names_like(file, target))
        return self._at(target)

    def move(self, file: OutputFile, targets: list[Path]) -> None:
        """The file with its side files, or none of them."""
        pairs = list(zip(file.paths, targets, strict=True))
        with self.lock, disk.explained(file.path.parent):
            try:
                with moves.planned(pairs, self.prepare(self.home)) if file.side_files else nullcontext():
                    moves.together(pairs)
            except FileExistsError:
                raise Refused("A file of that name exists. Choose another.", code="name-taken") from None

    def free_names(self, file: OutputFile, wanted: Path) -> list[Path]:
        choices = (names_like(file, path) for path in disk.numbered(wanted))
        return next(paths for paths in choices if not any(path.exists() or path.is_symlink() for path in paths))

    def _at(self, path: Path) -> OutputFile:
        return self.get(self.id_of(path) or "")


def is_own(file: OutputFile) -> bool:
    return file.id.startswith(f"{OWN}/")


def names_like(file: OutputFile, target: Path) -> list[Path]:
    """Where a file and its side files go, when the file goes to `target`."""
    endings = [side.name.removeprefix(file.path.stem) for side in file.paths[1:]]
    return [target, *(target.with_name(target.stem + ending) for ending in endings)]


def stamped(prefix: str, extension: str) -> str:
    return f"{prefix}_{datetime.now():%Y-%m-%d_%H-%M-%S}{extension}"


def _copy(source: Path, stream: BinaryIO) -> None:
    with source.open("rb") as original:
        shutil.copyfileobj(original, stream)
