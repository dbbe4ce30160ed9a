"""Unity Editors in the system's process list."""

import re
import time
from contextlib import suppress
from pathlib import Path

import psutil

from webpanel.system.paths import canonical

EDITOR = re.compile(r"(^|[\\/])(Unity|(?i:unity\.exe)|unityhub-unity-editor-[^\\/]*)$")
PROJECT_FLAGS = ("-projectpath", "-createproject")
# A process that was only just forked may still turn into Unity.
SETTLED_SECONDS = 5.0
# Windows soon gives an ended program's pid to a new one, which may be Unity.
REMEMBERED_SECONDS = 30.0


def project_argument(command: list[str]) -> str | None:
    """The project that a command line opens: "" for an Editor that names none, and None for any other program."""
    if not command or not EDITOR.search(command[0]):
        return None
    if any(word.lower() == "-batchmode" or word.startswith("AssetImportWorker") for word in command):
        return None
    for word, following in zip(command, [*command[1:], ""], strict=True):
        flag, equals, value = word.partition("=")
        if flag.lower() in PROJECT_FLAGS:
            return (value if equals else following).strip('"')
    return ""


class ProcessList:
    """Reading every command line is slow, so other programs are remembered for a while."""

    def __init__(self) -> None:
        self._first_seen: dict[int, float] = {}
        self._others: dict[int, float] = {}

    def editors(self) -> dict[Path, int]:
        now, pids = time.monotonic(), set(psutil.pids())
        self._first_seen = {pid: self._first_seen.get(pid, now) for pid in pids}
        self._others = {pid: until for pid, until in self._others.items() if pid in pids and now < until}
        found = {}
        for pid in pids.difference(self._others):
            if project := _project_of(pid):
                found[project] = pid
            elif now - self._first_seen[pid] > SETTLED_SECONDS:
                self._others[pid] = now + REMEMBERED_SECONDS
        return found


def _project_of(pid: int) -> Path | None:
    # On macOS, psutil 7.2.2 raises SystemError for some processes that it cannot read.
    with suppress(psutil.Error, OSError, SystemError):
        process = psutil.Process(pid)
        argument = project_argument(process.cmdline())
        if argument is not None:
            # Unity moves into its project, so that is where a missing or relative argument leads.
            return canonical(Path(argument if Path(argument).is_absolute() else process.cwd()))
    return None
