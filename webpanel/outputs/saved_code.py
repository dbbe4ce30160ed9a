"""Saved snippets, as plain files in `.webpanel/code/`. They are not in the library, so no guest is shown them."""

import os
import secrets
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from webpanel.core.errors import BadInput, NotFound, Refused
from webpanel.outputs.library import Library
from webpanel.system import disk
from webpanel.system.paths import path_of, text_of

EXTENSION = ".cs"
MAX_CODE = 65_536  # characters; unity-cli takes no more


class Deleted(Struct):
    id: str  # "<when>/<name>"
    name: str
    deleted: float


class SavedSnippets:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._saved, self._deleted = library.home / "code" / "saved", library.home / "code" / "deleted"

    def names(self) -> list[str]:
        return sorted(listed(self._saved, EXTENSION), key=str.casefold)

    def read(self, name: str) -> str:
        file = self._file(name)
        try:
            with disk.explained(file), file.open(encoding="utf-8-sig") as stream:
                code = stream.read(MAX_CODE + 1)
            if "\0" in code:  # UTF-16 without a mark
                raise UnicodeError
        except UnicodeError:
            raise BadInput(f"{text_of(file.name)} is not in UTF-8. Save it as UTF-8 in your code editor.") from None
        if len(code) > MAX_CODE:
            raise BadInput(f"{text_of(file.name)} is over {MAX_CODE:,} characters, which is too long for a snippet.")
        return code

    def save(self, name: str, code: str, *, replace: bool) -> str:
        """What it replaces is kept among the deleted."""
        name = name[: -len(EXTENSION)] if name.lower().endswith(EXTENSION) else name
        disk.check_name(name)
        with self._library.lock:
            folder = self._library.prepare(self._saved)
            if not (file := self._find(name)):
                return _name(disk.create(folder / path_of(name + EXTENSION), lambda out: out.write(code.encode())))
            if not replace:
                raise Refused(f"A snippet named {_name(file)} exists. Choose another name.", code="name-taken")
            with disk.explained(file):
                earlier = file.read_bytes()
            if earlier != code.encode():
                disk.create(self._grave() / file.name, lambda out: out.write(earlier))
                disk.replace(file, code.encode())
            return _name(file)

    def delete(self, name: str) -> str:
        with self._library.lock, disk.explained(self._saved):
            file, grave = self._file(name), self._grave()
            disk.move(file, grave / file.name)
        return f"{grave.name}/{_name(file)}"

    def deleted(self) -> list[Deleted]:
        """Newest first."""
        found: list[Deleted] = []
        for id, file in self._graves().items():
            with suppress(OSError):
                found.append(Deleted(id, _name(file), file.parent.stat().st_mtime))
        return found

    def restore(self, id: str) -> str:
        """Under a numbered name, if its own has been taken."""
        with self._library.lock, disk.explained(self._saved):
            if not (file := self._graves().get(id)):
                raise NotFound("That snippet is not among the deleted ones. It may have been restored.")
            choices = disk.numbered(self._library.prepare(self._saved) / file.name)
            target = next(path for path in choices if not (self._find(_name(path)) or os.path.lexists(path)))
            disk.move(file, target)
        with suppress(OSError):
            file.parent.rmdir()
        return _name(target)

    def _find(self, name: str) -> Path | None:
        """In any letter case, since projects move between systems."""
        files = listed(self._saved, EXTENSION)
        return files.get(name) or next((files[key] for key in files if key.casefold() == name.casefold()), None)

    def _file(self, name: str) -> Path:
        if file := self._find(name):
            return file
        raise NotFound(f"There is no snippet named {name}. It may have been renamed or deleted.")

    def _grave(self) -> Path:
        return self._library.prepare(self._deleted / stamp())

    def _graves(self) -> dict[str, Path]:
        folders = sorted(self._deleted.glob("*"), reverse=True)
        return {
            f"{text_of(when.name)}/{name}": file for when in folders for name, file in listed(when, EXTENSION).items()
        }


def stamp() -> str:
    """A name that sorts by time."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}"


def listed(folder: Path, extension: str) -> dict[str, Path]:
    """By name without the extension. Only these are ever opened, so no name or link leads elsewhere."""
    with suppress(OSError), os.scandir(folder) as entries:
        if Path(os.path.realpath(folder)) == folder:
            files = (Path(entry.path) for entry in entries if entry.is_file(follow_symlinks=False))
            return {_name(file): file for file in files if file.suffix.lower() == extension and file.name[0] != "."}
    return {}


def _name(file: Path) -> str:
    return text_of(file.stem)
