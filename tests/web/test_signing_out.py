"""Deleting the token signs everyone out of a panel that is running."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.waiting import eventually


def test_deleting_the_token_ends_scripts_sockets_and_links(panel, unity, editor, invite):
    with editor.viewer() as owner, invite("watch").editor.viewer() as guest:
        owner.receive("status")
        assert panel.http.get("/", params={"token": panel.token}).status_code == 302
        (panel.home / "token").unlink()
        assert "signed everyone out" in guest.receive("ended")["message"]
        with pytest.raises(ConnectionClosed):
            owner.receive("nothing")
    assert panel.http.get("/api/editors").status_code == 401
    assert panel.http.get("/", headers={"Authorization": ""}).status_code == 401

    token = (panel.home / "token").read_text()
    panel.http.headers["Authorization"] = f"Bearer {token}"
    unity.log(f"Opened {token}")
    eventually(lambda: f"Opened {token}" in editor.messages())
    assert "Opened [secret]" in invite("watch").editor.messages()


def test_a_file_that_holds_no_token_lets_nobody_in(panel):
    (panel.home / "token").write_text("")
    for token in (panel.token, "x"):
        assert panel.http.get("/api/editors", headers={"Authorization": f"Bearer {token}"}).status_code == 401
    assert panel.http.get("/?token=", headers={"Authorization": ""}).status_code == 401
