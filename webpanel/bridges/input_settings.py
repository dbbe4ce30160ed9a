"""How a project takes input, read from its own files."""

import re
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from webpanel.bridges.project_files import unity_version

WINDOWS_NOTCH = 120
UNIFORM_SINCE = (6000, 0, 9)
LOCK = "Packages/packages-lock.json"
PLAYER_SETTINGS = "ProjectSettings/ProjectSettings.asset"
BUILD_SETTINGS = "ProjectSettings/EditorBuildSettings.asset"


def lacks_input_system(project: Path) -> bool:
    """False where the files do not say. Unlike the manifest, the lock has embedded and indirect packages too."""
    lock = project / LOCK
    is_absent = _search(lock, r'"dependencies"') and not _search(lock, r'"com\.unity\.inputsystem"')
    return bool(is_absent or _search(project / PLAYER_SETTINGS, r"\n  activeInputHandler: 0\b"))


def wheel_notch(project: Path, platform: str = sys.platform) -> int:
    """What the game reads from a real mouse for one notch. The bridges pass a scroll on unscaled."""
    if platform != "win32":
        return 1
    version = tuple(map(int, re.findall(r"\d+", unity_version(project) or "")[:3]))
    return WINDOWS_NOTCH if () < version < UNIFORM_SINCE or _keeps_platform_range(project) else 1


def _keeps_platform_range(project: Path) -> bool:
    """The Input System's Scroll Delta Behavior, which is uniform in a project with no settings asset."""
    chosen = _search(project / BUILD_SETTINGS, r"com\.unity\.input\.settings: \{[^}]*guid: (\w+)")
    asset = _asset(project, chosen[1]) if chosen else None
    return bool(asset and _search(asset, r"m_ScrollDeltaBehavior: 1\b"))


@lru_cache(32)
def _asset(project: Path, guid: str) -> Path | None:
    with suppress(OSError):
        for meta in (project / "Assets").rglob("*.asset.meta"):
            if f"guid: {guid}".encode() in meta.read_bytes():
                return meta.with_suffix("")
    return None


def _search(file: Path, pattern: str) -> re.Match[str] | None:
    with suppress(OSError):
        stat = file.stat()
        return _search_edition(file, pattern, (stat.st_mtime_ns, stat.st_size))
    return None


@lru_cache(256)
def _search_edition(file: Path, pattern: str, edition: tuple[int, int]) -> re.Match[str] | None:
    return re.search(pattern, file.read_text("utf-8", errors="replace"))
