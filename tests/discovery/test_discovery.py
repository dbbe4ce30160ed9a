import shutil
import subprocess
import sys

import pytest

from tests.support.panel import EditorApi, sandbox_folder
from tests.support.simulated import SimulatedEditor
from tests.support.waiting import eventually

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix sockets or a renamed program")


def test_an_editor_is_found_by_its_endpoint_alone(panel, open_unity):
    assert panel.editors() == []
    unity = open_unity()
    [found] = eventually(panel.editors)
    assert (found["path"], found["state"], found["playing"]) == (str(unity.project), "ready", True)
    assert found["unity_version"] == "6000.0.35f1"


@posix
def test_a_unity_with_no_bridge_is_found_in_the_process_list_and_says_how_to_install_one(sandbox, panel):
    project = sandbox / "Bare Project"
    for folder in ("Assets", "ProjectSettings"):
        (project / folder).mkdir(parents=True)
    command = ["Unity", "-c", "read line", "-projectPath", project]
    with subprocess.Popen(command, executable=shutil.which("sh"), stdin=subprocess.PIPE):
        editor = EditorApi(panel, eventually(panel.editors)[0])
        found = editor.reaches("no-bridge")
        assert found["bridges"] == [] and "Package Manager" in found["detail"]
        assert editor.refused("POST", "play")["code"] == "no-bridge"
    editor.reaches("not-running")


def test_nothing_outside_the_sandbox_is_discovered(panel):
    with sandbox_folder() as elsewhere, SimulatedEditor(elsewhere / "Other", elsewhere) as other:
        assert panel.editors() == [] and other.calls() == []


def test_projects_with_one_name_are_separate_and_a_call_reaches_only_its_own(panel, open_unity):
    first, second = open_unity("a/Game"), open_unity("b/Game")
    editors = [panel.add(first.project), panel.add(second.project)]
    assert [summary["name"] for summary in panel.editors()] == ["Game", "Game"]
    editors[1].post("pause")
    assert (first.state()["paused"], second.state()["paused"]) == (False, True)


@posix
def test_a_link_to_a_project_is_the_same_editor(sandbox, panel, unity, editor):
    (sandbox / "link").symlink_to(unity.project)
    assert panel.add(f"{sandbox}/link/").id == editor.id


def test_a_crash_keeps_the_log_and_a_restart_is_the_same_editor(panel, open_unity, unity, editor):
    unity.log("last words")
    assert "last words" in editor.messages()
    assert panel.http.delete(f"/api{editor.path}").status_code == 409
    unity.crash()
    editor.reaches("not-running")
    assert "last words" in editor.messages()
    again = open_unity()
    editor.reaches("ready")
    again.close()
    editor.reaches("not-running")
    assert panel.http.delete(f"/api{editor.path}").status_code == 204
    assert panel.editors() == [] and (unity.project / "Assets").is_dir()


@posix
def test_an_endpoint_folder_that_others_can_write_to_is_not_trusted(sandbox, unity, editor):
    next(sandbox.glob("uloop-*")).chmod(0o777)
    assert "0700" in editor.reaches("not-responding")["detail"]


def test_another_protocol_number_is_learnt_and_called_untested(panel, open_unity):
    summary = panel.add(open_unity(protocol=6).project).reaches("ready")
    assert "Untested protocol" in summary["notices"][0]


def test_an_older_package_works_and_is_asked_for_its_status_once(panel, open_unity):
    unity = open_unity(old_package=True, playing=False)
    editor = panel.add(unity.project)
    assert editor.post("play")["playing"]
    with editor.viewer() as viewer:
        assert viewer.frame()[1].startswith(b"\x89PNG")
        editor.input("click", **editor.target("Slime")["point"])
        assert [click["hit"] for click in unity.state()["clicks"]] == ["Level/Enemies/Slime"]
        unity.reload(1)
        editor.reaches("reloading")
        editor.reaches("ready")
        unity.block()
        editor.reaches("blocked", 30)
        unity.unblock()
        editor.reaches("ready")
    assert not editor.post("stop")["playing"]
    assert len(unity.calls("get-editor-status")) == 1
