"""Writing and moving files so that nothing is overwritten and nothing half-written stays."""

import errno
import os
import re
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TypeVar

from webpanel.core.errors import BadInput, StorageError
from webpanel.system.paths import text_of

PARTIAL = ".partial"
MAX_NAME_BYTES = 200
# What any of the three systems forbids, since projects move between them.
DEVICES = r"con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]"
FORBIDDEN = re.compile(rf'[<>:"/\\|?*\x00-\x1f\x7f]|^[. ]|[. ]$|^({DEVICES}) *(\.|$)', re.IGNORECASE)
# From this length on, Windows calls a folder missing unless long paths are turned on. A file may be 12 longer.
LONG_PATH = 248

T = TypeVar("T")


def check_name(name: str) -> None:
    if not name or FORBIDDEN.search(name) or len(name.encode()) > MAX_NAME_BYTES:
        raise BadInput(
            f'A name needs 1 to {MAX_NAME_BYTES} bytes, none of < > : " / \\ | ? *, and no dot or space at either '
            "end. Windows also keeps names such as CON for itself.",
            code="bad-name",
        )


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turns the system's errors into ones that say what to do."""
    try:
        yield
    except OSError as error:
        where = text_of(folder)
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise StorageError(f"The disk is full, at {where}. Free some space.", code="disk-full") from None
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            message = f"{where} is read-only, or another program holds the file. Allow writing there."
            raise StorageError(message, code="read-only") from None
        if error.errno == errno.ENOENT and sys.platform == "win32" and _longest_path(error) >= LONG_PATH:
            raise StorageError(
                f"A path in {where} is too long. Use a shorter name, or turn on long paths in Windows."
            ) from None
        raise StorageError(f"{where} cannot be changed: {error.strerror or error}.") from None


def _longest_path(error: OSError) -> int:
    return max(len(str(path)) for path in (error.filename, error.filename2))


def patiently(change: Callable[[], T]) -> T:
    """Windows cannot move or delete a file that is open, and a virus scanner or a reader holds one for a moment."""
    for _ in range(20 if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return change()
        time.sleep(0.05)
    return change()


if sys.platform == "win32":
    import _winapi
    import msvcrt

    SHARE_READ_WRITE_DELETE = 7

    def open_movable(path: Path) -> BinaryIO:
        """For a long read, during which the file may be renamed or deleted."""
        access, mode = _winapi.GENERIC_READ, _winapi.OPEN_EXISTING
        handle = _winapi.CreateFile(str(path), access, SHARE_READ_WRITE_DELETE, _winapi.NULL, mode, 0, _winapi.NULL)
        return os.fdopen(msvcrt.open_osfhandle(handle, os.O_RDONLY), "rb")

else:

    def open_movable(path: Path) -> BinaryIO:
        return path.open("rb")


def numbered(path: Path) -> Iterator[Path]:
    yield path
    for number in count(2):
        yield path.with_stem(f"{path.stem} ({number})")


def reserve(path: Path) -> Path:
    """Creates an empty file under this name, or the first free one like it."""
    candidates = numbered(path)
    while True:
        with suppress(FileExistsError):
            (candidate := next(candidates)).touch(exist_ok=False)
            return candidate


def move(source: Path, target: Path) -> None:
    """Raises `FileExistsError` rather than overwrite."""
    # Where letter case is ignored, a file stands in the way of its own new spelling.
    if source.name.casefold() == target.name.casefold() and target.exists() and source.samefile(target):
        patiently(lambda: source.rename(target))
        return
    target.touch(exist_ok=False)
    _fill(target, source)


def _fill(reserved: Path, source: Path) -> Path:
    try:
        return patiently(lambda: source.replace(reserved))
    except OSError:
        patiently(reserved.unlink)
        raise


def create(wanted: Path, write: Callable[[BinaryIO], object]) -> Path:
    """Writes a whole new file, under this name or the first free one like it."""
    with written(wanted.parent, write) as partial:
        return _fill(reserve(wanted), partial)


def replace(file: Path, content: bytes) -> None:
    """The one way to overwrite: the file is always either as it was, or whole and new."""
    with written(file.parent, lambda stream: stream.write(content)) as partial:
        patiently(lambda: partial.replace(file))


@contextmanager
def written(folder: Path, write: Callable[[BinaryIO], object]) -> Iterator[Path]:
    """A whole file under a hidden name, to be moved into place."""
    partial = folder / f".{secrets.token_hex(8)}{PARTIAL}"
    with explained(folder):
        try:
            with partial.open("xb") as stream:
                write(stream)
                stream.flush()
                os.fsync(stream.fileno())
            yield partial
        finally:
            with suppress(OSError):
                partial.unlink()
