import io
import json
import os
import shutil
import subprocess
import time
import zipfile

import pytest
from PIL import Image, ImageChops

from tests.support import media
from tests.support.agent import Agent
from tests.support.waiting import eventually


def path_of(unity, id):
    return unity.project / ".webpanel" / "outputs" / id.removeprefix("panel/")


def ended(editor, take):
    return eventually(lambda: not (progress := editor.get("takes")[take])["active"] and progress, 40, interval=0.1)


def captures(unity, count):
    """Waits for this many more."""
    goal = len(unity.calls("screenshot")) + count
    eventually(lambda: len(unity.calls("screenshot")) >= goal, 60, interval=0.1)


def test_screenshots_are_full_size_with_or_without_the_overlay(unity, editor):
    unity.configure(animate=False)
    saved = [editor.post("save-screenshot", overlay=overlay) for overlay in (False, False, True)]
    plain, again, drawn = (Image.open(path_of(unity, file["id"])).convert("RGB") for file in saved)
    assert plain.size == drawn.size == (1920, 1080) and len({file["id"] for file in saved}) == 3
    assert not ImageChops.difference(plain, again).getbbox() and ImageChops.difference(plain, drawn).getbbox()


def test_unitys_recorder_writes_to_our_folder(unity, editor):
    started = editor.post("start-video", fps=10, quality="low")
    assert started["active"] and started["file"].startswith("panel/Videos/") and unity.state()["recording"]
    assert editor.refused("POST", "start-video")["code"] == "already-running"
    eventually(lambda: [file["condition"] for file in editor.get("files")["files"]] == ["recording"])
    assert editor.refused("POST", "delete", files=[started["file"]])["code"] == "being-written"
    assert not editor.post("stop-video")["active"] and not editor.post("stop-video")["active"]
    assert media.frame_times(path_of(unity, started["file"]))


def test_a_video_that_a_reload_or_its_limit_ended_or_another_client_started_says_so(unity, editor):
    editor.post("start-video", fps=5)
    unity.reload(0.2)
    assert "script reload" in ended(editor, "video")["message"]
    editor.post("start-video", fps=5, seconds=1)
    assert "time limit" in ended(editor, "video")["message"]
    Agent(unity).call("record-video", Action="start", FrameRate=5)
    assert "Someone else" in eventually(lambda: (video := editor.get("takes")["video"])["active"] and video)["message"]
    assert editor.refused("POST", "stop-video")["code"] == "not-yours" and unity.state()["recording"]
    assert not editor.post("stop-video", theirs=True)["active"]


@pytest.mark.parametrize("broken", ["empty", "cut"])
def test_a_video_that_unity_leaves_unfinished_is_finishing_and_then_incomplete(unity, editor, broken):
    unity.configure(broken_video=broken)
    editor.post("start-video", fps=5)
    path = path_of(unity, editor.post("stop-video")["file"])

    def condition_at(age):
        os.utime(path, (time.time() - age,) * 2)
        return editor.get("files")["files"][0]["condition"]

    eventually(path.exists)
    assert condition_at(0) == "writing"
    eventually(lambda: condition_at(60) == "incomplete")


def test_without_unitys_recorder_live_frames_are_encoded_at_their_true_times(unity, editor):
    unity.configure(missing_tools=["record-video"], capture_cost=0.1)
    assert editor.refused("POST", "start-video", source="unity")["code"] == "unsupported"
    started = editor.post("start-video", quality="low")
    captures(unity, 8)
    editor.post("stop")
    assert "when Play Mode ended" in ended(editor, "video")["message"]
    times, taken = media.frame_times(path_of(unity, started["file"])), unity.calls("screenshot")
    # Eight frames at the nominal 30 a second would last a quarter of a second.
    assert times == sorted(set(times)) and times[-1] >= taken[-2]["start"] - taken[1]["start"] > 1
    [file] = editor.get("files")["files"]
    assert file["playable"] and (file["width"], file["height"]) == (854, 480)


def test_killing_the_panel_leaves_a_playable_video(panel, unity, editor):
    path = path_of(unity, editor.post("start-video", source="live", quality="low")["file"])
    eventually(lambda: path.stat().st_size > 30_000, 60)
    panel.process.kill()
    panel.process.wait()
    assert len(media.frame_times(path)) > 1


def test_ctrl_c_saves_what_is_being_recorded(panel, unity, editor):
    editor.post("start-recording")
    editor.input("key", code="KeyW", action="down")
    panel.stop()
    [path] = (unity.project / ".webpanel/outputs/InputRecordings").iterdir()
    events = [event["type"] for frame in json.loads(path.read_bytes())["frames"] for event in frame["events"]]
    assert events == ["key_down", "key_up"] and unity.state()["held_keys"] == []


