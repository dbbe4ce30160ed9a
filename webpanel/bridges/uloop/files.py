"""The package's own files in a project's `.uloop` folder. One that cannot be read says nothing."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from webpanel.bridges.errors import BadReply
from webpanel.bridges.uloop import wire

MAX_BYTES = 1 << 20
# These share one switch in the settings.
PAUSE_FAMILY = {"enable-pause-point", "clear-pause-point", "enable-watch", "clear-watch", "get-watch-values"}


class Pin(wire.UloopShape):
    project_runner_version: Annotated[str, Meta(max_length=64)] | None = None


class ToolSettings(wire.UloopShape):
    disabled_tools: frozenset[str] = frozenset()


class PackageFiles:
    def __init__(self, project: Path) -> None:
        self._pin, self._settings, self._catalog = (
            project / ".uloop" / name for name in ("project-runner-pin.json", "settings.tools.json", "tools.json")
        )

    def pin(self) -> bytes:
        """It changes with the package, and is empty without one."""
        return _content(self._pin)

    def version(self) -> str | None:
        with suppress(BadReply):
            return wire.shaped(wire.decode(self.pin()), Pin).project_runner_version
        return None

    def disables(self, tool: str) -> bool:
        with suppress(BadReply):
            disabled = wire.shaped(wire.decode(_content(self._settings)), ToolSettings).disabled_tools
            return ("pause-point" if tool in PAUSE_FAMILY else tool) in disabled
        return False

    def catalog_stamp(self) -> object:
        """A reload can pass unseen, but the Editor then rewrites its files."""
        return _changed_at(self._catalog), _changed_at(self._settings)


def _content(file: Path) -> bytes:
    with suppress(OSError), file.open("rb") as stream:
        return stream.read(MAX_BYTES)
    return b""


def _changed_at(file: Path) -> int | None:
    with suppress(OSError):
        return file.stat().st_mtime_ns
    return None
