"""Whatever uloop says or writes, the adapter gives an answer or a `Failure`.

The replies are recorded from the simulated Editor, and then played back with one value damaged.
"""

import json
import random
from contextlib import suppress

import msgspec
import pytest

from tests.support.debugging import EACH_FRAME, PLAYER, in_debug
from tests.support.scripts import ENEMY, edit
from tests.support.waiting import eventually
from webpanel.bridges import capabilities as can
from webpanel.bridges import debugging, scripting, verifying
from webpanel.bridges.jobs import EditorJobs
from webpanel.bridges.model import Geometry, ObjectAddress, Spot
from webpanel.bridges.uloop import scene, wire
from webpanel.bridges.uloop.bridge import UloopBridge
from webpanel.bridges.uloop.rpc import Rpc
from webpanel.core.errors import Failure

ROUNDS = 300
FILED = ("Hierarchy", "FindGameObjects")
GONE = object()
BAD = [None, True, 0, -1, 10**400, 1e308, 5e-324, "", "NaN", "\0", "../..", "x" * 100_000, [], [None], {}, {"x": []}]
BAD_JSON = [GONE, *map(json.dumps, BAD), '"\\ud800"', "1e999", "[" * 200 + "]" * 200, '{"a":' * 5000 + "1" + "}" * 5000]
AT = Spot(0.5, 0.6, Geometry(1920, 1080))


def places(value, above=()):
    yield above
    items = value.items() if isinstance(value, dict) else enumerate(value[:2]) if isinstance(value, list) else ()
    for key, item in items:
        yield from places(item, (*above, key))


def damaged(text, place, bad):
    whole = parent = {"root": json.loads(text)}
    *above, last = "root", *place
    for key in above:
        parent = parent[key]
    if bad is GONE:
        del parent[last]
        return json.dumps(whole.get("root")).encode()
    parent[last] = "HOLE"
    return json.dumps(whole["root"]).replace('"HOLE"', bad).encode()


class Tape(Rpc):
    """Records each reply with the files that come with it, or plays them back."""

    def __init__(self, unity, scratch):
        super().__init__([unity.endpoint])
        self.folders = [scratch, *(unity.project / ".uloop/outputs" / f"{name}Results" for name in FILED)]
        self.taken, self.playing = [], None

    def _exchange(self, *request):
        if self.playing is None:
            reply = super()._exchange(*request)
            files = {path: path.read_bytes() for folder in self.folders for path in folder.glob("*")}
            self.taken.append({"reply": json.dumps(reply).encode(), **files})
            return reply
        step = next(self.playing, {"reply": b"{}"})
        for path in step.keys() - {"reply"}:
            path.write_bytes(step[path])
        return wire.decode(step["reply"])


def finished(task):
    task.start(30)
    return task.poll()


