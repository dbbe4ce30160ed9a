"""Deleted files wait in `.webpanel/trash/<when>/<source>/<folder>/` until a person empties it."""

import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from webpanel.core.errors import Failure, NotFound
from webpanel.outputs.folder import OutputFile
from webpanel.outputs.library import Library, names_like
from webpanel.system import disk

WHEN = "%Y%m%d-%H%M%S"


class Trash:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._folder = library.home / "trash"

    def files(self) -> list[OutputFile]:
        """Their ids are "<when>/<id before>"."""
        return [file for folder in self._folder.glob("*/*/*") for file in self._files_in(folder)]

    def get(self, id: str) -> OutputFile:
        """Only what a scan has listed, so no name can lead elsewhere."""
        when, _, before = id.partition("/")
        folder_id, _, name = before.rpartition("/")
        if folder_id in self._library.folders and any(batch.name == when for batch in self._folder.glob("*")):
            for file in self._files_in(self._folder / when / folder_id):
                if file.name == name:
                    return file
        raise NotFound(f"{name} is not in the trash.")

    def put(self, files: list[OutputFile]) -> list[str]:
        when, ids = f"{time.strftime(WHEN)}-{secrets.token_hex(3)}", []
        for file in files:
            folder = self._library.prepare(self._folder / when / file.id.rpartition("/")[0])
            try:
                self._library.move(file, names_like(file, folder / file.path.name))
            except Failure:
                self._tidy(folder)
                raise
            ids.append(f"{when}/{file.id}")
        return ids

    def restore(self, ids: list[str]) -> list[str]:
        """Each goes back to its folder, under a numbered name if its own has been taken."""
        library, waiting, restored = self._library, {file.id: file for file in self.files()}, []
        if missing := [id for id in ids if id not in waiting]:
            raise NotFound(f"{missing[0].rpartition('/')[2]} is not in the trash.")
        for file in map(waiting.__getitem__, dict.fromkeys(ids)):
            folder = library.prepare(library.folders[_folder_id(file.path.parent)].path)
            with library.lock:
                targets = library.free_names(file, folder / file.path.name)
                library.move(file, targets)
            self._tidy(file.path.parent)
            restored.append(library.id_of(targets[0]) or "")
        return restored

    def empty(self) -> None:
        if self._folder.exists():
            with self._library.lock, disk.explained(self._folder):
                shutil.rmtree(self._library.prepare(self._folder))

    def _files_in(self, folder: Path) -> list[OutputFile]:
        origin = self._library.folders.get(_folder_id(folder))
        if origin is None:
            return []
        listing = replace(origin, id=f"{folder.parts[-3]}/{origin.id}", path=folder, keeps=None)
        files, deleted = list(listing.files().values()), _time_of(folder.parts[-3])
        for file in files:
            file.deleted = deleted
        return files

    def _tidy(self, folder: Path) -> None:
        with suppress(OSError):
            for empty in (folder, folder.parent, folder.parent.parent):
                empty.rmdir()


def _time_of(when: str) -> float | None:
    with suppress(ValueError, OverflowError):
        return time.mktime(time.strptime(when.rpartition("-")[0], WHEN))
    return None


def _folder_id(folder: Path) -> str:
    return "/".join(folder.parts[-2:])
