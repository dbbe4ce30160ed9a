import json
import subprocess

from tests.support.panel import COMMAND, Panel, environment


def doctor(sandbox):
    return subprocess.run([*COMMAND, "doctor"], env=environment(sandbox), capture_output=True, text=True, check=False)


def test_with_no_editor_it_says_where_it_looked(sandbox):
    found = doctor(sandbox)
    assert found.returncode == 0 and "No Editor was found" in found.stdout
    assert all(place in found.stdout for place in ("uloop", "UnityMCP", ".unity-cli"))


def test_it_checks_each_editor_and_changes_and_reveals_nothing(sandbox, open_unity):
    unities = [open_unity(f"Game {bridge}", bridges=[bridge]) for bridge in ("uloop", "unity-cli", "unity-mcp")]
    open_unity("Crashed", bridges=["unity-mcp"]).crash()
    discovery = [json.loads(path.read_bytes()) for path in sandbox.glob(".[lu]*/**/*.json")]
    tokens = [file.get("token") or file["authToken"] for file in discovery]
    with Panel(sandbox, "--project", unities[0].project) as panel:
        through_panel = doctor(sandbox)
        unities[1].configure(snippets_fail=True)
        unities[1].reload(0.1)
        panel.add(unities[1].project).get("wait")
    alone = doctor(sandbox)

    assert through_panel.returncode == 0 and "stale" in through_panel.stdout, through_panel.stderr
    for step in ("status", "logs", "catalog", "capture", "targets"):
        assert through_panel.stdout.count(f"{step:<8}ok") == 3
    assert alone.returncode == 1 and alone.stdout.count("targets failed") == 1
    for secret in (panel.token, *tokens, *(str(unity.project) for unity in unities)):
        assert secret not in through_panel.stdout + alone.stdout
    assert all((unity.state()["playing"], unity.state()["clicks"]) == (True, []) for unity in unities)


def test_it_names_a_version_that_the_panel_does_not_know(sandbox, open_unity):
    unity = open_unity()
    (unity.project / ".uloop/project-runner-pin.json").write_text('{"projectRunnerVersion": "4.0.0"}')
    assert "this uloop is 4.0.0, and the panel knows version 3." in doctor(sandbox).stdout
