"""The panel's own pause points, in `.webpanel/pause-points.json`, so that they stay its own after a restart."""

from typing import Literal

import msgspec
from msgspec import Struct

from webpanel.bridges.debugging import PausePointSpec, PointState
from webpanel.core.errors import BadInput, Failure
from webpanel.core.format_versions import refuse_newer
from webpanel.outputs.library import Library
from webpanel.system import disk

NAME = "pause-points.json"


class StoredPoint(Struct, frozen=True):
    id: str
    spec: PausePointSpec
    state: PointState
    arming: str  # empty if Unity's reply was lost


class StoredPoints(Struct):
    version: Literal[1]
    points: list[StoredPoint]


class PointStore:
    """Pause points work without it, so what goes wrong is only told, in `problem`."""

    def __init__(self, library: Library) -> None:
        self.problem: str | None = None
        self._library, self._file = library, library.home / NAME
        self._stored: list[StoredPoint] = []

    def load(self) -> list[StoredPoint]:
        try:
            self._stored = self._read()
        except Failure as failure:
            self._tell(failure)
        return self._stored

    def save(self, points: list[StoredPoint]) -> None:
        if points == self._stored:
            return
        self._stored, self.problem = points, None
        try:
            self._read()  # A file that cannot be read is left alone.
            self._library.prepare(self._library.home)
            disk.replace(self._file, msgspec.json.format(msgspec.json.encode(StoredPoints(1, points))) + b"\n")
        except Failure as failure:
            self._tell(failure)

    def _read(self) -> list[StoredPoint]:
        try:
            content = self._file.read_bytes()
            refuse_newer(content, f".webpanel/{NAME}")
            return msgspec.json.decode(content.decode("utf-8-sig"), type=StoredPoints).points
        except (FileNotFoundError, NotADirectoryError):
            return []
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            raise BadInput(f".webpanel/{NAME} cannot be read as a list of pause points. Delete it.") from None

    def _tell(self, failure: Failure) -> None:
        self.problem = f"The panel will not know its own pause points after a restart. {failure}"
