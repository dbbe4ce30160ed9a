"""Finding and reading a project's scripts."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PurePosixPath

from msgspec import Struct

from webpanel.core.errors import BadInput, Forbidden, NotFound
from webpanel.features.scripts import packages
from webpanel.system.paths import canonical, is_project, path_of, text_of

MAX_SCRIPTS = 20_000
MAX_BYTES = 4 << 20
MAX_LINES = 20_000


class Script(Struct):
    file: str  # as Unity names it
    lines: list[str]
    warning: str | None = None  # why some of its characters are not the file's


def names(project: Path) -> list[str]:
    """The scripts that people edit."""
    found = dict.fromkeys(name for name, _ in islice(_walk(_editable_folders(project)), MAX_SCRIPTS))
    return sorted(found, key=str.casefold)


def completed(project: Path, file: str) -> str:
    """A bridge may keep only a path's last three parts. They will do if one script alone ends so."""
    if file.count("/") != 2 or file.startswith(("/", "\\", "Assets/", "Packages/")):
        return file
    for folders in (_editable_folders(project), _folders(project)):
        if matches := {name for name, path in _walk(folders) if path.endswith(f"/{file}")}:
            return matches.pop() if len(matches) == 1 else file
    return file


def script(project: Path, file: str) -> Script:
    found = read(project, file)
    if len(found.lines) > MAX_LINES:
        raise BadInput(f"{file} has over {MAX_LINES:,} lines. Open it in your code editor.")
    return found


def read(project: Path, file: str) -> Script:
    name, data = _open(project, file)
    text = data.decode("utf-8-sig", errors="replace")
    if "\0" in text:
        raise BadInput(f"{file} is not UTF-8: it has NUL bytes, as UTF-16 does. Save it as UTF-8 to see it here.")
    warning = None
    if not data.endswith(text.encode()):
        warning = f"{file} is not UTF-8, so only its ASCII text is right here. Save it as UTF-8."
    # Not splitlines(): it also breaks at form feeds, which would shift the compiler's line numbers.
    return Script(name, re.split(r"\r\n?|\n", text), warning)


def with_line_ends_of(project: Path, file: str, source: str) -> str:
    """A browser's text has LF alone, which against a CRLF file would differ on every line."""
    if warning := read(project, file).warning:
        raise BadInput(f"{warning} Until then, an edit would reach Unity garbled.")
    return re.sub(r"\r?\n", "\r\n" if b"\r\n" in _open(project, file)[1] else "\n", source)


def _open(project: Path, file: str) -> tuple[str, bytes]:
    try:
        name, path = _locate(project, file)
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(f"{file} is over {MAX_BYTES >> 20} MiB. Open it in your code editor.")
        return name, path.read_bytes()
    except (OSError, ValueError, RuntimeError):
        why = "It may have moved, or its package may not be installed."
        if "Packages" in file and packages.is_manifest_broken(project):
            why = "Packages/manifest.json is not a valid manifest, so its package cannot be found."
        raise NotFound(f"{file} cannot be read. {why}") from None


def _locate(project: Path, file: str) -> tuple[str, Path]:
    """Unity's name for a script and its real path. `file` is that name, or a path as a compiler gives it."""
    refusal = Forbidden("Only C# scripts of the project and its packages can be shown.")
    given, folders = path_of(file.replace("\\", "/")), _folders(project)
    roots = [(name, spelling) for name, folder in folders for spelling in (_tidy(folder), canonical(folder))]
    candidates = [folder / given.relative_to(path_of(name)) for name, folder in folders if _is_in(given, name)]
    is_ours = False
    for candidate in map(_tidy, [*candidates, *(home / given for home in _homes(project))]):
        # Checked before resolving too: on Windows, even looking at \\host\share contacts that host.
        for name, root in (pair for pair in roots if candidate.is_relative_to(pair[1])):
            path, is_ours = candidate.resolve(), True
            if path.suffix.lower() != ".cs" or not any(path.is_relative_to(other) for _, other in roots):
                raise refusal
            if path.is_file():
                return str(PurePosixPath(name, text_of(candidate.relative_to(root).as_posix()))), path
    raise FileNotFoundError if is_ours else refusal


def _is_in(path: Path, folder: str) -> bool:
    return bool(folder) and path.is_relative_to(path_of(folder))


def _tidy(path: Path) -> Path:
    return Path(os.path.normpath(path))


def _homes(project: Path) -> list[Path]:
    """A clone's Assets is a link into its original, whose packages it may use too."""
    original = canonical(project / "Assets").parent
    return [project, original] if original != project and is_project(original) else [project]


def _editable_folders(project: Path) -> list[tuple[str, Path]]:
    """Each with Unity's name for it."""
    found = {name: folder for home in _homes(project)[::-1] for name, folder in packages.editable(home).items()}
    return [("Assets", project / "Assets"), *((f"Packages/{name}", folder) for name, folder in found.items())]


def _folders(project: Path) -> list[tuple[str, Path]]:
    """All that scripts may be shown from. A project's own folder has no name, and comes last."""
    homes, found = _homes(project), dict(_editable_folders(project))
    for home in homes:
        for name, folder in packages.cached(home).items():
            found.setdefault(f"Packages/{name}", folder)
    return [*found.items(), *(("", home) for home in homes)]


def _walk(folders: list[tuple[str, Path]]) -> Iterator[tuple[str, str]]:
    """Each script's name and path."""
    for name, top in (pair for pair in folders if pair[0]):
        for folder, below, files in os.walk(top):
            # Unity ignores these.
            below[:] = [each for each in below if not each.startswith(".") and not each.endswith("~")]
            inside = PurePosixPath(name, text_of(Path(folder).relative_to(top).as_posix()))
            on_disk = text_of(Path(folder).as_posix())
            for file in (text_of(each) for each in files if each.lower().endswith(".cs")):
                yield f"{inside}/{file}", f"{on_disk}/{file}"
