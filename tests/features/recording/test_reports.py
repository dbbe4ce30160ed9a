"""What a report holds, and recordings when the clock or the disk changes under them."""

import io
import json
import shutil
import time
import zipfile

import av
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import media
from tests.support.panel import Panel
from tests.support.waiting import eventually
from webpanel.features.recording.play_clock import PlayClock

# Python runs this at its start. It moves one process's clocks by what a file says.
SHIFTED_CLOCKS = """
import json, pathlib, time

def shift(name, read):
    setattr(time, name, lambda: read() + json.loads(pathlib.Path(__file__).with_name("shifts").read_text())[name])

for name in ("time", "monotonic"):
    shift(name, getattr(time, name))
"""


class Clocks:
    def __init__(self, folder):
        self.folder, self._shifts = folder, {"time": 0, "monotonic": 0}
        (folder / "sitecustomize.py").write_text(SHIFTED_CLOCKS)
        self.move()

    def move(self, **seconds):
        self._shifts = {name: shift + seconds.get(name, 0) for name, shift in self._shifts.items()}
        (self.folder / "new").write_text(json.dumps(self._shifts))
        (self.folder / "new").replace(self.folder / "shifts")

    def skip(self, seconds):
        self.move(time=seconds, monotonic=seconds)


@pytest.fixture
def clocks(tmp_path):
    return Clocks(tmp_path)


@pytest.fixture
def panel(sandbox, open_unity, clocks):
    with Panel(sandbox, env={"PYTHONPATH": str(clocks.folder)}) as running:
        # After a jump of its clock, the server hangs up on idle connections, perhaps just as one is used again.
        running.http.headers["Connection"] = "close"
        yield running
        running.stop()
        assert running.stderr() == ""


def look(editor):
    assert editor.request("GET", "screenshot").is_success


def saved_report(editor):
    file = editor.post("save-report")["id"]
    return editor.get("report", file=file), editor.request("GET", "report-video", file=file).content


def test_a_long_pause_and_a_step_push_nothing_out_of_a_report(clocks, unity, editor):
    look(editor)
    editor.input("key", code="KeyW")
    unity.log("Before the pause")
    assert "Before the pause" in editor.messages()
    editor.post("pause")
    clocks.skip(400)
    editor.post("step")
    look(editor)
    report, _ = saved_report(editor)
    rows = {row["message"].partition(":")[0]: row["time"] for row in report["logs"]}
    assert rows["Before the pause"] <= rows["Paused or stopped"] <= report["manifest"]["duration_seconds"]
    assert [lane["name"] for lane in report["input"]["lanes"]] == ["W"]


def test_a_report_shows_no_game_for_time_that_nobody_watched(clocks, unity, editor):
    unity.configure(animate=False)
    look(editor)
    clocks.skip(10)
    look(editor)
    _, video = saved_report(editor)
    with av.open(io.BytesIO(video)) as container:
        is_dark = [max(frame.to_image().getpixel((9, 200))) < 40 for frame in container.decode(video=0)]
    assert is_dark[:3] == [False, True, False]


@pytest.mark.parametrize("seconds", [-3600, 3600])
def test_setting_the_clock_changes_no_duration(clocks, unity, editor, seconds):
    editor.post("start-recording")
    editor.input("key", code="KeyW")
    clocks.move(time=seconds)
    editor.input("key", code="KeyD")
    unity.log("Afterwards")
    look(editor)
    recording = editor.get("preview", file=editor.post("stop-recording")["file"])
    report, _ = saved_report(editor)
    for timeline in (recording["timeline"], report["input"]):
        assert [lane["name"] for lane in timeline["lanes"]] == ["W", "D"] and timeline["seconds"] < 300
    assert [row["time"] < 300 for row in report["logs"] if row["message"] == "Afterwards"] == [True]


def test_a_live_video_outlasts_the_deletion_of_its_folder(unity, editor):
    editor.post("start-video", source="live", quality="low")
    folder = unity.project / ".webpanel/outputs/Videos"
    eventually(lambda: any(path.stat().st_size for path in folder.iterdir()), 60)
    try:
        shutil.rmtree(unity.project / ".webpanel")
    except PermissionError:
        pytest.skip("this system deletes no open file")
    ended = editor.post("stop-video")
    assert ended["message"] == "The video was saved."
    assert media.frame_times(folder / ended["file"].rpartition("/")[2])


def test_new_words_change_nothing_else_about_a_report(editor):
    look(editor)
    file = editor.post("rename", file=editor.post("save-report", title="Old", note="Kept")["id"], name="mine")["id"]
    before = editor.post("share-file", file=file)
    after = editor.post("retitle-report", file=file, title="A longer one")
    assert after == {**before, "title": "A longer one", "size": after["size"]} and after["shared"]
    assert editor.get("preview", file=file)["note"] == "Kept"
    editor.post("retitle-report", file=file, note="")
    archive = zipfile.ZipFile(io.BytesIO(editor.request("GET", "file", file=file).content))
    assert {"title": "A longer one", "note": ""}.items() <= json.loads(archive.read("manifest.json")).items()
    assert (editor.get("files")["total"], editor.get("trash")["total"]) == (1, 2)


@given(st.lists(st.tuples(st.floats(0, 100), st.booleans()), max_size=10))
def test_the_play_clock_leaves_out_exactly_its_cuts(changes):
    clock = PlayClock()
    start = now = time.monotonic()
    clock.mark(start, running=True)
    for seconds, running in changes:
        clock.mark(now := now + seconds, running=running)
    left_out = sum(seconds for _, seconds in clock.cuts(start, now))
    assert clock.reading(now) - clock.reading(start) == pytest.approx(now - start - left_out, abs=1e-4)
    assert clock.reading(clock.moment(clock.reading(now))) == pytest.approx(clock.reading(now), abs=1e-4)
