"""The panel's targets while the stream runs, and once the part has failed."""

import json

import pytest

from tests.support.waiting import eventually


@pytest.fixture
def unity(open_streaming):
    opened = open_streaming(bridges=("unity-mcp",))
    opened.order("targets.build")
    return opened


@pytest.fixture
def viewer(editor):
    editor.post("stream", on=True)
    with editor.viewer() as opened:
        eventually(lambda: "targets" in editor.get()["stream"]["parts"], 30)
        yield opened


def polled_surveys(unity):
    return sum("// webpanel survey" in str(call["params"]) for call in unity.calls())


def test_targets_hover_and_outlines_ask_the_bridge_nothing(unity, editor, viewer):
    frame, _ = viewer.frame()
    button = editor.target("RestartButton")
    assert editor.get("probe", **button["point"], frame=frame["id"], hover=True)["hit"]["text"] == "Restart"
    score = next(label for label in editor.get("targets")["labels"] if label["name"] == "Score")
    assert editor.get("probe", **score["point"])["label"]["text"] == "Score 0"

    viewer.picture.send(json.dumps({"type": "view", "width": 960, "height": 540, "overlay": True}))
    while isinstance(message := viewer.picture.recv(15), bytes) or json.loads(message)["type"] != "targets":
        pass
    assert button in json.loads(message)["targets"]
    assert polled_surveys(unity) == 0


@pytest.mark.only("acted")
def test_the_bridge_answers_once_the_part_has_failed(unity, editor, viewer):
    streamed = editor.target("RestartButton")
    unity.configure(streamer_throws=["targets"])
    eventually(lambda: "targets" not in editor.get()["stream"]["parts"])
    assert editor.target("RestartButton") == streamed and polled_surveys(unity) == 1
    assert editor.get("probe", **streamed["point"])["hit"]["text"] == "Restart"


@pytest.mark.only("acted")
def test_guests_keep_their_limit(viewer, invite):
    guest = invite("watch").editor
    eventually(lambda: guest.request("GET", "probe", x=0.5, y=0.5).status_code == 429, interval=0)
