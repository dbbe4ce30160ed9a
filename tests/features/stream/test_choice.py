"""The owner's choice. `stream_version_1.json` must always open whole: never write it again."""

import shutil
from pathlib import Path

import pytest

from tests.support.panel import Panel
from webpanel.system.state_folder import StateFolder


def test_it_is_off_until_the_owner_chooses_and_then_remembered_for_that_project(sandbox, open_unity):
    projects = [open_unity(name).project for name in ("Chosen", "Other")]
    with Panel(sandbox, forked=True) as panel:
        chosen, _ = map(panel.add, projects)
        assert chosen.get()["stream"]["state"] == "off"
        assert chosen.post("stream", on=True)["stream"]["state"] == "waiting"
    with Panel(sandbox, forked=True) as panel:
        assert [panel.add(project).get()["stream"]["on"] for project in projects] == [True, False]


def test_a_file_of_version_1_opens_whole(tmp_path, monkeypatch):
    monkeypatch.setenv("WEBPANEL_HOME", str(tmp_path))
    shutil.copy(Path(__file__).with_name("stream_version_1.json"), tmp_path / "stream.json")
    StateFolder().remember_stream(Path("new"), True)
    assert StateFolder().stream_choices() == {"/games/Sky Garden": True, "/games/ゲーム": False, "new": True}


@pytest.mark.parametrize(("content", "words"), [('{"version": 2}', "newer webpanel"), ('{"ver', "cannot be read")])
def test_a_file_that_cannot_be_read_is_left_alone_and_off_still_works(panel, editor, open_unity, content, words):
    editor.post("stream", on=True)
    (stored := panel.home / "stream.json").write_text(content)
    assert not panel.add(open_unity("Other").project).get()["stream"]["on"]
    for on in (False, True):
        assert words in editor.refused("POST", "stream", on=on)["message"]
        assert not editor.get()["stream"]["on"]
    assert stored.read_text() == content


def test_only_the_owner_chooses(editor, invite):
    assert invite("play").editor.refused("POST", "stream", on=True)["status"] == 403
    assert editor.refused("POST", "stream")["status"] == 400
    assert not editor.get()["stream"]["on"]


def test_the_demo_has_it_on_without_storing_that(panel):
    panel.http.post("/api/demo", json={}).raise_for_status()
    assert [editor["stream"]["on"] for editor in panel.editors()] == [True] * 3
    assert not (panel.home / "stream.json").exists()