def test_damaged_replies_give_an_answer_or_a_failure(unity, tmp_path, monkeypatch):
    monkeypatch.setattr(scene.UloopScene, "_spare_newest", lambda *_: None)
    in_debug(unity).configure(canned="flat", selection=["Player", "Main Camera"], compile_seconds=0, test_seconds=0)
    tape, chance = Tape(unity, tmp_path), random.Random(9)
    bridge = UloopBridge(unity.project, tape, tmp_path)
    get = bridge.get

    def fuzz(operation):
        get(can.Toolbox).catalog()
        tape.taken = []
        with suppress(Failure):
            operation()
        texts = [(n, key) for n, step in enumerate(tape.taken) for key in step if not str(key).endswith(".png")]
        cases = [
            (n, key, at, bad) for n, key in texts for at in places(json.loads(tape.taken[n][key])) for bad in BAD_JSON
        ]
        assert cases
        catalog = bridge._client.tools, bridge._client._edition
        for n, key, at, bad in chance.sample(cases, min(ROUNDS, len(cases))):
            steps = list(tape.taken)
            steps[n] = steps[n] | {key: damaged(steps[n][key], at, bad)}
            tape.playing = iter(steps)
            with suppress(Failure):
                msgspec.json.encode(operation(), enc_hook=str)
            bridge._client.tools, bridge._client._edition = catalog
            bridge._pin_without_status, tape.protocol = None, 5
        tape.playing = None
        for path in (path for folder in tape.folders for path in folder.glob("*")):
            path.unlink()

    fuzz(bridge.status)
    fuzz(get(can.Toolbox).catalog)
    fuzz(lambda: get(can.Toolbox).call("announce", {"Tone": "plain"}, 30))
    fuzz(get(can.PlayControl).report)
    fuzz(lambda: get(can.Logs).newest(2))
    fuzz(lambda: get(can.Camera).capture(0.1).geometry)
    fuzz(lambda: get(can.Targets).survey(colliders=True))
    fuzz(lambda: get(can.Raycast).cast(AT))
    fuzz(lambda: get(can.UiPointer).click(AT, "left", 0))
    fuzz(lambda: get(can.Keyboard).key("KeyW", "press"))
    fuzz(get(can.Hierarchy).scenes)
    fuzz(lambda: get(can.Inspector).components(ObjectAddress("Player", "Player", 0, True)))
    fuzz(get(can.Selection).selection)
    fuzz(get(can.Platform).platform)
    fuzz(get(can.ViewSizing).size)
    fuzz(get(can.ViewModes).mode)
    fuzz(get(can.Recorder).status)
    (recording := unity.project / "walk.json").write_text('{"metadata": {"totalFrames": 9000}, "frames": []}')
    get(can.Replayer).start(recording, loop=True)
    fuzz(get(can.Replayer).progress)
    fuzz(lambda: get(scripting.CodeRunner).run("return 1", 30))
    fuzz(lambda: get(scripting.CodeRunner).run('throw new Exception("no");', 30))
    fuzz(lambda: get(debugging.Watches).add("frame", "Time.frameCount"))

    points = get(debugging.PausePoints)
    fuzz(points.switch_to_debug)
    spec = debugging.PausePointSpec(PLAYER, EACH_FRAME, "trace")
    fuzz(lambda: points.arm(spec))
    eventually(lambda: points.read(points.id_of(spec)).hits)
    fuzz(lambda: points.read(points.id_of(spec)))
    fuzz(points.listing)

    edit(unity, "health -= amount;", "health -= amount")
    fuzz(lambda: get(debugging.HotReload).apply(ENEMY))
    fuzz(lambda: finished(get(verifying.Compiler).compilation(force=False)))
    fuzz(lambda: finished(get(verifying.Compiler).compilation(force=True)))
    fuzz(lambda: get(can.PlayControl).send("play"))
    fuzz(lambda: finished(get(verifying.TestRunner).test_run(verifying.TestPlan())))

    unity.hold_slot("run-tests", 60)
    fuzz(get(can.LogClearing).clear)
    fuzz(lambda: get(EditorJobs).cancel("run-tests"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("project-runner-pin.json", '{"projectRunnerVersion": "3.12.3"}'),
        ("settings.tools.json", '{"disabledTools": ["compile"]}'),
    ],
)
def test_a_damaged_file_of_the_package_says_nothing(tmp_path, name, text):
    (file := tmp_path / ".uloop" / name).parent.mkdir()
    bridge = UloopBridge(tmp_path, Rpc([]), tmp_path)
    contents = [damaged(text, at, bad) for at in places(json.loads(text)) for bad in BAD_JSON]
    for content in (*contents, text[:9].encode(), text.encode("utf-16"), b" " * (4 << 20) + text.encode()):
        file.write_bytes(content)
        assert bridge.installed() == (name == "project-runner-pin.json")
        assert bridge.version() != "3.12.3" and len(bridge.notice() or "") < 1000
        assert bridge.get(verifying.Compiler)


def test_a_damaged_frame_is_read_or_refused():
    chance = random.Random(9)
    for _ in range(3000):
        data = bytearray(wire.frame({"result": {"Logs": [{"Message": "敵", "Line": 1.5}]}}))
        start = chance.randrange(len(data))
        data[start : start + chance.randrange(3)] = chance.choices(b'\r\n 09-:"[{\\\0\xff', k=chance.randrange(4))
        pieces = iter([data[:start] or b"C", data[start:]])
        with suppress(Failure, EOFError):
            assert isinstance(wire.read_frame(lambda pieces=pieces: next(pieces, b"")), dict)
