"""The unity-cli adapter's reading of replies that the simulated Editor does not give."""

from types import SimpleNamespace

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from webpanel.bridges.errors import BadReply
from webpanel.bridges.model import Component, LogLine, ObjectAddress, Property
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.console import CliConsole
from webpanel.bridges.unity_cli.play import CliPlay
from webpanel.bridges.unity_cli.properties import property_of
from webpanel.bridges.unity_cli.recorder import CliRecorder
from webpanel.bridges.unity_cli.scene import CliScene
from webpanel.core.errors import Refused
from webpanel.features.console.tail import Tail


class Answering:
    """A client whose commands are answered by functions of their parameters."""

    def __init__(self, **answers):
        self.answers, self.sent, self.state = answers, [], None

    def send(self, command, params, timeout=None):
        self.sent.append((command, params))
        return self.answers.get(command, dict)(**params)

    def call(self, command, params, shape, timeout=None):
        return wire.shaped(self.send(command, params), shape)

    def play_state(self, timeout=None):
        return wire.EditorState(is_playing=True)


def console_of(rows, statistics="all"):
    def read_console(count, **_):
        filled = [{"message": row, "logType": "Log"} for row in rows if row]
        counted = filled[-count:] if statistics == "returned" else rows
        late = statistics == "logged meanwhile" and len(rows) > count
        return {
            "logs": filled[-count:],
            "totalCaptured": len(rows) + late * (len(rows) % 3),
            "statistics": {"logs": len(counted)},
        }

    return CliConsole(Answering(read_console=read_console))


RUNS = st.lists(st.tuples(st.sampled_from(["", "", "tick", "tock"]), st.integers(1, 40)), max_size=4)


@pytest.mark.parametrize("statistics", ["all", "returned", "logged meanwhile"])
@given(polls=st.lists(RUNS, max_size=10))
def test_empty_rows_cause_no_repeat_and_no_loss(statistics, polls):
    rows, seen, tail = [], [], Tail()
    console = console_of(rows, statistics)
    for runs in polls:
        rows += [text for text, times in runs for _ in range(times)]
        update = tail.read(console.newest)
        seen += [line.message for line in update.lines]
        assert (update.restarted, update.skipped) == (False, 0)
    assert seen == [row for row in rows if row]


def test_a_long_console_is_read_whole_again_only_if_it_has_empty_rows():
    rows = ["tick"] * 3000
    console = console_of(rows)
    console.newest(16)
    rows += ["tick"] * 5
    before = len(console._client.sent)
    assert console.newest(32).total == 3005
    assert [params["count"] for _, params in console._client.sent[before:]] == [32]

    rows = ["", *rows]
    console = console_of(rows)
    console.newest(16)
    rows += ["tick", "", "tick"]
    assert console.newest(32).total == 3007


@pytest.mark.parametrize(("rows", "walks"), [(0, 10), (100_000, 2)])
def test_the_state_command_is_sent_less_often_as_the_console_grows(rows, walks, monkeypatch):
    client = Answering(get_editor_state=lambda: {"state": {}})
    play = CliPlay(client, SimpleNamespace(rows=rows))
    for quarter in range(40):
        monkeypatch.setattr("webpanel.bridges.unity_cli.play.time", SimpleNamespace(monotonic=lambda q=quarter: q / 4))
        play.report()
    assert len(client.sent) == walks


@pytest.mark.parametrize(
    ("message", "stack"),
    [
        ("One\nand two (really)", "UnityEngine.Debug:Log (object)\nGame:Start () (at Assets/Game.cs:3)"),
        ("NullReferenceException: no", "Game.Update () (at Assets/Game.cs:9)"),
        ("IOException: no", "  at System.IO.File.Open (System.String path) [0x00000] in <1a>:0"),
        ("Totals\nscore: 3 (best)", ""),
    ],
)
def test_stacks_are_split_off_messages(message, stack):
    assert console_of([f"{message}\n{stack}\n"]).newest(1).lines == [LogLine("log", message, stack)]


