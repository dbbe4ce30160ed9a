"""What a bridge's own tools send to the game is recorded, and replays."""

import json

import pytest

from tests.support.waiting import eventually


@pytest.fixture
def unity(open_unity, bridge):
    return open_unity(bridges=[bridge])


def calls(bridge, start, end):
    (x, y), (to_x, to_y) = ((point["x"] * 1920, point["y"] * 1080) for point in (start, end))
    return {
        "uloop": [
            ("simulate-keyboard", {"Action": "keydown", "key": "w"}),
            ("simulate-keyboard", {"Action": "ReleaseAll"}),
            ("simulate-mouse-input", {"X": x, "Y": y, "DryRun": True}),
            ("simulate-mouse-ui", {"Action": "Drag", "FromX": x, "FromY": y, "X": to_x, "Y": to_y}),
        ],
        "unity-cli": [
            ("input_keyboard", {"action": "press", "key": "w", "holdSeconds": 0.001}),
            ("input_mouse", {"action": "move", "x": x, "y": 1080 - y}),
            ("input_mouse", {"action": "button"}),
            ("input_mouse", {"action": "move", "x": to_x, "y": 1080 - to_y}),
            ("input_mouse", {"action": "button", "buttonAction": "release"}),
        ],
        "unity-mcp": [("ui_click", {"position": [x, 1080 - y], "wait_frames": 0})],
    }[bridge]


@pytest.mark.parametrize("bridge", ["uloop", "unity-cli", "unity-mcp"])
def test_a_tools_input_is_recorded(unity, editor, bridge):
    start = editor.target("RestartButton" if bridge == "unity-mcp" else "Seed")["point"]
    end = {"x": 0.5, "y": 0.25}
    editor.post("start-recording")
    for name, arguments in calls(bridge, start, end):
        editor.post("call", name=name, arguments=arguments, job=False)
    id = editor.post("stop-recording")["file"]

    stored = json.loads((unity.project / ".webpanel/outputs" / id.removeprefix("panel/")).read_bytes())
    found = [timed["input"] for timed in stored["metadata"]["webpanel"]["inputs"]]
    expected = [{"code": "KeyW", "action": action} for action in ("down", "up")]
    expected += [{"phase": "start", **start}, {"phase": "move", **end}, {"phase": "end", **end}]
    if bridge == "unity-mcp":
        expected = [{"kind": "click", "route": "ui", **start}]
    for given, wanted in zip(found, expected, strict=True):
        assert {key: given[key] for key in wanted} == pytest.approx(wanted, abs=0.001)

    editor.post("start-replay", file=id)
    eventually(lambda: editor.get("takes")["replay"]["message"] == "The replay has finished.")
