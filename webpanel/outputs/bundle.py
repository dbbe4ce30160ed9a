"""Several files as one zip, made while it is sent."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from webpanel.outputs.folder import OutputFile
from webpanel.system.paths import text_of

CHUNK = 1 << 18


class Pipe(io.RawIOBase):
    """What was written, until it is taken."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, data: Any) -> int:
        self._chunks.append(bytes(data))
        return len(self._chunks[-1])

    def take(self) -> bytes:
        taken, self._chunks = self._chunks, []
        return b"".join(taken)


def zipped(files: list[OutputFile]) -> Iterator[bytes]:
    pipe = Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        for file in files:
            for path in file.paths:
                name = f"{file.id.rpartition('/')[0]}/{text_of(path.name)}"
                entry = zipfile.ZipInfo.from_file(path, name, strict_timestamps=False)
                with path.open("rb") as source, archive.open(entry, "w") as target:
                    while chunk := source.read(CHUNK):
                        target.write(chunk)
                        yield pipe.take()
    yield pipe.take()
