"""A panel that is killed while it moves a video with its side files."""

import subprocess
import sys
import time

import pytest

from webpanel.outputs import leftovers

# Dies as the file system is about to be changed for the given time.
MOVER = """
import os, sys
from pathlib import Path
from webpanel.bridges.uloop.outputs import SIDE_FILE_ENDING
from webpanel.outputs.folder import OutputFolderListing
from webpanel.outputs.library import Library, names_like

project, left = Path(sys.argv[1]), int(sys.argv[2])
folder = OutputFolderListing("uloop/Videos", project / "Videos", "video", SIDE_FILE_ENDING)

def count(event, arguments):
    global left
    if event in ("open", "os.rename", "os.remove") and str(project) in str(arguments[0]):
        left -= 1
        if left < 0:
            os._exit(9)

file, library = folder.files()["a.webm"], Library(project, [])
library.prepare(library.home)
sys.addaudithook(count)
library.move(file, names_like(file, folder.path / "b.webm"))
"""


@pytest.mark.parametrize("changes", [1, 4, 5, 6, 7, 99])
def test_the_next_start_brings_a_video_and_its_side_files_together(tmp_path, changes):
    project = tmp_path.resolve()
    for folder in ("Assets", "ProjectSettings", "Videos"):
        (project / folder).mkdir()
    (project / "ProjectSettings/ProjectVersion.txt").touch()
    (project / "Videos/a.webm").write_text("video")
    (project / "Videos/a_frames.json").write_text("frames")
    mover = subprocess.run([sys.executable, "-c", MOVER, project, str(changes)], check=False)
    assert mover.returncode == (0 if changes == 99 else 9)
    leftovers.clear(project / ".webpanel", before=time.time() + 1)
    stem = "a" if changes == 1 else "b"
    found = {path.name: path.read_text() for path in (project / "Videos").iterdir()}
    assert found == {f"{stem}.webm": "video", f"{stem}_frames.json": "frames"}
    assert [path.name for path in (project / ".webpanel").iterdir()] == [".gitignore"]
