"""The pictures that a tool's result names by their paths."""

import os
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

MAX_IMAGES = 8
MAX_BYTES = 16_000_000
MAX_TRIED = 100
SIGNATURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")


def named_images(result: Any, project: Path, arguments: dict[str, Any]) -> dict[str, str]:
    """In base64, by path. A result can quote anything, so a file must be in the project or where the caller said."""
    places = [project, *(Path(text) for text in _texts(arguments) if Path(text).is_absolute())]
    names = (text for text in _texts(result) if text[-5:].lower().endswith((".png", ".jpg", ".jpeg")))
    images: dict[str, str] = {}
    room = MAX_BYTES
    for name in islice(names, MAX_TRIED):
        path = Path(os.path.normpath(project / name.replace("\\", "/")))
        if len(images) < MAX_IMAGES and name not in images and any(map(path.is_relative_to, places)):
            with suppress(OSError, ValueError):
                if (
                    path.is_file()
                    and path.stat().st_size <= room
                    and (data := path.read_bytes()).startswith(SIGNATURES)
                ):
                    images[name] = b64encode(data).decode()
                    room -= len(data)
    return images


def _texts(value: Any) -> Iterator[str]:
    pending = [value]
    while pending:
        match pending.pop():
            case str(text):
                yield text
            case dict(members):
                pending.extend(reversed(members.values()))
            case list(items):
                pending.extend(reversed(items))
