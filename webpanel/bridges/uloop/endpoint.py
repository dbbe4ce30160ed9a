"""Where a project's Editor listens."""

import hashlib
import os
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path

from webpanel.system.paths import text_of


def name_of(root: str) -> str:
    return "UnityCliLoop-" + hashlib.sha256(root.encode()).hexdigest()[:16]


def names_of(project: Path) -> list[str]:
    """The first is the usual one. macOS may have given the Editor another Unicode form of the same path."""
    root = text_of(project)
    spellings = [root]
    if sys.platform == "darwin":
        spellings += [unicodedata.normalize("NFC", root), unicodedata.normalize("NFD", root)]
    return [name_of(spelling) for spelling in dict.fromkeys(spellings)]


class Endpoints:
    def __init__(self, sandbox: Path | None) -> None:
        self._sandbox = sandbox
        if sys.platform == "win32":
            self._folder, self._prefix, self._suffix = "\\\\.\\pipe\\", "uloop-", ""
        else:
            self._folder, self._prefix, self._suffix = f"{sandbox or '/tmp'}/uloop-{os.geteuid()}/", "", ".sock"

    def address(self, name: str) -> str:
        return f"{self._folder}{self._prefix}{name}{self._suffix}"

    def names(self) -> list[str]:
        with suppress(OSError):
            if sys.platform == "win32" and self._sandbox:
                # Pipes have no folders, so a sandbox's own are those of the projects that are open in it.
                projects = (folder.parent for folder in self._sandbox.glob("*/.uloop"))
                return [name_of(text_of(project)) for project in projects if (project / "Temp/UnityLockfile").exists()]
            return [
                entry.removeprefix(self._prefix).removesuffix(self._suffix)
                for entry in os.listdir(self._folder)  # noqa: PTH208 - pathlib cannot spell the pipe folder
                if entry.startswith(f"{self._prefix}UnityCliLoop-")
            ]
        return []
