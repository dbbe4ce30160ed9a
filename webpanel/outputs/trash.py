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


class Trash:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._folder = library.home / "trash"

    def files(self) -> list[OutputFile]:
        """Their ids are "<when>/<id before>"."""
        return [file for folder in self._folder.glob("*/*/*") for file in self._files_in(folder)]

    def put(self, files: list[OutputFile]) -> list[str]:
        when, ids = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}", []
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
        return list(listing.files().values())

    def _tidy(self, folder: Path) -> None:
        with suppress(OSError):
            for empty in (folder, folder.parent, folder.parent.parent):
                empty.rmdir()


def _folder_id(folder: Path) -> str:
    return "/".join(folder.parts[-2:])
