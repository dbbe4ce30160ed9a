"""The life of a link and of the guests' listener, and their limits."""

import json
import socket
import subprocess
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.panel import COMMAND, environment, share_host
from tests.support.waiting import eventually


def listening(panel):
    connections = psutil.Process(panel.process.pid).net_connections("tcp")
    return sorted(connection.laddr.ip for connection in connections if connection.status == psutil.CONN_LISTEN)


def last_words(connection):
    """The last message before the socket closes."""
    last = None
    with pytest.raises(ConnectionClosed):
        while True:
            last = connection.recv(15)
    return last


def test_the_listener_opens_with_the_first_link_and_closes_with_the_last(panel, editor, invite):
    threads = psutil.Process(panel.process.pid).num_threads
    assert listening(panel) == ["127.0.0.1"]
    baseline = threads()
    first, second = invite("watch"), invite("play")
    assert first.url == second.url and listening(panel) == ["127.0.0.1", share_host()]
    assert [link["id"] for link in panel.http.get("/api/shares").json()["shares"]] == [first.id, second.id]
    with first.editor.viewer() as viewer:
        viewer.frame()
        assert panel.http.delete(f"/api/shares/{first.id}").status_code == 200
        assert json.loads(last_words(viewer.live))["type"] == "ended" and last_words(viewer.picture)
    assert first.editor.refused("GET", "")["status"] == 401 and second.editor.get()["playing"]
    panel.http.delete(f"/api/shares/{second.id}")
    assert listening(panel) == ["127.0.0.1"] and panel.http.delete(f"/api/shares/{second.id}").status_code == 404
    eventually(lambda: threads() <= baseline)
    assert invite("watch").editor.get()["playing"]


def test_a_link_expires_and_lets_go_of_its_keys(panel, unity, invite):
    lasting, brief = invite("watch"), invite("play", hours=4 / 3600)
    browser = httpx.Client(base_url=brief.url, trust_env=False, follow_redirects=True)
    assert browser.get(brief.link).url.path == brief.editor.path
    brief.editor.input("key", code="KeyW", action="down")
    with brief.socket(brief.editor.path) as live:
        assert "expired" in last_words(live)
    assert browser.get("/").status_code == brief.editor.refused("GET", "")["status"] == 401
    eventually(lambda: unity.state()["held_keys"] == [])
    assert lasting.editor.get()["playing"]


def test_a_revoked_guest_who_has_stopped_reading_is_cut_off(panel, unity, editor, invite):
    _, guest = invite("watch"), invite("watch")
    with guest.socket(editor.path, max_queue=1, close_timeout=0.1) as live:
        live.send('{"type": "console", "after": 0}')
        for number in range(4):
            unity.log(str(number) * 16_000, stack="x" * 16_000, count=190)
            editor.get("logs", limit=1)
        assert len(editor.get("people")["people"]) == 1
        panel.http.delete(f"/api/shares/{guest.id}")
        eventually(lambda: editor.get("people")["people"] == [], 10)


def test_hosts_and_origins(panel, invite):
    guest = invite("play")
    port = urlsplit(guest.url).port

    def status(client, **headers):
        return client.http.post(f"/api{guest.editor.path}/take-control", headers=headers).status_code

    assert status(guest, Host="attacker.test") == status(guest, Host=f"localhost:{port}") == 403
    assert status(guest, Origin="http://attacker.test") == status(guest, Origin="null") == 403
    assert status(guest, Origin=panel.url) == status(guest, Host="game.test", Origin="https://attacker.test") == 403
    assert status(guest, Origin=guest.url) == status(guest, Host="game.test", Origin="https://game.test") == 200
    assert status(panel, Host="game.test") == 403
    with pytest.raises(InvalidStatus, match="403"), guest.socket(guest.editor.path, origin="http://attacker.test"):
        pass
    assert guest.http.get(f"/?token={panel.token}", headers={"Authorization": ""}).status_code == 401


def test_a_guest_who_hits_every_limit_locks_nobody_out(panel, unity, editor, invite):
    guest, other = invite("play"), invite("watch")
    wrong = [guest.http.get("/", headers={"Authorization": "Bearer no"}).status_code for _ in range(60)]
    assert wrong[0] == 401 and 429 in wrong
    assert guest.http.post(f"/api{editor.path}/tree", content=b" " * 70_000).status_code == 413

    with guest.socket(editor.path) as live:
        live.send("x" * 20_000)
        last_words(live)
        assert live.close_code == 1009
    with guest.editor.viewer() as viewer:
        for number in range(600):
            viewer.live.send(json.dumps({"type": "input", "id": number, "input": {"kind": "look", "dx": 1}}))
        eventually(lambda: viewer.receive("receipt").get("error", {}).get("code") == "too-many-requests", interval=0)
    with guest.socket(editor.path) as live, pytest.raises(ConnectionClosed):
        for _ in range(5000):
            live.send(json.dumps({"type": "visibility", "visible": True, "padding": "x" * 10_000}))

    with ExitStack() as stack:
        with pytest.raises(InvalidStatus, match="503"):
            for _ in range(70):
                stack.enter_context(guest.socket(f"{editor.path}/picture"))
        address = urlsplit(guest.url)
        idle = [stack.enter_context(socket.create_connection((address.hostname, address.port), 15)) for _ in range(205)]
        assert idle[-1].recv(100).startswith(b"HTTP/1.1 503")
        with editor.viewer() as viewer:
            assert viewer.frame() and editor.input("key", code="KeyW") == {}
    assert eventually(lambda: other.editor.request("GET", "").is_success)


@pytest.mark.parametrize("option", ["--share-host=0.0.0.0", "--share-host=my-pc", "--allow-host=*.test"])
def test_sharing_options_name_one_thing_each(sandbox, option):
    failed = subprocess.run([*COMMAND, option], env=environment(sandbox), capture_output=True, text=True, check=False)
    assert failed.returncode == 2 and option.partition("=")[0] in failed.stderr
