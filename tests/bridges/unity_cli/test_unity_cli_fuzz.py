"""Whatever comes from a unity-cli bridge, its readers give an answer or a Failure."""

import json
import os
import random
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.scripts import ENEMY
from tests.support.waiting import eventually
from webpanel.bridges import capabilities as can
from webpanel.bridges import debugging, scripting, verifying
from webpanel.bridges.model import Geometry, ObjectAddress, Spot
from webpanel.bridges.places import Places
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.connection import CliConnection
from webpanel.bridges.unity_cli.finder import CliFinder
from webpanel.core.errors import Failure

ROUNDS, MISSING = 100, object()
ODD = [MISSING, None, True, 0, -1, 2**70, 1.5, 1e308, "", "\0", "\ud800", "x" * 20_000, [], [None], {}, {"error": 1}]
# Written as text, since they are too deep for an encoder.
DEEP = {
    f"deep {opening[0]}{depth}": opening * depth + middle + closing * depth
    for opening, middle, closing in (("[", "", "]"), ('{"children":[', "{}", "]}"))
    for depth in (300, 450, 20_000)
}
SPOT, SLIME = Spot(0.5, 0.5, Geometry(160, 90)), ObjectAddress("Slime", "Level/Enemies/Slime", 0, plain=True)
LOCKFILE = {"pid": os.getpid(), "projectPath": "/Game", "host": "127.0.0.1", "port": 1, "authToken": "secret"}


def mutated(value, chance):
    """Its JSON, with one part replaced or removed."""
    holder, key = (root := [json.loads(json.dumps(value))]), 0
    while isinstance(part := holder[key], dict | list) and part and chance.random() < 0.9:
        holder, key = part, chance.choice(list(part) if isinstance(part, dict) else range(len(part)))
    holder[key] = odd = chance.choice([*ODD, *DEEP])
    if odd is MISSING:
        del holder[key]
    text = json.dumps(root)[1:-1]
    return (text.replace(f'"{odd}"', DEEP[odd]) if str(odd) in DEEP else text).encode()


def finished(task):
    task.start(5)
    return next((found for _ in range(2) if not isinstance(found := task.poll(), verifying.Pending)), None)


def uses(unity):
    source = (unity.project / ENEMY).read_text("utf-8")
    yield lambda get: get(can.PlayControl).report()
    yield lambda get: get(can.PlayControl).send("play")
    yield lambda get: get(can.Logs).newest(20)
    yield lambda get: get(can.LogClearing).clear()
    yield lambda get: [get(can.Camera).capture(0.5) for _ in range(2)]
    yield lambda get: get(can.UiPointer).click(SPOT, "left", 0)
    yield lambda get: get(can.Keyboard).key("KeyA", "down")
    yield lambda get: get(can.Dragging).drag("start", SPOT)
    yield lambda get: get(can.Hierarchy).scenes()
    yield lambda get: get(can.Inspector).components(SLIME)
    yield lambda get: (get(can.Selection).selection(), get(can.Platform).platform())
    yield lambda get: (get(can.Recorder).start(None, 1, "low", 5), get(can.Recorder).stop())
    yield lambda get: (get(can.Toolbox).catalog(), get(can.Toolbox).call("add_score", {"points": 1}, 5))
    yield lambda get: (get(scripting.CodeRunner).run("return 1;", 5), get(scripting.CodeAllowance).allowance())
    yield lambda get: get(debugging.HotPreview).preview(ENEMY, source)
    yield lambda get: get(can.PlayControl).send("pause")
    unity.set_playing(False)
    yield lambda get: finished(get(verifying.TestRunner).test_run(verifying.TestPlan()))
    yield lambda get: finished(get(verifying.Compiler).compilation(force=False))


def test_mutated_replies(sandbox, open_unity, monkeypatch):
    unity, chance, ask = open_unity(bridges=["unity-cli"]), random.Random(9), CliConnection.ask
    unity.configure(view_size=[160, 90], selection=["Player"], test_seconds=0)
    unity.log("Ouch", "Error", "A.B () (at Assets/A.cs:7)", count=30)
    finder = CliFinder(Places.of(sandbox, {}))
    monkeypatch.setattr("webpanel.bridges.unity_cli.compiling.SETTLE_SECONDS", 0)
    monkeypatch.setattr("webpanel.bridges.unity_cli.verifying.QUIET_SECONDS", -1)
    heard, script = [], []

    def record(connection, command, params, timeout):
        if command == "get_test_status":
            eventually(lambda: ask(connection, command, params, timeout).result["status"] == "completed")
        heard.append(msgspec.to_builtins(reply := ask(connection, command, params, timeout)))
        return reply

    def replay(*_):
        return wire.take_reply(bytearray(wire.frame(script.pop(0) if script else b"")))

    for use in uses(unity):
        heard.clear()
        with monkeypatch.context() as patch:
            patch.setattr(CliConnection, "ask", record)
            use(finder.connect(unity.project, sandbox).get)
        with monkeypatch.context() as patch:
            patch.setattr(CliConnection, "ask", replay)
            patch.setattr("socket.create_connection", lambda *_: Idle())
            script[:] = map(msgspec.json.encode, heard)
            use(finder.connect(unity.project, sandbox).get)
            assert script == []
            for _ in range(ROUNDS):
                script[:] = map(msgspec.json.encode, heard)
                # The first only says which project it is.
                index = chance.randrange(len(heard)) or chance.randrange(len(heard))
                script[index] = mutated(heard[index], chance)
                with suppress(Failure):
                    use(finder.connect(unity.project, sandbox).get)


class Idle:
    """A socket with nothing to read."""

    def recv(self, _):
        raise BlockingIOError

    def __getattr__(self, _):
        return lambda *_: None


@given(st.binary(max_size=40), st.sampled_from([None, 0, 2**31 - 1, 2**32 - 1]))
def test_any_frame(payload, claimed):
    with suppress(Failure):
        length = len(payload) if claimed is None else claimed
        wire.take_reply(bytearray(length.to_bytes(4, "big") + payload))
        pytest.fail("nonsense was read, or waited for")


def test_mutated_lockfiles(tmp_path):
    chance, path = random.Random(9), tmp_path / "1.json"
    whole = LOCKFILE | {"state": "ready", "startedAt": 1.5, "bridgeVersion": None}
    for _ in range(400):
        path.write_bytes(mutated(whole, chance))
        finder = CliFinder(Places.of(tmp_path, {"UNITY_CLI_EDITORS_DIR": str(tmp_path)}))
        [finding] = finder.findings()
        assert len(finder.others(set())) == (finding.verdict == "live")
        assert "secret" not in finding.detail


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(LOCKFILE | {"port": "6400"}), "port must be a whole number"),
        ('{"pid": 12}', "projectPath"),
        ('{"pid": 12, "proj', "cut short"),
        (" " * 100_000, "64 KiB"),
    ],
    ids=["wrong type", "missing field", "cut short", "too large"],
)
def test_a_bad_lockfile_is_diagnosed(tmp_path, content, cause):
    (tmp_path / "1.json").write_text(content)
    [finding] = CliFinder(Places.of(tmp_path, {"UNITY_CLI_EDITORS_DIR": str(tmp_path)})).findings()
    assert finding.verdict == "unreadable" and cause in finding.detail
