"""The HTTP server, with replies that are too large for the system's buffers."""

import http.client
import socket
import tempfile
import threading
from contextlib import closing
from dataclasses import replace

import pytest
from flask import Flask, Response, request

from webpanel.web.server import OWNER_LIMITS, Server, listen

LARGE = b"0123456789" * 3_000_000


@pytest.fixture
def serve():
    servers = []

    def start(view, **limits):
        app, listener = Flask(__name__), listen("127.0.0.1", [0], "")
        app.add_url_rule("/", view_func=view, methods=["GET", "POST"])
        servers.append(Server(app, listener, replace(OWNER_LIMITS, **limits)))
        return listener.getsockname()

    yield start
    for server in servers:
        server.close()


def test_large_requests_and_replies_need_no_temporary_folder(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with closing(http.client.HTTPConnection(*serve(lambda: request.get_data() * 3), timeout=20)) as connection:
        connection.request("POST", "/", LARGE[:10_000_000])
        assert connection.getresponse().read() == LARGE


def test_a_reader_who_stalls_is_cut_off_and_frees_the_worker(serve):
    freed = threading.Event()

    def view():
        response = Response(LARGE)
        response.call_on_close(freed.set)
        return response

    with closing(http.client.HTTPConnection(*serve(view, idle_seconds=1), timeout=20)) as connection:
        connection.request("GET", "/")
        assert freed.wait(20)
        with pytest.raises((http.client.IncompleteRead, ConnectionError)):
            connection.getresponse().read()


def test_replies_to_requests_sent_ahead_do_not_pile_up(serve):
    with socket.create_connection(serve(lambda: "Hello"), 20) as connection, connection.makefile("rb") as replies:
        connection.sendall(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n" * 5)
        assert b"Connection: close" in (received := replies.read()) and received.count(b"Hello") < 5