def test_recorded_input_replays_at_another_size_and_through_uloop_itself(unity, editor):
    slime, seed, pot = (editor.target(name)["point"] for name in ("Slime", "Seed", "Pot"))
    editor.post("start-recording")
    editor.input("click", **slime)
    editor.input("drag", **seed, to_x=pot["x"], to_y=pot["y"])
    editor.input("key", code="KeyD", action="down")
    id = editor.post("stop-recording")["file"]
    editor.input("release")
    score = unity.state()["score"]
    assert score == 15 and json.loads(path_of(unity, id).read_bytes())["metadata"]["webpanel"]["gameViewWidth"] == 1920

    editor.input("click", **editor.target("RestartButton")["point"])
    Agent(unity).call("replay-input", Action="Start", InputPath=str(path_of(unity, id)))
    eventually(lambda: unity.state()["slime_health"] == 2 and not unity.state()["replaying"])

    editor.input("click", **editor.target("RestartButton")["point"])
    unity.configure(view_size=[1280, 720])
    editor.post("start-replay", file=id)
    assert ended(editor, "replay")["message"] == "The replay has finished."
    assert (unity.state()["score"], unity.state()["held_keys"]) == (score, [])


def test_stopping_a_looping_replay_releases_its_keys(unity, editor):
    editor.post("start-recording")
    editor.input("key", code="KeyA", action="down")
    ours = editor.post("stop-recording")["file"]
    editor.input("release")
    media.put(unity.project, "InputRecordings/theirs.json", media.editor_recording((0, ("key_down", "A")), total=30))
    for file in (ours, "uloop/InputRecordings/theirs.json"):
        editor.post("start-replay", file=file, loop=True)
        assert editor.refused("POST", "start-replay", file=file)["code"] == "already-running"
        eventually(lambda: editor.get("takes")["replay"]["fraction"] is not None)
        eventually(lambda: unity.state()["held_keys"] or len(unity.calls("simulate-keyboard")) > 6)
        assert editor.post("stop-replay")["message"] == "The replay was stopped."
        assert unity.state()["held_keys"] == [] and not unity.state()["replaying"]
    assert [call["params"]["Action"] for call in unity.calls("replay-input")].count("Start") == 1


def test_nothing_of_a_malformed_recording_is_sent(unity, editor):
    content = media.editor_recording((0, ("key_down", "W")), (9, ("mouse_position", "left")))
    media.put(unity.project, "InputRecordings/bad.json", content)
    refusal = editor.refused("POST", "start-replay", file="uloop/InputRecordings/bad.json")
    assert "frames[1].events[0]" in refusal["message"] and unity.calls("replay-input") == []


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_report_outlasts_stop_and_a_reload_and_holds_no_local_path(unity, editor):
    assert editor.refused("POST", "save-report")["code"] == "nothing-to-save"
    git = ["git", "-C", unity.project, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "Start"], check=True)
    with editor.viewer() as viewer:
        viewer.frame()
        editor.input("click", **editor.target("Slime")["point"])
        unity.log(f"</script> saved {unity.project}/save.dat")
        for _ in range(5):
            viewer.frame()
    editor.post("stop")
    unity.reload(0.2)
    editor.reaches("reloading")
    editor.reaches("ready")
    first = editor.post("save-report")
    saved = editor.post("retitle-report", file=first["id"], title="攻撃 / bug?", note="Twice")
    assert [file["title"] for file in editor.get("files")["files"]] == ["攻撃 / bug?"]

    archive = zipfile.ZipFile(path_of(unity, saved["id"]))
    manifest = json.loads(archive.read("manifest.json"))
    assert (manifest["version"], manifest["note"], manifest["scenes"]) == (1, "Twice", ["SkyGarden"])
    assert manifest["unity_version"] == "6000.0.35f1" and len(manifest["git_commit"]) == 40
    messages = [json.loads(line)["message"] for line in archive.read("logs.jsonl").splitlines()]
    assert {"Slime took 1 damage", "</script> saved [project]/save.dat"} <= set(messages)
    assert archive.read("index.html").count(b"</script>") == 2
    assert not any(str(unity.project).encode() in archive.read(name) for name in archive.namelist())
    assert io.BytesIO(archive.read("video.webm")).read(4) == b"\x1aE\xdf\xa3"
    status = subprocess.run([*git, "status", "--porcelain"], capture_output=True, text=True, check=True).stdout
    assert ".webpanel" not in status

    editor.post("play")
    editor.post("start-replay", file=saved["id"])
    eventually(lambda: unity.state()["score"] == 10)
