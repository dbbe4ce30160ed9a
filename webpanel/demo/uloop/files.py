"""The package's files under `.uloop` in the project."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from .. import project
from .call import Result

OUTPUTS = Path(".uloop", "outputs")
TOOL_SETTINGS = Path(".uloop", "settings.tools.json")
KEPT = 20
# These share one switch, and their own names do nothing in the settings.
PAUSE_FAMILY = ["enable-pause-point", "clear-pause-point", "enable-watch", "clear-watch", "get-watch-values"]
PIN = {
    "projectRunnerVersion": "3.12.3",
    "minimumDispatcherVersion": "3.0.0",
    "dispatcherReleaseTag": "",
    "dispatcherArchiveManifest": "",
}


def install(root: Path) -> None:
    project.create(root / ".uloop/project-runner-pin.json", msgspec.json.encode(PIN).decode())


def publish_catalog(root: Path, catalog: Result) -> None:
    _write(root / ".uloop/tools.json", catalog)


def disabled_tools(root: Path) -> list[str]:
    try:
        names = list(msgspec.json.decode((root / TOOL_SETTINGS).read_bytes())["disabledTools"])
    except (OSError, msgspec.DecodeError, KeyError, TypeError):
        return []
    return [name for name in names if name not in PAUSE_FAMILY] + (PAUSE_FAMILY if "pause-point" in names else [])


def disable_tools(root: Path, names: tuple[str, ...]) -> None:
    _write(root / TOOL_SETTINGS, {"disabledTools": names})


def lock_packages(root: Path, *, input_system: bool) -> None:
    listed = {name: {"version": version} for name, version in project.PACKAGES.items()}
    if not input_system:
        del listed["com.unity.inputsystem"]
    _write(root / "Packages/packages-lock.json", {"dependencies": listed})


def timestamp() -> str:
    now = datetime.now()
    return f"{now:%Y%m%d_%H%M%S}_{now.microsecond // 1000:03}"


def stamped(prefix: str, content: Result) -> tuple[str, Result]:
    """The name and the whole content of a result file."""
    now = datetime.now()
    return f"{prefix}_{now:%Y-%m-%d_%H-%M-%S}.json", {"ExportTimestamp": f"{now:%Y-%m-%d %H:%M:%S}", **content}


def export(root: Path, folder: str, prefix: str, content: Result) -> str:
    """Write a result file, over any from the same second, and return its path relative to the project."""
    name, content = stamped(prefix, content)
    path = OUTPUTS / folder / name
    _write(root / path, content)
    prune(root / path.parent, "*.json")
    return str(path)


def publish(path: Path, content: bytes) -> None:
    """Write a file so that it appears complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def prune(folder: Path, pattern: str) -> list[Path]:
    """Keep the newest files, whoever wrote them. Returns those that went."""
    removed = []
    with suppress(OSError):
        for path in sorted(folder.glob(pattern), key=lambda path: path.stat().st_mtime_ns)[:-KEPT]:
            path.unlink()
            removed.append(path)
    return removed


def _write(path: Path, content: Result) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(msgspec.json.encode(content))
