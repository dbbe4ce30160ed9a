"""The commands, their output and their exit codes."""

import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

from tests.support.panel import COMMAND, environment
from tests.support.waiting import eventually

PLAY = {
    "uloop": "control-play-mode --Action Play --UnsavedChanges keep",
    "unity-cli": "play_game",
    "unity-mcp": "play_mode_play",
}
posix = pytest.mark.skipif(sys.platform == "win32", reason="It needs signals and a pseudo-terminal.")


@pytest.mark.parametrize("bridge", PLAY)
def test_a_whole_round_with_no_panel(open_unity, webpanel, sandbox, bridge):
    unity = open_unity(bridges=[bridge], playing=False)
    assert webpanel("call", *PLAY[bridge].split()).json["playing"] and unity.state()["playing"]
    assert webpanel("play").json["already"]
    unity.log("red \x1b[31m 攻撃", "Error")
    assert webpanel("logs", "--level", "error", LC_ALL="C", PYTHONUTF8="0").out.endswith("red \\x1b[31m 攻撃\n")
    assert webpanel("screenshot", "shot.png").code == 0 and (sandbox / "shot.png").read_bytes()[:4] == b"\x89PNG"
    assert webpanel("screenshot", "shot.png").code == 1
    assert webpanel("pause").json["paused"] and not webpanel("stop").json["playing"]
    assert webpanel("verify").out.startswith("Compiled")
    assert list((sandbox / "home").rglob("*.png")) == []


def test_calls_go_through_the_panel_and_show_in_activity(unity, editor, webpanel, sandbox):
    unity.log("one")
    unity.log("two")
    reply = webpanel("call", "get-logs", "--max-count", 1, "--SearchText=two", "--IncludeStackTrace")
    assert [line["Message"] for line in reply.json["Logs"]] == ["two"] and reply.out.count("\n") == 1
    entry = editor.get("activity")["entries"][-1]
    sent = {"MaxCount": 1, "SearchText": "two", "IncludeStackTrace": True}
    assert (entry["door"], json.loads(entry["arguments"])["arguments"]) == ("cli", sent)

    code = 'return "C:\\\\攻撃 \\"x\\"";\r\n'
    (sandbox / "a.cs").write_bytes(code.encode("utf-8-sig"))
    (sandbox / "a.json").write_bytes(b'\xef\xbb\xbf{"MaxCount": 7, "LogType": "Error"}')
    webpanel("call", "execute-dynamic-code", "--file", "a.cs")
    assert unity.calls("execute-dynamic-code")[-1]["params"]["Code"] == code
    webpanel("call", "get-logs", "--args-file", "a.json", "--MaxCount", 3)
    assert {"MaxCount": 3, "LogType": "Error"} in [call["params"] for call in unity.calls("get-logs")]

    assert "get-logs" in webpanel("tools").out and "--MaxCount <number" in webpanel("tools", "get-logs").out
    assert webpanel("tools", "--search", "logs", "--raw").json["tools"][0]["name"] == "get-logs"
    assert os.path.isfile(webpanel("screenshot").json["path"])  # noqa: PTH113


@pytest.mark.parametrize(
    "words",
    [
        "call",
        "call get-logs stray",
        "call get-logs --MaxCount",
        "call get-logs --MaxCount many",
        "call get-logs --Nothing 1",
        "call get-logs --json [1]",
        "verify --timeout 0",
        "jobs --wait",
    ],
)
def test_bad_usage_exits_2(unity, webpanel, words):
    ran = webpanel(*words.split())
    assert (ran.code, ran.out) == (2, "") and ran.err
    assert unity.calls("get-logs") == []


def test_a_wait_that_times_out_exits_4_and_the_job_goes_on(unity, editor, webpanel):
    unity.delay_reply("get-hierarchy", 3)
    assert webpanel("call", "get-hierarchy", "--wait-timeout", 0.2).code == 4
    (job,) = webpanel("jobs").json["jobs"]
    assert "result" in webpanel("jobs", job["id"], "--wait").json and len(unity.calls("get-hierarchy")) == 1
    assert webpanel("call", "get-logs", "--no-wait").json["job"]["kind"] == "call"
    assert webpanel("wait", "--stopped", "--timeout", 0.2).code == 4
    assert webpanel("jobs", "nothing").code == 1


def test_a_call_waits_out_a_reload(unity, editor, webpanel):
    unity.reload(4.5)
    assert "Logs" in webpanel("call", "get-logs").json


def test_verify_points_at_the_error_and_exits_1(unity, editor, webpanel):
    script = unity.project / "Assets/Scripts/Pot.cs"
    sound = script.read_text()
    script.write_text(sound.replace(";", "", 1))
    ran = webpanel("verify")
    assert ran.code == 1 and "Assets/Scripts/Pot.cs(1," in ran.out and ">     1 | using" in ran.out
    script.write_text(sound)
    ran = webpanel("verify", "--filter", "NoSuchTest")
    assert ran.code == 1 and "tests: none matched" in ran.out
    assert webpanel("verify", "--raw").json["ok"]


@posix
def test_following_the_log_until_ctrl_c(unity, editor, webpanel):
    unity.log("before")
    with webpanel.start("logs", "--follow", "--raw", "--search", "fore") as following:
        try:
            assert json.loads(following.stdout.readline())["message"] == "before"
            unity.log("ignored")
            unity.log("therefore")
            assert json.loads(following.stdout.readline())["message"] == "therefore"
        finally:
            following.send_signal(signal.SIGINT)
        assert (following.wait(10), following.stderr.read()) == (130, "")


@posix
def test_json_is_indented_on_a_terminal(unity, sandbox):
    ours, theirs = os.openpty()
    try:
        subprocess.run([*COMMAND, "projects"], env=environment(sandbox), cwd=sandbox, stdout=theirs, check=True)
        assert eventually(lambda: os.read(ours, 20)).startswith(b"[\r\n  {")
    finally:
        os.close(ours)
        os.close(theirs)


def test_a_call_through_the_panel_loads_none_of_it(editor, webpanel):
    loaded = webpanel("call", "get-logs", PYTHONPROFILEIMPORTTIME="1").err
    assert "webpanel.cli.remote" in loaded
    assert [name for name in ("flask", "httpx", "filelock", "webpanel.editor") if name in loaded] == []


@posix
def test_setup_prints_a_registration_for_each_agent_and_writes_nothing(open_unity, webpanel, sandbox):
    unity = open_unity("It's 攻撃 $HOME")
    unity.close()
    before = set(sandbox.rglob("*"))
    text = webpanel("setup", cwd=unity.project, HOME=str(sandbox)).out
    commands = [shlex.split(line) for line in text.splitlines() if line.startswith(("claude ", "codex "))]
    desktop = json.loads(text[text.index("\n{") :])["mcpServers"]["webpanel"]
    assert [words[words.index("--") + 1 :] for words in commands] == [[desktop["command"], *desktop["args"]]] * 2
    assert desktop["args"][-1] == str(unity.project) and set(sandbox.rglob("*")) - before == {sandbox / "home"}
