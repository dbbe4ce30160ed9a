"""Whatever becomes of a real descriptor or reply, the UnityMCP adapter gives a result or a `Failure`."""

import json
import random
from collections import Counter
from pathlib import Path

import httpx
import msgspec
import pytest

from tests.support.waiting import eventually
from webpanel.bridges import capabilities as can
from webpanel.bridges import verifying
from webpanel.bridges.jobs import EditorJobs
from webpanel.bridges.model import Component, Dialog, Geometry, ObjectAddress, Spot
from webpanel.bridges.places import Places
from webpanel.bridges.scripting import CodeRunner
from webpanel.bridges.unity_mcp import compiling, runner, transport
from webpanel.bridges.unity_mcp.finder import McpFinder
from webpanel.core.errors import Failure
from webpanel.demo.game.scene import instance_id

MCP = "unity-mcp"
ROUNDS = 120
HOLE = "@hole@"
ODDITIES = [
    *["null", "true", "false", "0", "-1", "0.5", "1e308", "-1e308", "1e999", "NaN", "9" * 30, "9" * 400, "9" * 5000],
    *['""', '"NaN"', r'"\u0000"', r'"\ud800"', '"../?#%"', '"C:/"', "[]", "{}", "[null]", '{"": {}}', ""],
    *[json.dumps(text * 20_000) for text in ("x", "\n", "\n ", "a (", "[1", "\\")],
    *["[" * depth + "]" * depth for depth in (300, 900, 50_000)],
]
PLAYER = ObjectAddress("Player", "Player", 0, True, str(instance_id("Player")))


def places(value):
    """Every container in a value with each of its keys. A long list counts for no more than a short one."""
    keys = value if isinstance(value, dict) else range(min(2, len(value))) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def mutated(content, dice):
    root = [json.loads(content)]
    holder, key = dice.choice(list(places(root)))
    old, holder[key] = holder[key], HOLE
    new = dice.choice(ODDITIES)
    match dice.randrange(10):
        case 0 | 1 if holder is not root:
            del holder[key]
        case 2:
            return content[: dice.randrange(len(content))] + dice.randbytes(dice.randrange(3))
        case 3 if isinstance(old, dict):
            # The shapes that contain themselves: a hierarchy's node, and a schema.
            name, depth = dice.choice(["children", "anyOf"]), dice.randrange(100, 600)
            fields = json.dumps(
                {key: value for key, value in old.items() if len(str(value)) < 40 and key != name} | {name: 0}
            )
            new = (fields.removesuffix("0}") + "[") * depth + "]}" * depth
    return json.dumps(root[0]).replace(json.dumps(HOLE), new).encode()


def first_job(bridge):
    return [bridge.get(EditorJobs).one(job.id) for job in bridge.get(EditorJobs).all()[:1]]


def started_and_polled(task):
    task.start(20)
    return task.poll()


WHILE_PLAYING = [
    lambda it: it.get(can.Dialogs).press(Dialog("Save?", "It has changed.", ("Yes", "No")), "No"),
    lambda it: it.get(can.PlayControl).report(),
    lambda it: [it.get(can.Logs).newest(5) for _ in range(2)],
    lambda it: it.get(can.LogClearing).clear(),
    lambda it: it.get(can.UiPointer).click(Spot(0.91, 0.92, Geometry(160, 90)), "left", 0),
    lambda it: [it.get(can.Camera).capture(0.5) for _ in range(2)],
    lambda it: it.get(can.Platform).platform(),
    lambda it: len(it.get(can.Hierarchy).scenes()),
    lambda it: it.get(can.Inspector).components(PLAYER),
    lambda it: it.get(can.Editing).set_value(PLAYER, Component("Transform", []), "m_LocalPosition.x", 1),
    lambda it: it.get(CodeRunner).run('Debug.Log("Hi"); return 1;', 20),
    lambda it: it.get(CodeRunner).run("return 1", 20),
]
AS_JOBS = [lambda it: it.get(can.Toolbox).call("announce", {"text": "Hi", "delay_seconds": 0.3}, 20), first_job]


def run_tests(bridge):
    return started_and_polled(bridge.get(verifying.TestRunner).test_run(verifying.TestPlan()))


