"""One project with several bridges."""

import pytest

from tests.support.waiting import eventually


@pytest.fixture
def unity(open_unity):
    return open_unity(bridges=["unity-mcp", "unity-cli", "uloop"])


def uses(editor, bridge):
    eventually(lambda: (now := editor.get())["bridge"] == bridge and now["state"] == "ready", 30, interval=0.1)


def test_it_is_one_editor_on_the_most_capable_bridge_and_the_owner_can_switch(panel, unity, editor):
    [found] = panel.editors()
    assert (found["bridges"], found["bridge"]) == (["uloop", "unity-cli", "unity-mcp"], "uloop")
    expected = editor.messages()
    editor.input("key", code="KeyW", action="down")
    for bridge in ("unity-mcp", "unity-cli", "uloop"):
        editor.post("bridge", bridge=bridge)
        uses(editor, bridge)
        unity.log(f"through {bridge}")
        expected.append(f"through {bridge}")
        eventually(lambda: expected[-1] in editor.messages())
        assert [line for line in editor.messages() if not line.startswith("[unity-cli-bridge]")] == expected
        assert editor.get("object", path="Player")["components"]
        editor.input("release")
        assert unity.state()["held_keys"] == []
    assert editor.refused("POST", "bridge", bridge="other")["status"] == 400


def test_a_choice_outlasts_a_reload_and_a_silent_bridge_is_stood_in_for(unity, editor):
    editor.post("bridge", bridge="unity-mcp")
    unity.reload(0.5)
    editor.reaches("reloading")
    assert editor.reaches("ready")["bridge"] == "unity-mcp"
    unity.tell("unity-mcp", "stop_server")
    uses(editor, "uloop")
    unity.tell("unity-mcp", "start_server")
    uses(editor, "unity-mcp")
    editor.post("bridge")
    uses(editor, "uloop")
