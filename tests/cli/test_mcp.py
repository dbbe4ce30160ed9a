"""`webpanel mcp`."""

import json
import os
import signal
import subprocess
import sys
import time
import zipfile
from contextlib import closing, nullcontext

import pytest

from tests.support.mcp_client import mcp_agent
from tests.support.panel import COMMAND, Panel, environment
from tests.support.waiting import eventually
from webpanel.cli import direct
from webpanel.cli.session import Session

HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}}


def test_it_starts_before_unity_stays_pinned_and_takes_to_a_panel_that_starts(sandbox, open_unity):
    open_unity("Sky Garden 2")
    with mcp_agent(sandbox, "Sky Garden") as agent:
        assert all(tool.description and "$ref" not in str(tool.input_schema) for tool in agent.tools())
        assert agent.refused("status") == "no-editor"
        unity = open_unity(bridges=["unity-cli"])
        assert agent.call("status")["path"] == str(unity.project)
        unity.log("first")
        cursor = agent.call("logs")["cursor"]
        unity.log("second")
        page = agent.call("logs", cursor=cursor)
        assert [entry["message"] for entry in page["entries"]] == ["second"]

        calls = len(unity.calls())
        time.sleep(1.5)
        assert len(unity.calls()) == calls, "with no panel there is no background work"

        with Panel(sandbox) as panel:
            assert "lapsed" in agent.call("logs", cursor=page["cursor"])["note"]
            assert panel.add(unity.project).get("activity")["entries"][-1]["door"] == "mcp"
        unity.close()
        assert agent.refused("play_control", command="stop") == "no-editor"


def test_a_job_that_nobody_asks_after_does_not_keep_an_agent_from_the_panel(sandbox, unity, monkeypatch):
    monkeypatch.setattr(os, "environ", environment(sandbox))
    with closing(Session(str(unity.project), "mcp")) as session:
        id = session.act("POST", "call", {"name": "announce", "arguments": {"DelaySeconds": 0.3}}, wait=0)["job"]["id"]
        with Panel(sandbox) as panel:
            eventually(lambda: [job["id"] for job in session.get("jobs")["jobs"] if job["state"] == "done"] == [id])
            monkeypatch.setattr(direct, "KEPT_SECONDS", 0)
            session.get("health")
            assert [entry["action"] for entry in panel.add(unity.project).get("activity")["entries"]] == ["health"]


def test_each_tool_and_its_refusals(sandbox, unity, editor):
    with mcp_agent(sandbox, unity.project) as agent:
        found = agent.call("hierarchy", q="tag:Player")["objects"]
        assert agent.call("hierarchy", path=found[0])["components"] and agent.call("hierarchy")["total"] > len(found)
        assert "get-logs" in agent.call("list_tools")["tools"]
        assert agent.call("list_tools", name="get-logs")["parameters"]
        assert "Logs" in agent.call("call_tool", name="get-logs", arguments={"MaxCount": 1})["result"]
        agent.call("screenshot")
        assert zipfile.is_zipfile(agent.call("save_report", title="A bug")["path"])
        assert agent.call("verify")["ok"] and agent.call("play_control", command="play")["playing"]

        assert agent.refused("play_control", command="clear-console") == "bad-input"
        assert agent.refused("input", kind="click", x=2, y=0) == agent.refused("logs", colour=1) == "bad-input"
        assert agent.refused("logs", levels=[1]) == agent.refused("logs", q={"a": 1}) == "bad-input"
        assert agent.refused("wait_for_job", id="nothing") == agent.refused("get-logs") == "not-found"
        agent.call("input", kind="key", code="KeyW", action="down")
        assert unity.state()["held_keys"]
    eventually(lambda: not unity.state()["held_keys"])


def test_an_agent_that_leaves_before_its_answer_causes_no_traceback(sandbox):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "mcp"], cwd=sandbox, env=environment(sandbox), **pipes) as server:
        server.stdout.close()
        server.stdin.write(json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO}).encode())
        server.stdin.write(b"\n")
        server.stdin.close()
        assert server.stderr.read() == b""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize(("name", "has_panel"), [("SIGTERM", True), ("SIGHUP", False), ("SIGINT", False)])
def test_a_signal_releases_the_agents_keys_and_ends_it(sandbox, unity, name, has_panel):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*COMMAND, "mcp", "--project", str(unity.project)]
    press = {"name": "input", "arguments": {"kind": "key", "code": "KeyW", "action": "down"}}
    number = getattr(signal, name)
    with (
        Panel(sandbox) if has_panel else nullcontext(),
        subprocess.Popen(
            command, env=environment(sandbox), preexec_fn=lambda: signal.signal(number, signal.SIG_DFL), **pipes
        ) as server,
    ):
        for message in (
            {"id": 1, "method": "initialize", "params": HELLO},
            {"method": "notifications/initialized"},
            {"id": 2, "method": "tools/call", "params": press},
        ):
            server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            server.stdin.flush()
        eventually(lambda: unity.state()["held_keys"], 60)
        server.send_signal(number)
        assert server.wait(30) == 128 + number
        assert unity.state()["held_keys"] == [] and server.stderr.read() == b""


def test_an_agent_releases_only_its_own_keys(sandbox, unity, editor):
    with mcp_agent(sandbox, unity.project) as stays:
        stays.call("input", kind="key", code="KeyA", action="down")
        with mcp_agent(sandbox, unity.project) as leaves:
            for code in ("KeyA", "KeyW"):
                leaves.call("input", kind="key", code=code, action="down")
        eventually(lambda: "W" not in unity.state()["held_keys"])
        assert unity.state()["held_keys"] == ["A"]
