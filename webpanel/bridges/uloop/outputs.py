"""uloop's output folders."""

import re
from pathlib import Path

from webpanel.bridges.model import OutputFolder
from webpanel.bridges.uloop import wire
from webpanel.system.paths import path_of

KEPT = 20
FOLDERS: tuple[OutputFolder, ...] = (
    OutputFolder(".uloop/outputs/Videos", "video", KEPT),
    OutputFolder(".uloop/outputs/Screenshots", "screenshot", KEPT),
    OutputFolder(".uloop/outputs/InputRecordings", "recording", KEPT),
    OutputFolder(".uloop/outputs/TestResults", "tests", KEPT),
    OutputFolder(".uloop/outputs/HierarchyResults", "data", KEPT),
    OutputFolder(".uloop/outputs/FindGameObjectsResults", "data", KEPT),
)
SIDE_FILE_ENDING = re.compile(r"_(frames\.json|(burst|timeline|frame_\d+|sheet_\d+_\d+)\.png)$")
CAPTURE_NAME = re.compile(r"(?P<of>.+?)_\d{8}_\d{6}.*")


def named(project: Path, text: str) -> Path:
    """The file that a reply names, which must be one of uloop's outputs."""
    try:
        path = (project / path_of(text.replace("\\", "/"))).resolve()
        path.relative_to((project / ".uloop" / "outputs").resolve())
    except (OSError, ValueError, RuntimeError) as error:
        raise wire.unreadable("it names a file outside .uloop/outputs") from error
    return path