@pytest.mark.parametrize("preference", [True, False])
def test_clearing_leaves_the_clear_on_play_preference_as_it_was(preference):
    stored = [preference]

    def clear_console(**params):
        stored.append(params["clearOnPlay"])
        return {"settingsUpdated": stored[-1] != stored[-2]}

    CliConsole(Answering(clear_console=clear_console)).clear()
    assert len(stored) > 1 and stored[-1] == preference


@pytest.mark.parametrize(
    ("result", "complaint"),
    [
        ({"error": "no"}, "no"),
        ({"status": "error", "message": "no"}, "no"),
        ({"success": False, "results": [{"success": True}, {"error": "no"}]}, "no"),
        ({"success": True, "error": None}, None),
        ({"status": "completed", "success": False}, None),
    ],
)
def test_failures_inside_a_success_envelope(result, complaint):
    assert wire.complaint(result) == complaint


def test_frames_in_pieces_and_nonsense():
    whole = wire.frame(msgspec.json.encode({"id": "1", "status": "success", "result": "12"}))
    assert [wire.take_reply(bytearray(whole[:size])) for size in range(len(whole))] == [None] * len(whole)
    assert wire.take_reply(bytearray(whole)).result == "12"
    for nonsense in (b"HTTP/1.1 400", wire.frame(b"[")):
        with pytest.raises(BadReply):
            wire.take_reply(bytearray(nonsense))


def test_an_early_build_that_counts_runtime_errors_as_compile_errors_can_still_play():
    messages = [{"message": "The game logged this"}]
    client = Answering(get_compilation_state=lambda **_: {"isCompiling": False, "errorCount": 1, "messages": messages})
    play = CliPlay(client, CliConsole(client))
    play.send("play")
    messages.append({"message": "Assets/A.cs(1,2): error CS1002: ; expected"})
    with pytest.raises(Refused, match="CS1002"):
        play.send("play")
    assert [command for command, _ in client.sent].count("play_game") == 1


def test_a_private_serialized_field_is_edited_by_its_serialized_name():
    client = Answering(
        find_gameobject=lambda **_: {"objects": [{"id": 7, "path": "/Level/Slime"}]},
        get_gameobject_details=lambda **_: {"components": [{"type": "Enemy"}] * 2},
        get_component_values=lambda **_: {"properties": {"[SF]lives": {"value": 3, "type": "int"}}},
    )
    scene, address = CliScene(client), ObjectAddress("Slime", "Level/Slime", 0, True)
    second = scene.components(address)[1]
    assert second == Component("Enemy", [Property("lives", "number", 3, "[SF]lives", whole=True)], 1, "7")
    scene.set_value(address, second, "[SF]lives", 4)
    target = {"gameObjectPath": "/Level/Slime", "componentType": "Enemy", "componentIndex": 1}
    assert client.sent[-1] == ("set_component_field", {**target, "fieldPath": "lives", "value": 4, "runtime": True})


@pytest.mark.parametrize(
    ("entry", "kind", "value"),
    [
        ({"value": "Infinity", "type": "float"}, "text", "Infinity"),
        ({"value": {"r": "NaN", "g": 0.0, "b": 0.0, "a": 1.0}}, "other", {"r": "NaN", "g": 0, "b": 0, "a": 1}),
        ({"value": {"type": "Byte", "value": "3"}, "type": "Byte"}, "other", "3"),
        (
            {"value": {"type": "Transform"}, "type": "Transform"},
            "reference",
            {"name": "(assigned)", "type": "Transform"},
        ),
        ({"error": "Failed to serialize: The variable it of Enemy has not been assigned."}, "reference", None),
    ],
)
def test_values_that_can_only_be_shown(entry, kind, value):
    assert property_of("it", entry) == Property("it", kind, value)


def test_a_video_that_failed_to_start_frees_the_slot():
    client = Answering(capture_video_start=lambda **_: {"isRecording": False})
    with pytest.raises(Refused, match="did not start"):
        CliRecorder(client, lambda: None).start(None, 5, "low", 10)
    assert client.sent[-1] == ("capture_video_stop", {})
