"""The panel's own folder: the owner's token, what is remembered of projects, and the running panel's port."""

import os
import re
import secrets
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
import platformdirs
import psutil

from webpanel.core.errors import Failure
from webpanel.core.format_versions import refuse_newer
from webpanel.core.validation import explain
from webpanel.system.disk import patiently
from webpanel.system.paths import path_of, text_of
from webpanel.system.pids import is_alive

T = TypeVar("T")


class Projects(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1]
    projects: list[Annotated[str, msgspec.Meta(min_length=1, max_length=4096, pattern=r"^[^\x00]*$")]]


class StreamChoices(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1]
    projects: dict[str, bool]


class RunningPanel(msgspec.Struct):
    port: int
    pid: int
    # psutil's hash of its pid and its start. Unlike `create_time`, that stays the same when the clock is set.
    process: int


class StateFolder:
    def __init__(self) -> None:
        chosen = os.environ.get("WEBPANEL_HOME") or platformdirs.user_data_dir("webpanel", appauthor=False)
        try:
            folder = Path(chosen).expanduser()
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except (OSError, RuntimeError) as error:
            raise Failure(f"The panel's folder cannot be made: {error}. Set WEBPANEL_HOME to another.") from None
        # Python from the Microsoft Store makes it somewhere else, and Unity must be told the real place.
        self.folder = folder.resolve()
        self.lock = self.folder / "panel.lock"
        self.captures = self.folder / "temporary-captures"
        self.demo_projects = self.folder / "demo"
        self._changing = threading.Lock()

    def token(self) -> str:
        file = self.folder / "token"
        try:
            if not file.exists():
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_atomically(file, secrets.token_urlsafe(32).encode())
            token = file.read_text("utf-8-sig", errors="replace").strip()
        except OSError as error:
            raise Failure(f"{file} cannot be read: {error.strerror}. Check its permissions.") from None
        if not re.fullmatch(r"[\w-]{32,200}", token, re.ASCII):
            raise Failure(f"{file} does not hold a token. Delete it, and the panel makes a new one.")
        return token

    def projects(self) -> list[Path]:
        stored = self._load("projects.json", Projects)
        return [path_of(project) for project in stored.projects] if stored else []

    def remember(self, projects: list[Path]) -> None:
        self._save("projects.json", Projects(1, [text_of(project) for project in projects]))

    def stream_choices(self) -> dict[str, bool]:
        """By `text_of` a project's path."""
        stored = self._load("stream.json", StreamChoices)
        return stored.projects if stored else {}

    def remember_stream(self, project: Path, on: bool) -> None:
        with self._changing:
            self._save("stream.json", StreamChoices(1, self.stream_choices() | {text_of(project): on}))

    def running(self) -> RunningPanel | None:
        """A killed panel leaves its file. Its pid and port may now be a program's that must not see the token."""
        with suppress(OSError, psutil.Error, ValueError, OverflowError, Failure):
            found = self._load("panel.json", RunningPanel)
            if found and is_alive(process := psutil.Process(found.pid)):
                return found if hash(process) == found.process else None
        return None

    def set_running(self, port: int | None) -> None:
        if port:
            self._save("panel.json", RunningPanel(port, os.getpid(), hash(psutil.Process())))
        else:
            # One that stays does no harm, since `running` checks its process.
            with suppress(OSError):
                patiently((self.folder / "panel.json").unlink)

    def _load(self, name: str, shape: type[T]) -> T | None:
        file = self.folder / name
        try:
            content = file.read_bytes()
            refuse_newer(content, text_of(file))
            return msgspec.json.decode(content.decode("utf-8-sig"), type=shape)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
            why = error.strerror if isinstance(error, OSError) else explain(error, shape)
            raise Failure(f"{file} cannot be read: {why}. Mend it, or move it away.") from None

    def _save(self, name: str, content: msgspec.Struct) -> None:
        write_atomically(self.folder / name, msgspec.json.format(msgspec.json.encode(content)) + b"\n")


def write_atomically(file: Path, content: bytes) -> None:
    """The file is readable by its owner alone."""
    try:
        descriptor, name = tempfile.mkstemp(dir=file.parent, suffix=".partial")
        try:
            with os.fdopen(descriptor, "wb") as partial:
                partial.write(content)
                partial.flush()
                os.fsync(descriptor)
            patiently(lambda: Path(name).replace(file))
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise Failure(f"{file} cannot be written: {error.strerror}. Check the disk and its permissions.") from None
