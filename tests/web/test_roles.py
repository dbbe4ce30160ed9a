"""Every route, action and socket message, as everyone, on both listeners. It is generated from the product's tables."""

import json
import re
from typing import get_args
from unittest.mock import Mock

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from webpanel.actions import ACTIONS, Role
from webpanel.web.access import gate_of
from webpanel.web.app import create_app
from webpanel.web.guests.listener import ShareOptions
from webpanel.web.pages import MEDIA
from webpanel.web.sockets import live, picture
from webpanel.web.sockets.page_socket import Message

OWNERS_APP = create_app(Mock(), ShareOptions())
APPS = {"owner": OWNERS_APP, "guests": OWNERS_APP.extensions["guests"].create_app("")}
# Written out, so that giving guests more is a decision made twice.
FOR_WATCHERS = {
    *("logs", "log-file", "screenshot", "targets", "probe", "hierarchy", "tree", "object", "selection", "people"),
    *("files", "file", "thumbnail", "preview", "report", "report-video", "zip", "takes"),
}
FOR_PLAYERS = {
    *("input", "play", "pause", "resume", "step", "stop", "take-control", "release-control", "start-replay"),
    *(
        "stop-replay",
        "save-screenshot",
        "start-video",
        "stop-video",
        "start-recording",
        "stop-recording",
        "save-report",
    ),
}
MESSAGES = {
    live.Visibility: ("", {"visible": True}),
    live.Console: ("", {}),
    live.FollowActivity: ("", {}),
    live.Name: ("", {"name": "A"}),
    live.Input: ("", {"id": 1, "input": {"kind": "release"}}),
    picture.View: ("/picture", {"width": 0, "height": 0}),
    picture.Painted: ("/picture", {}),
}


def requests_for(editor):
    """Each as (endpoint, method, path, role, is_socket). A route onto the action table stands for all its actions."""
    names = {"api.act": ACTIONS, "pages.fragment": ACTIONS, "pages.media": MEDIA}
    for rule in APPS["owner"].url_map.iter_rules():
        gate = gate_of(APPS["owner"], rule.endpoint)
        path = rule.rule.replace("<id>", "none" if "DELETE" in rule.methods else editor.id)
        if rule.endpoint in names:
            for action in map(ACTIONS.get, names[rule.endpoint]):
                yield rule.endpoint, action.method, path.replace("<name>", action.name), action.role, False
        elif gate.role:
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                yield rule.endpoint, method, re.sub("<.*?>", "x", path), gate.role, rule.websocket


def test_every_route_action_and_message_declares_its_role():
    for app in APPS.values():
        gates = {endpoint: gate_of(app, endpoint) for endpoint in app.view_functions}
        assert [endpoint for endpoint, gate in gates.items() if gate is None] == []
        assert {endpoint for endpoint, gate in gates.items() if gate.role is None} == {"static", "pages.static"}
    assert Role.OWNER not in {gate_of(APPS["guests"], endpoint).role for endpoint in APPS["guests"].view_functions}
    assert {name for name, action in ACTIONS.items() if action.role == Role.WATCH} == FOR_WATCHERS
    assert {name for name, action in ACTIONS.items() if action.role == Role.PLAY} == FOR_PLAYERS
    assert set(Message.__subclasses__()) == set(MESSAGES) >= set(get_args(live.Incoming))
    assert all(isinstance(kind.role, Role) for kind in MESSAGES)


@pytest.mark.parametrize("listener", APPS)
def test_each_route_admits_its_role_and_no_lower(panel, unity, editor, invite, listener):
    links = {Role.WATCH: invite("watch"), Role.PLAY: invite("play")}
    tokens = {None: None, Role.OWNER: panel.token, **{role: link.token for role, link in links.items()}}
    url = panel.url if listener == "owner" else links[Role.WATCH].url

    def status_of(client, method, path, is_socket):
        if not is_socket:
            # No action accepts this, so one that is let in is refused with 400 and changes nothing.
            return client.request(method, path, params={"nonsense": 1}, json={"nonsense": 1}).status_code
        try:
            headers = {name: value for name, value in client.headers.items() if name == "authorization"}
            with connect(url.replace("http", "ws") + path, additional_headers=headers, proxy=None):
                return 101
        except InvalidStatus as refusal:
            return refusal.response.status_code

    for role, token in tokens.items():
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        with httpx.Client(base_url=url, headers=headers, trust_env=False) as client:
            for endpoint, method, path, needed, is_socket in requests_for(editor):
                status = status_of(client, method, path, is_socket)
                if role is None or (role == Role.OWNER) != (listener == "owner"):
                    allowed = {401} if listener == "owner" or role is None else {401, 429}
                elif endpoint not in APPS[listener].view_functions:
                    allowed = {400, 404, 405}
                elif role < needed:
                    allowed = {403, 404} if endpoint == "pages.fragment" else {403}
                else:
                    allowed = {101, 200, 302, 400, 404} | ({429} if needed == Role.PLAY == role else set())
                assert status in allowed, f"{role!r} got {status} for {method} {path}"
    assert (unity.state()["playing"], unity.state()["paused"], unity.state()["clicks"]) == (True, False, [])


def test_each_socket_message_is_taken_from_its_role_and_no_lower(panel, editor, invite):
    for role, client in {Role.WATCH: invite("watch"), Role.PLAY: invite("play"), Role.OWNER: panel}.items():
        for kind, (suffix, fields) in MESSAGES.items():
            with client.socket(editor.path + suffix) as socket:
                socket.send(json.dumps({"type": kind.__struct_config__.tag, **fields}))
                # Messages are answered in order, so a refusal comes before this one's.
                socket.send("nonsense")
                while "error" not in (reply := json.loads(socket.recv(15))):
                    pass
                assert reply["error"]["code"] == ("forbidden" if role < kind.role else "bad-input"), (role, kind)
