"""Project paths, spelled as Unity spells them."""

import ctypes
import os
import sys
from pathlib import Path


def canonical(path: Path) -> Path:
    if sys.platform == "darwin":
        # Python's realpath keeps the letter case that was typed; libc's gives the one on disk, as Unity's does.
        resolved = ctypes.create_string_buffer(1024)
        realpath = ctypes.CDLL(None).realpath
        realpath.restype = ctypes.c_char_p
        if realpath(os.fsencode(path), resolved):
            return Path(os.fsdecode(resolved.value))
    return Path(os.path.realpath(path))


def is_project(path: Path) -> bool:
    return os.path.isdir(path / "Assets") and os.path.isdir(path / "ProjectSettings")  # noqa: PTH112 - never raises


def why_no_project(path: Path) -> str | None:
    """What follows the path in a sentence."""
    if is_project(path):
        return None
    if os.path.isdir(path):  # noqa: PTH112 - never raises
        return "is not a Unity project"
    return "is a file, not a folder" if os.path.exists(path) else "does not exist"  # noqa: PTH110


def loss_of(project: Path) -> str | None:
    """What became of a folder that was a project, and what to do."""
    if is_project(project):
        return None
    if os.path.isdir(project):  # noqa: PTH112 - never raises
        return "Its folder has lost Assets or ProjectSettings. Bring them back, or remove it from the list of Editors."
    return (
        "Its folder is missing: moved, deleted, or on a drive that is not connected. "
        "Bring it back, or remove it from the list of Editors."
    )


def text_of(path: Path | str) -> str:
    """Unity's file names are UTF-8, whatever the system's encoding is."""
    return os.fsencode(path).decode(errors="replace")


def path_of(text: str) -> Path:
    return Path(os.fsdecode(text.encode()))
