"""Where Editors say that they listen: a lockfile each, or for an old bridge, the environment."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from stat import S_ISREG
from typing import Annotated, NamedTuple

import msgspec

from webpanel.bridges.model import Finding
from webpanel.bridges.places import Places
from webpanel.bridges.unity_cli import wire
from webpanel.core.validation import explain
from webpanel.system.paths import canonical, path_of
from webpanel.system.pids import is_alive, process_of

STALE_SECONDS = 120
MAX_BYTES = 64 << 10
REPLACE_SECONDS = 0.02
LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Endpoint:
    """One life of a listener. A script reload makes a different one, even on the same port."""

    host: str
    port: int
    token: str | None = field(default=None, repr=False)
    pid: int | None = None
    started_at: float | None = None
    reloading: bool = False


class Lockfile(wire.CliShape):
    pid: Annotated[int, msgspec.Meta(gt=0, lt=1 << 31)]
    project_path: Annotated[str, msgspec.Meta(pattern=r"^[^\x00]+$")]
    host: str
    port: Annotated[int, msgspec.Meta(gt=0, lt=1 << 16)]
    auth_token: str | None = None
    bridge_version: str | None = None
    state: str | None = None
    started_at: float | None = None
    heartbeat_at: float | None = None

    @property
    def project(self) -> Path:
        return canonical(path_of(self.project_path))

    @property
    def endpoint(self) -> Endpoint:
        reloading = self.state == "reloading"
        return Endpoint(_address(self.host), self.port, self.auth_token, self.pid, self.started_at, reloading)

    def why_stale(self) -> str | None:
        if not is_alive(process_of(self.pid)):
            return f"its process, {self.pid}, has ended"
        # The heartbeat stops for a reload, however long that takes.
        if self.state != "reloading" and self.heartbeat_at and time.time() - self.heartbeat_at > STALE_SECONDS:
            return f"it has not been renewed for over {STALE_SECONDS} s"
        return None


class LockfileReading(NamedTuple):
    content: Lockfile | str  # or why it is not one
    stamp: tuple[int, int, int] | None = None


class Lockfiles:
    def __init__(self, places: Places) -> None:
        self._environ = places.environ
        named = places.environ.get("UNITY_CLI_EDITORS_DIR", "").strip()
        self._folder = Path(named or places.home / ".unity-cli" / "editors")
        self._last_read: dict[Path, LockfileReading] = {}

    def live(self) -> dict[Path, Lockfile]:
        """Of several for one project, the one renewed last."""
        found = [lock for lock in self._read().values() if isinstance(lock, Lockfile) and not lock.why_stale()]
        return {lock.project: lock for lock in sorted(found, key=lambda lock: lock.heartbeat_at or 0)}

    def endpoint_of(self, project: Path) -> Endpoint | None:
        live = self.live()
        return live[project].endpoint if project in live else self.explicit(live)

    def explicit(self, live: dict[Path, Lockfile]) -> Endpoint | None:
        """The endpoint that the environment names, unless a lockfile already says whose it is."""
        port = self._environ.get("UNITY_CLI_PORT", "").strip()
        if not (port.isdecimal() and len(port) <= 5 and 0 < int(port) < 1 << 16):
            return None
        host = _address(self._environ.get("UNITY_CLI_HOST") or LOOPBACK)
        if any((_address(lock.host), lock.port) == (host, int(port)) for lock in live.values()):
            return None
        return Endpoint(host, int(port), self._explicit_token())

    def findings(self) -> Iterator[Finding]:
        files, live = self._read(), self.live()
        if not files:
            yield Finding(str(self._folder), "nothing", "No unity-cli lockfile. An old bridge needs UNITY_CLI_PORT.")
        for path, lock in files.items():
            if isinstance(lock, str):
                yield Finding(str(path), "unreadable", f"Not a lockfile: {lock}. A running Editor rewrites its own.")
            elif why := lock.why_stale():
                yield Finding(str(path), "stale", f"{lock.project}: {why}. Open the project in Unity.")
            elif live.get(lock.project, lock).pid != lock.pid:
                yield Finding(str(path), "stale", f"{lock.project}: a newer lockfile names the same project.")
            else:
                yield Finding(str(path), "live", f"{lock.project} on {lock.host}:{lock.port}, {lock.state or 'ready'}.")

    def _read(self) -> dict[Path, Lockfile | str]:
        before, paths = self._last_read, self._list()
        if before.keys() - paths:
            # On Windows a file is gone for a moment while it is replaced, which it is every 5 s.
            time.sleep(REPLACE_SECONDS)
            paths = self._list()
        self._last_read = found = {path: _read_again(path, before.get(path)) for path in paths}
        return {path: reading.content for path, reading in found.items()}

    def _list(self) -> list[Path]:
        with suppress(OSError):
            return sorted(self._folder.glob("*.json"))
        return []

    def _explicit_token(self) -> str | None:
        if name := self._environ.get("UNITY_CLI_AUTH_TOKEN_FILE"):
            with suppress(OSError, ValueError, TypeError, KeyError, RecursionError, msgspec.DecodeError):
                return str(msgspec.json.decode(Path(name).read_text("utf-8-sig"))["authToken"])
        return None


def _read_again(path: Path, last: LockfileReading | None) -> LockfileReading:
    """Only if it has changed: on Windows, Unity cannot replace a file that is open here, and may not try again."""
    try:
        stat = path.stat()
        stamp = stat.st_mtime_ns, stat.st_size, stat.st_ino
        if last and last.stamp == stamp:
            return last
        if not S_ISREG(stat.st_mode) or stat.st_size > MAX_BYTES:
            return LockfileReading(f"it is not a plain file of up to {MAX_BYTES >> 10} KiB")
        return LockfileReading(msgspec.json.decode(path.read_text("utf-8-sig"), type=Lockfile), stamp)
    except OSError as error:
        # Windows also refuses a read during the replacement.
        return last or LockfileReading(f"it cannot be opened ({error.strerror})")
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        return LockfileReading(explain(error))


def _address(host: str) -> str:
    # The bridge binds IPv4 only for this name, and Windows is slow to give up on IPv6.
    return LOOPBACK if host == "localhost" else host
