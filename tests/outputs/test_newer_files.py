"""A stored file from a newer version is left alone, and the message says why."""

import json
import subprocess

from tests.support.panel import COMMAND, environment

NEWER = '{"version": 2, "groups": {"Work": []}}'


def test_a_newer_list_of_projects_is_never_written_over(sandbox, panel, unity):
    closed = sandbox / "Closed"
    for folder in ("Assets", "ProjectSettings"):
        (closed / folder).mkdir(parents=True)
    listed = panel.add(closed)
    stored = panel.home / "projects.json"
    stored.write_text(NEWER)
    added = panel.http.post("/api/editors", json={"path": str(unity.project)})
    for reply in (added, panel.http.delete(f"/api{listed.path}")):
        assert reply.json()["error"]["code"] == "newer-version"
    panel.stop()
    again = [*COMMAND, "--no-browser", "--port", "0"]
    failed = subprocess.run(again, env=environment(sandbox), capture_output=True, text=True, timeout=60, check=False)
    assert "projects.json was written by a newer webpanel" in failed.stderr
    assert stored.read_text() == NEWER


def test_adding_a_project_keeps_what_was_written_meanwhile(sandbox, panel, unity):
    stored = panel.home / "projects.json"
    stored.write_text('{"version": 1, "projects": [')
    assert panel.http.post("/api/editors", json={"path": str(unity.project)}).is_error
    stored.write_text(json.dumps({"version": 1, "projects": [str(sandbox / "By hand")]}))
    panel.add(unity.project)
    assert json.loads(stored.read_bytes())["projects"] == [str(sandbox / "By hand"), str(unity.project)]


def test_a_newer_run_is_counted_and_kept(panel, unity, editor):
    stored = unity.project / ".webpanel/code/history/1.json"
    stored.parent.mkdir(parents=True)
    stored.write_text(NEWER)
    editor.post("run-code", code="return 1;")
    history = editor.get("code-history")
    assert (len(history["runs"]), history["newer"]) == (1, 1)
    assert "A newer webpanel saved 1 run" in panel.http.get(f"{editor.path}/fragments/code-history").text
    assert editor.refused("GET", "code-run", id="1")["code"] == "newer-version"
    assert stored.read_text() == NEWER