def compile_scripts(bridge):
    return started_and_polled(bridge.get(verifying.Compiler).compilation(force=False))


class Tape(httpx.BaseTransport):
    """Records the newest reply to each request. Once it is given `damage`, it only plays them back."""

    def __init__(self):
        self.replies, self.damage = {}, None

    def handle_request(self, request):
        key = request.url.path, request.content
        if self.damage is None:
            with httpx.HTTPTransport(verify=False) as real:
                reply = real.handle_request(request)
                self.replies[key] = reply.status_code, reply.read()
        status, content = (self.replies | (self.damage or {})).get(key, (200, b""))
        return httpx.Response(status, stream=httpx.ByteStream(content))


@pytest.fixture
def unity(open_unity):
    return open_unity(bridges=[MCP])


@pytest.fixture
def finder(sandbox):
    return McpFinder(Places.of(sandbox, {}))


def test_damaged_replies(sandbox, unity, finder, monkeypatch):
    dice, outcomes = random.Random(9), Counter()

    def fuzz(question, *, until=lambda _: True):
        """`until` is asked while the tape still records, so it can wait for a fuller reply."""
        tape = Tape()
        monkeypatch.setattr(transport, "_http", lambda: tape)
        question(bridge := finder.connect(unity.project, sandbox))
        eventually(lambda: until(bridge))
        # The catalog comes before every call, so it has a turn of its own.
        keys = [key for key in tape.replies if key[0] != "/tools"] or list(tape.replies)
        for _ in range(ROUNDS):
            status, content = tape.replies[key := dice.choice(keys)]
            tape.damage = {key: (dice.choice([status] * 20 + [200, 202, 401, 503]), mutated(content, dice))}
            bridge._client.straggler = bridge._console._held = None
            try:
                msgspec.json.encode(question(bridge))
                outcomes["result"] += 1
            except Failure as failure:
                msgspec.json.encode([str(failure), failure.details])
                outcomes[failure.code] += 1

    unity.configure(view_size=(160, 90), compile_seconds=0.01, test_seconds=0.01)
    unity.log("Ouch", "Error", "Player:Hurt () (at Assets/Player.cs:7)")
    unity.tell(MCP, "dialog", title="Save?", message="It has changed.", buttons=["Yes", "No"])
    for question in [*WHILE_PLAYING, lambda it: it.get(can.Toolbox).catalog()]:
        fuzz(question)
    unity.tell(MCP, "sync_wait", seconds=0.05)
    for question in AS_JOBS:
        fuzz(question)
    unity.tell(MCP, "sync_wait")
    unity.set_playing(False)
    fuzz(run_tests, until=lambda it: runner.last_run(it._client, runner.MAX_RESULTS).results)
    (unity.project / "Assets/Broken.cs").write_text("class Broken { int x = 1 }\n#error No\n")
    asked = {"include_warnings": True, "limit": compiling.MAX_MESSAGES}
    fuzz(compile_scripts, until=lambda it: compiling.compile_status(it._client, **asked).error_count)
    fuzz(lambda it: it.get(can.Toolbox).plan("announce", {"text": "Hi", "dry_run": False}).arguments)
    assert {"result", "bad-reply", "outcome-unknown", "refused"} <= outcomes.keys()


def test_damaged_descriptors(sandbox, unity, finder, monkeypatch):
    # A damaged port is anyone's, so nothing may be sent.
    nobody = httpx.MockTransport(lambda _: httpx.Response(401, stream=httpx.ByteStream(b"")))
    monkeypatch.setattr(transport, "_http", lambda: nobody)
    path, dice, verdicts = Path(unity.tell(MCP, "descriptor")), random.Random(9), set()
    real = path.read_bytes()
    for _ in range(2 * ROUNDS):
        path.write_bytes(mutated(real, dice))
        bridge, found = finder.connect(unity.project, sandbox), finder.findings()[0]
        with pytest.raises(Failure):
            bridge.status()
        assert json.loads(real)["token"] not in found.detail
        msgspec.json.encode([found, bridge.installed(), bridge.version(), bridge.notice(), len(finder.others(set()))])
        verdicts.add(found.verdict)
    assert verdicts == {"unreadable", "stale"}
