"""A refusal's advice is something that its reader can do."""

import json

import pytest

from tests.support.mcp_client import mcp_agent


@pytest.mark.parametrize("bridge", ["uloop", "unity-cli", "unity-mcp"])
def test_nobody_without_a_page_is_told_to_press_play(open_unity, webpanel, sandbox, bridge):
    open_unity(bridges=[bridge], playing=False)
    assert "Run webpanel play" in webpanel("screenshot", "shot.png").err
    with mcp_agent(sandbox, "Sky Garden") as agent:
        for reply in (
            agent.reply("screenshot"),
            agent.reply("input", kind="click", x=0.5, y=0.5),
            agent.reply("play_control", command="pause"),
        ):
            assert "Call play_control with play" in json.loads(reply.content[-1].text)["error"]["message"]


@pytest.mark.parametrize("bridge", ["uloop", "unity-cli", "unity-mcp"])
def test_no_update_is_advised_for_a_tool_that_no_version_has(open_unity, panel, bridge):
    editor = panel.add(open_unity(bridges=[bridge]).project)
    for name in ("focus-window", "status", "get-lgos"):
        message = editor.refused("POST", "call", name=name)["message"]
        assert name in message and "update" not in message.lower()
        assert ("command line" in message) == (bridge == "uloop" and name != "get-lgos")


def test_a_real_package_that_lacks_a_command_is_to_be_updated(open_unity, panel):
    editor = panel.add(open_unity(bridges=["unity-cli"]).project)
    assert "Update the package" in editor.refused("POST", "call", name="profiler_status")["message"]


def test_file_goes_to_a_tool_that_takes_no_code(unity, webpanel):
    webpanel("call", "enable-pause-point", "--file", "Assets/Scripts/Player.cs", "--line", 12)
    assert unity.calls("enable-pause-point")[-1]["params"] == {"File": "Assets/Scripts/Player.cs", "Line": 12}
    assert "get-logs has no parameter file" in webpanel("call", "get-logs", "--file", "a.cs").err
    missing = webpanel("call", "execute-dynamic-code", "--file", "none.cs")
    assert missing.code == 2 and "none.cs" in missing.err


def test_stacks_that_are_printed_are_searched(unity, webpanel):
    unity.log("it broke", "Error", stack="Boss.Spawn () (at Assets/Boss.cs:3)")
    assert "it broke" in webpanel("logs", "--stacks", "--search", "Boss.Spawn").out
    assert webpanel("logs", "--search", "Boss.Spawn").out == ""


def test_bad_json_is_refused_in_plain_words(unity, webpanel):
    assert "--json must be JSON, but is empty or cut short" in webpanel("call", "get-logs", "--json", '{"a":').err


def test_the_demo_says_what_it_does_not_simulate(panel):
    panel.http.post("/api/demo", json={}).raise_for_status()
    [editor] = [panel.add(it["path"]) for it in panel.editors() if it["bridge"] == "unity-cli"]
    assert "does not simulate profiler_status" in editor.refused("POST", "call", name="profiler_status")["message"]


def test_a_wrong_argument_is_named_with_what_is_wanted(editor):
    assert editor.refused("POST", "call", name="")["message"] == "name must not be empty."
