"""Where a project's packages are on disk. Unity calls each `Packages/<name>`, wherever it is."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from webpanel.system.paths import path_of, text_of

T = TypeVar("T")


class Package(Struct):
    name: str = ""
    version: str = ""


class PackageManifest(Struct):
    dependencies: dict[str, str] | None = None


class Lock(Struct):
    dependencies: dict[str, Package] = {}


def editable(project: Path) -> dict[str, Path]:
    """The `file:` dependencies and, over them, the embedded packages."""
    packages, found = project / "Packages", {}
    for name, source in (_read(packages / "manifest.json", PackageManifest).dependencies or {}).items():
        if source.startswith("file:"):
            folder = packages / path_of(source.removeprefix("file:").replace("\\", "/"))
            with suppress(OSError):
                # An archive has none. Unity unpacks it into the cache.
                if (folder / "package.json").is_file():
                    found[name] = folder
    return found | {_read(file, Package).name or text_of(file.parent.name): file.parent for file in _listed(packages)}


def cached(project: Path) -> dict[str, Path]:
    """Unity may keep several versions of one. That of the lock file wins, or else the newest folder."""
    locked, ranked = _read(project / "Packages/packages-lock.json", Lock).dependencies, []
    for file in _listed(project / "Library/PackageCache"):
        name = text_of(file.parent.name).partition("@")[0]
        with suppress(OSError):
            is_locked = name in locked and locked[name].version == _read(file, Package).version
            ranked.append((is_locked, file.parent.stat().st_mtime, name, file.parent))
    return {name: folder for _, _, name, folder in sorted(ranked)}


def is_manifest_broken(project: Path) -> bool:
    file = project / "Packages/manifest.json"
    return os.path.isfile(file) and _read(file, PackageManifest).dependencies is None  # noqa: PTH113 - never raises


def _listed(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(folder.glob("*/package.json"))
    return []


def _read(file: Path, shape: type[T]) -> T:
    with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
        return msgspec.json.decode(file.read_text("utf-8-sig"), type=shape)
    return shape()
