import httpx
import pytest
from websockets.exceptions import InvalidStatus


@pytest.fixture
def stranger(panel):
    with httpx.Client(base_url=panel.url, trust_env=False) as client:
        yield client


def sign_in(panel, client):
    reply = client.get(f"/?token={panel.token}")
    assert reply.status_code == 302 and panel.token not in str(reply.headers)
    return reply.headers["Location"].removeprefix("/#key=")


def refusal_of_socket(panel, path, headers):
    with pytest.raises(InvalidStatus) as refused, panel.socket(path, additional_headers=headers):
        pass
    return refused.value.response.status_code


def test_a_token_is_taken_only_where_it_belongs(panel, stranger):
    assert stranger.get("/?token=ワ").status_code == 401
    assert stranger.get(f"/api/editors?token={panel.token}").status_code == 401
    assert stranger.get("/", headers={"Cookie": f"webpanel-{panel.port}=a.b"}).status_code == 401


def test_the_cookie_opens_pages_but_actions_and_sockets_also_need_the_key(panel, editor, stranger):
    key = sign_in(panel, stranger)
    [cookie] = stranger.cookies.jar
    assert cookie.name == f"webpanel-{panel.port}" and cookie.has_nonstandard_attr("HttpOnly")
    page = stranger.get(editor.path)
    assert page.status_code == 200 and key not in page.text and panel.token not in page.text
    assert stranger.post(f"/api{editor.path}/pause").status_code == 401
    assert stranger.get(f"{editor.path}/fragments/source?file=Assets/Scripts/Enemy.cs&line=1").status_code == 401
    assert stranger.post(f"/api{editor.path}/pause", headers={"X-Webpanel-Key": key}).status_code == 200
    headers = {"Cookie": f"{cookie.name}={cookie.value}"}
    assert refusal_of_socket(panel, editor.path, headers) == 401
    with panel.socket(editor.path, additional_headers=headers, subprotocols=["webpanel", key]) as socket:
        assert socket.subprotocol == "webpanel"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://attacker.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
    ids=str,
)
def test_other_sites_are_refused_even_with_the_token(panel, editor, headers):
    assert panel.http.post(f"/api{editor.path}/stop", headers=headers).status_code == 403
    assert refusal_of_socket(panel, editor.path, {**panel.headers, **headers}) == 403
    assert editor.get()["playing"]


def test_only_loopback_names_are_answered(panel):
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade"}
    for host in ("attacker.test", f"localhost.attacker.test:{panel.port}", "127.0.0.1@attacker.test"):
        for path, headers in [("/api/editors", {}), ("/static/icon.svg", {}), ("/ws/editors", upgrade)]:
            assert panel.http.get(path, headers={"Host": host, **headers}).status_code == 403
    assert panel.http.get("/api/editors", headers={"Host": "localhost:9000"}).status_code == 200
    assert panel.http.get("/ws/editors", headers=upgrade).status_code == 400


def test_pages_allow_nothing_inline_and_scripts_have_their_type(panel):
    policy = panel.http.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert panel.http.get("/static/js/editor.js").headers["Content-Type"].startswith("text/javascript")


def test_bad_requests_get_a_clear_error(panel, editor):
    def error_of(reply):
        assert reply.json()["error"]["message"]
        return reply.status_code

    address = f"/api{editor.path}/input"
    for body in (b"{", b"[]", b"\xff", b"[" * 100_000, b'{"kind": "dance"}', b'{"kind": "click", "x": 2, "y": 0}'):
        assert error_of(panel.http.post(address, content=body)) == 400
    assert error_of(panel.http.post(address, content=b" " * (17 << 20))) == 413
    assert error_of(panel.http.get(address)) == 405
    assert error_of(panel.http.get(f"/api{editor.path}/logs?limit=many")) == 400
    assert error_of(panel.http.get(f"/api{editor.path}/dance")) == 404
    assert error_of(panel.http.get("/api/editors/none")) == 404
    assert error_of(panel.http.get("/api/none")) == 404
    assert error_of(panel.http.post("/api/editors", json={"path": "a\0b"})) == 400
    assert error_of(panel.http.post("/api/editors", json={"path": ""})) == 400
    assert refusal_of_socket(panel, "/editors/none", panel.headers) == 404
