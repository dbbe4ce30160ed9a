"""The files in `version_1/` were written by commit 1906a6c, and must always open whole. Never write them again."""

import json
import shutil
import zipfile
from pathlib import Path

import msgspec

from tests.support import media
from tests.support.panel import Panel
from webpanel.outputs import recording, report
from webpanel.system.state_folder import StateFolder

STORED = Path(__file__).with_name("version_1")


def plain(value):
    return json.loads(msgspec.json.encode(value))


def holds(opened, stored):
    """Whether all that was stored is in what was opened, which may have gained fields."""
    if isinstance(stored, dict):
        return all(name in opened and holds(opened[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(opened) == len(stored) and all(map(holds, opened, stored))
    return opened == stored


def test_the_list_of_projects(tmp_path, monkeypatch):
    monkeypatch.setenv("WEBPANEL_HOME", str(tmp_path))
    shutil.copy(STORED / "projects.json", tmp_path)
    assert StateFolder().projects() == [Path("/games/Sky Garden"), Path("/games/ゲーム")]


def test_an_input_recording():
    file = STORED / "recording.json"
    assert holds(plain(recording.read(file)), json.loads(file.read_bytes()))


def test_a_report(tmp_path):
    file = STORED / "report.zip"
    with zipfile.ZipFile(file) as archive:
        stored = {
            "manifest": json.loads(archive.read("manifest.json")),
            "logs": [json.loads(line) for line in archive.read("logs.jsonl").splitlines()],
            "input": json.loads(archive.read("input.json")),
        }
        assert report.member(file, report.POSTER) == archive.read("poster.jpg")
    assert holds(plain(report.read(file)), stored)
    (video := tmp_path / "video.webm").write_bytes(report.member(file, report.VIDEO))
    assert media.frame_times(video)


def test_the_panel_shows_them_and_the_code_history(sandbox):
    project = sandbox / "Closed"
    for folder in ("Assets", "ProjectSettings"):
        (project / folder).mkdir(parents=True)
    for name, folder in (("report.zip", "Reports"), ("recording.json", "InputRecordings")):
        (target := project / ".webpanel/outputs" / folder).mkdir(parents=True)
        shutil.copy(STORED / name, target)
    shutil.copytree(STORED / "history", project / ".webpanel/code/history")
    runs = [json.loads(file.read_bytes()) for file in sorted((STORED / "history").iterdir(), reverse=True)]
    with Panel(sandbox) as panel:
        editor = panel.add(project)
        shown = {file["kind"]: (file["condition"], file["problem"]) for file in editor.get("files")["files"]}
        assert shown == {"report": ("ok", None), "recording": ("ok", None)}
        assert editor.get("report", file="panel/Reports/report.zip")["manifest"]["title"] == "敵 falls"
        listed = [editor.get("code-run", id=run["id"]) for run in editor.get("code-history")["runs"]]
        assert len(listed) == 2 and holds(listed, runs)
