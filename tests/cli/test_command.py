import json
import socket
import subprocess
import sys
import threading
from contextlib import suppress

import httpx
import psutil
import pytest

from tests.support.panel import COMMAND, LINK, EditorApi, Panel, environment
from tests.support.waiting import eventually


def run(sandbox, *arguments):
    command = [*COMMAND, "--no-browser", *map(str, arguments)]
    return subprocess.run(command, env=environment(sandbox), capture_output=True, text=True, timeout=60, check=False)


def test_the_demo_opens_playing_is_labelled_and_ends_with_the_panel(sandbox):
    with Panel(sandbox, "--demo") as panel:
        demo, *others = [EditorApi(panel, summary).reaches("ready") for summary in panel.editors()]
        assert [(other["bridges"], other["playing"]) for other in others] == [
            (["unity-cli"], True),
            (["unity-mcp"], True),
        ]
        assert (demo["state"], demo["playing"], demo["simulated"], demo["bridges"]) == ("ready", True, True, ["uloop"])
        assert "Sky Garden started" in EditorApi(panel, demo).messages()
        children = psutil.Process(panel.process.pid).children(recursive=True)
        assert (panel.stop(), panel.stderr()) == (0, "")
    assert children and not any(child.is_running() for child in children)


def test_ctrl_c_with_a_socket_open_and_a_call_hanging_then_a_restart_on_the_same_port(sandbox, unity):
    with Panel(sandbox) as panel, (editor := panel.add(unity.project)).viewer() as viewer:
        viewer.frame()
        unity.delay_reply("clear-console", 60)

        def hanging_call():
            with suppress(httpx.HTTPError):
                editor.request("POST", "tools/clear-console")

        threading.Thread(target=hanging_call).start()
        eventually(lambda: unity.calls("clear-console"))
        assert (panel.stop(), panel.stderr()) == (0, "")
    with Panel(sandbox, port=panel.port) as again:
        assert again.link == panel.link
        assert [summary["id"] for summary in again.editors()] == [editor.id]


def test_a_second_webpanel_opens_the_running_one_and_hands_over_its_project(sandbox, panel, unity):
    second = run(sandbox, "--project", unity.project)
    assert (second.returncode, LINK.search(second.stdout)[0]) == (0, panel.link)
    assert json.loads((panel.home / "projects.json").read_bytes()) == {"version": 1, "projects": [str(unity.project)]}


def test_a_killed_panel_starts_again_and_clears_its_leftovers(sandbox):
    with Panel(sandbox) as panel:
        leftover = panel.home / "temporary-captures" / "x" / "frame.png"
        leftover.parent.mkdir(parents=True)
        leftover.touch()
        panel.process.kill()
        panel.process.wait()
    with Panel(sandbox) as again:
        assert again.editors() == [] and not leftover.exists()


def test_a_taken_default_port_is_passed_over_but_a_chosen_one_is_an_error(sandbox):
    with Panel(sandbox / "a", port=None) as first, Panel(sandbox / "b", port=None) as second:
        assert first.port != second.port
    with socket.create_server(("127.0.0.1", 0)) as taken:
        failed = run(sandbox, "--port", taken.getsockname()[1])
    assert failed.returncode == 1 and "--port" in failed.stderr and "Traceback" not in failed.stderr


def test_a_folder_that_is_no_project_is_named(sandbox):
    failed = run(sandbox, "--port", 0, "--project", sandbox)
    assert failed.returncode == 1 and "is not a Unity project" in failed.stderr


def test_stored_projects_open_with_a_bom_and_crlf_and_a_damaged_list_is_left_alone(sandbox, unity):
    stored = sandbox / "home" / "projects.json"
    stored.parent.mkdir()
    content = json.dumps({"version": 1, "projects": [str(unity.project), str(sandbox / "Unplugged")]}, indent=1)
    stored.write_text(content, "utf-8-sig", newline="\r\n")
    with Panel(sandbox) as panel:
        assert [summary["state"] for summary in panel.editors()] == ["ready", "not-running"]
    stored.write_text(content[:-5])
    failed = run(sandbox, "--port", 0)
    assert failed.returncode == 1 and "projects.json" in failed.stderr and stored.read_text() == content[:-5]


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX modes")
def test_the_token_is_private(panel):
    assert (panel.home / "token").stat().st_mode & 0o077 == 0


def test_awkward_paths_proxies_and_a_system_encoding_that_is_not_utf8(sandbox, open_unity):
    unity = open_unity("ゲーム [1] #50% & <b>" if sys.platform != "win32" else "ゲーム [1] #50% &")
    legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "HTTP_PROXY": "http://127.0.0.1:9"}
    with Panel(sandbox / "状態", "--project", unity.project, env={**legacy, "WEBPANEL_SANDBOX": str(sandbox)}) as panel:
        [summary] = panel.editors()
        assert (summary["name"], summary["path"], summary["state"]) == (unity.project.name, str(unity.project), "ready")
        editor = EditorApi(panel, summary)
        assert editor.request("GET", "screenshot").content.startswith(b"\x89PNG")
        assert editor.get("source", file="Assets/Scripts/Enemy.cs", line=1)["lines"]
        assert "ゲーム [1] #50% &amp;" in panel.http.get(editor.path).text
