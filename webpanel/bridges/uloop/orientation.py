"""uloop turns every capture of the game over, but only textures that start at the top need it. OpenGL's do not."""

import re
from contextlib import suppress
from pathlib import Path

from webpanel.bridges import pixels
from webpanel.bridges.snippets.tab import Tab
from webpanel.bridges.uloop.client import UloopClient

PACKAGE = "io.github.hatayama.uloopmcp"
LOCAL_PACKAGE = re.compile(rf'"{re.escape(PACKAGE)}"\s*:\s*"file:([^"]+)"')
GRAPHICS_TEST = re.compile(rb"SystemInfo\.graphics(UVStartsAtTop|DeviceType)")


class Orientation:
    def __init__(self, client: UloopClient, tab: Tab) -> None:
        self._client, self._tab = client, tab
        self._always_flips: tuple[bytes, bool] | None = None  # with the pin of the package that was read

    def upright(self, png: bytes) -> bytes:
        if self._tab.textures_start_at_top:
            return png
        pin = self._client.files.pin()
        if self._always_flips is None or self._always_flips[0] != pin:
            self._always_flips = pin, not _minds_graphics_api(self._client.project)
        return pixels.flipped(png) if self._always_flips[1] else png


def _minds_graphics_api(project: Path) -> bool:
    """No known version does. No reply would show that a later one had begun to, but its source will."""
    packages = project / "Packages"
    folders = [packages / PACKAGE, *project.glob(f"Library/PackageCache/{PACKAGE}@*")]
    with suppress(OSError, ValueError):
        folders += [packages / path for path in LOCAL_PACKAGE.findall((packages / "manifest.json").read_text("utf-8"))]
    with suppress(OSError):
        sources = (file for folder in folders for file in folder.glob("Editor/FirstPartyTools/Screenshot/*.cs"))
        return any(GRAPHICS_TEST.search(file.read_bytes()) for file in sources)
    return False
