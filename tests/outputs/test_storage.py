"""A full disk and a read-only folder."""

import os
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from tests.support import media
from tests.support.waiting import eventually

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on files")


def outputs(unity):
    return sorted(path.name for path in (unity.project / ".webpanel/outputs").rglob("*") if path.is_file())


@contextmanager
def room_for(panel, size):
    """Writes past this size fail part-way, as they do on a full disk."""
    process = psutil.Process(panel.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (size, before[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    folder.mkdir()
    if os.geteuid():
        lock, unlock = ["chmod", "555", folder], ["chmod", "755", folder]
    else:
        # No mode keeps root out.
        lock, unlock = ["mount", "-t", "tmpfs", "-o", "ro", "none", folder], ["umount", folder]
    if subprocess.run(lock, check=False).returncode:
        pytest.skip("root may not mount here")
    try:
        yield
    finally:
        subprocess.run(unlock, check=True)


def test_a_full_disk_is_named_and_leaves_no_half_written_file(panel, unity, editor):
    media.put(unity.project, "Videos/a.webm", b"x" * 100)
    media.put(unity.project, "Videos/a_burst.png", b"x" * 5000)
    editor.post("start-recording")
    editor.input("key", code="KeyW")
    with room_for(panel, 200):
        for action, arguments in [
            ("save-screenshot", {}),
            ("save-report", {}),
            ("stop-recording", {}),
            ("keep", {"file": "uloop/Videos/a.webm"}),
        ]:
            refusal = editor.refused("POST", action, **arguments)
            assert (refusal["status"], refusal["code"]) == (507, "disk-full"), action
        editor.post("start-video", source="live")
        video = eventually(lambda: not (video := editor.get("takes")["video"])["active"] and video, 30)
        assert video["failed"] and "disk is full" in video["message"]
    assert outputs(unity) == []
    # The recording was kept in memory meanwhile.
    assert editor.post("stop-recording")["file"].endswith(".json")


@pytest.mark.slow
def test_a_video_keeps_what_was_written_whole_before_the_disk_filled(panel, unity, editor):
    with room_for(panel, 120_000):
        editor.post("start-video", source="live", quality="low")
        video = eventually(lambda: not (video := editor.get("takes")["video"])["active"] and video, 90, interval=0.2)
    assert video["failed"]
    eventually(lambda: [file["playable"] for file in editor.get("files")["files"]] == [True], interval=0.3)


def test_a_read_only_folder_is_named_and_nothing_is_lost(unity, editor):
    original = media.put(unity.project, "Screenshots/a.png", media.png())
    with read_only(unity.project / ".webpanel"):
        for action in ("save-screenshot", "start-video", "start-recording"):
            assert editor.refused("POST", action)["code"] == "read-only"
        assert editor.refused("POST", "delete", files=["uloop/Screenshots/a.png"])["code"] == "read-only"
    assert original.exists() and outputs(unity) == [] and not unity.state()["recording"]
