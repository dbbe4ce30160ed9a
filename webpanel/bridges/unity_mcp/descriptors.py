"""The files in which running Editors publish their port and token. They are only ever read."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import msgspec
import psutil

from webpanel.bridges.places import Places
from webpanel.bridges.unity_mcp.wire import McpShape
from webpanel.core.validation import explain
from webpanel.system.paths import canonical, path_of
from webpanel.system.pids import is_alive, process_of

LOOPBACK = "127.0.0.1"
MAX_BYTES = 65_536
WINDOWS_PATH = re.compile(r"([A-Za-z]):/(.*)")


class DescriptorFile(McpShape):
    project_path: str
    port: Annotated[int, msgspec.Meta(ge=1, le=65_535)]
    token: Annotated[str, msgspec.Meta(pattern=r"\A[!-~]+\Z")]  # It goes into a header.
    pid: int = 0
    protocol_version: str | None = None


@dataclass(frozen=True)
class Descriptor:
    project: Path
    host: str
    port: int
    token: str = field(repr=False)
    pid: int | None  # None when this system cannot check it
    version: str | None

    @property
    def stale(self) -> bool:
        return self.pid is not None and not is_alive(process_of(self.pid))


class Descriptors:
    def __init__(self, places: Places) -> None:
        self._places = places

    def folders(self) -> list[Path]:
        """Which of these the Editor's runtime picks is not certain on any system, so all are read."""
        environ, home = self._places.environ, self._places.home
        chosen = [Path(root) for root in environ.get("UNITY_MCP_STATE_DIR", "").split(os.pathsep) if root.strip()]
        bases = [Path(base) for name in ("LOCALAPPDATA", "XDG_DATA_HOME") if (base := environ.get(name))]
        bases += [home / ".local" / "share", home / "Library" / "Application Support"]
        return list(dict.fromkeys(root / "instances" for root in [*chosen, *(base / "UnityMCP" for base in bases)]))

    def within(self, folder: Path) -> Iterator[tuple[Path, Descriptor | str]]:
        """Each file with its descriptor, or with the reason why it cannot be used."""
        with suppress(OSError):
            for path in sorted(folder.iterdir()):
                if path.suffix == ".json" and path.is_file():
                    yield path, self._read(path)

    def live(self) -> list[Descriptor]:
        found = dict.fromkeys(descriptor for folder in self.folders() for _, descriptor in self.within(folder))
        return [descriptor for descriptor in found if isinstance(descriptor, Descriptor) and not descriptor.stale]

    def _read(self, path: Path) -> Descriptor | str:
        try:
            with path.open("rb") as stream:
                content = stream.read(MAX_BYTES + 1)
            if len(content) > MAX_BYTES:
                return f"It is over {MAX_BYTES >> 10} KiB."
            return self._describe(msgspec.json.decode(content.decode("utf-8-sig"), type=DescriptorFile))
        except OSError as error:
            return f"It cannot be read: {error.strerror}."
        except msgspec.ValidationError as error:
            # It names the key and the rule, but never the value, which may be the token.
            return explain(error, whole="It") + "."
        except (msgspec.DecodeError, ValueError, RecursionError):
            return "It is not JSON in UTF-8, or is half written."

    def _describe(self, file: DescriptorFile) -> Descriptor | str:
        on_windows = WINDOWS_PATH.fullmatch(file.project_path.replace("\\", "/"))
        pid = file.pid if file.pid > 0 else None
        assets = path_of(file.project_path)
        if on_windows and sys.platform != "win32":
            # Seen from WSL, where a Windows pid means nothing.
            assets, pid = self._mount(on_windows[1]) / path_of(on_windows[2]), None
        assets = Path(os.path.normpath(assets))
        if not assets.is_absolute() or "\0" in file.project_path:
            return "Its projectPath is not a full path."
        project = canonical(assets.parent if assets.name == "Assets" else assets)
        # Not the file's own endpoint: the token goes to this machine, or to the host that the user named.
        host = self._places.environ.get("UNITY_MCP_HOST", "").strip() or LOOPBACK
        return Descriptor(project, host, file.port, file.token, pid, file.protocol_version)

    def _mount(self, drive: str) -> Path:
        if self._places.sandbox:
            return self._places.sandbox / "mnt" / drive.lower()
        for partition in psutil.disk_partitions(all=True):
            if partition.device.rstrip("\\").lower() == f"{drive.lower()}:":
                return Path(partition.mountpoint)
        return Path("/mnt") / drive.lower()
