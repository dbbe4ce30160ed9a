"""Every kind of message, on every socket."""

import json

from websockets.exceptions import ConnectionClosed

from tests.fuzz.conftest import CASE_SECONDS
from tests.fuzz.odd import as_json
from tests.fuzz.test_routes import RULES, brief
from webpanel.bridges.inputs import Input
from webpanel.web.sockets.page_socket import Message

MAX_BYTES = 16_384
# Messages are taken in order, so its refusal shows that those before it were dealt with.
LAST = '{"type": "last-of-all"}'


def test_every_message_on_every_socket(odd, cases, judge, panel, unity, editor, invite):
    unity.configure(view_size=(320, 180))
    paths = [rule.rule.removeprefix("/ws").replace("<id>", editor.id) for rule in RULES if rule.websocket]
    for _ in cases(1):
        guest = invite("play")
        for door, path in [(panel, path) for path in paths] + [(guest, editor.path), (guest, f"{editor.path}/picture")]:
            with door.socket(path) as socket:
                for kind in (kinds := Message.__subclasses__() * 3):
                    odd.known = {"input": [brief("input", odd.arguments(Input))], "code": ["KeyW"], "seconds": [0.01]}
                    data = as_json(odd.arguments(kind))[: MAX_BYTES if door is panel else 2000]
                    data = odd.garbled(data)[:MAX_BYTES] if odd.random() < 0.1 else data
                    outcome, fault = answer(socket, data)
                    judge.note(f"{path} {data[:300]}", outcome, fault)
                    # More of the kinds that this socket is for.
                    kinds += [kind] * (outcome != "bad-input" and len(kinds) < 70) * 2
        panel.http.delete(f"/api/shares/{guest.id}")
    assert judge.statuses["taken"] > judge.statuses.total() / 8


def answer(socket, data):
    outcome = "taken"
    try:
        socket.send(data, text=data.isascii())
        socket.send(LAST)
        while True:
            message = socket.recv(CASE_SECONDS)
            if error := isinstance(message, str) and json.loads(message).get("error"):
                if "last-of-all" in error["message"]:
                    return outcome, None
                outcome = error["code"]
                if outcome == "internal" or not error["message"]:
                    return outcome, error
    except (ConnectionClosed, TimeoutError) as error:
        return "no reply", repr(error)
