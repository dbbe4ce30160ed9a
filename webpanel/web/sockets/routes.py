"""The sockets' addresses."""

from typing import Any

from flask import Blueprint, abort, g, request
from flask_sock import Sock
from simple_websocket import Server

from webpanel.core.callers import Role
from webpanel.web.access import caller, needs
from webpanel.web.dispatch import editor_at, registry, rights
from webpanel.web.sockets.cards import CardsSocket
from webpanel.web.sockets.debug import DebugSocket
from webpanel.web.sockets.live import LiveSocket
from webpanel.web.sockets.page_socket import PageSocket
from webpanel.web.sockets.picture import PictureSocket

sockets = Blueprint("sockets", __name__, url_prefix="/ws")
owner_sockets = Blueprint("owner_sockets", __name__, url_prefix="/ws")
sock: Any = Sock()  # type: ignore[no-untyped-call]


@sockets.before_request
@owner_sockets.before_request
def check_handshake() -> None:
    """Before the upgrade, while a refusal can still be an HTTP error."""
    headers = request.headers
    if request.method != "GET" or headers.get("Sec-WebSocket-Version") != "13" or "Sec-WebSocket-Key" not in headers:
        abort(400, "This is not a valid WebSocket handshake.")
    if request.view_args:
        g.editor = editor_at(request.view_args["id"])


@needs(Role.OWNER)
def cards(ws: Server) -> None:
    CardsSocket(PageSocket(ws), registry()).run()


@needs(Role.OWNER)
def debug(ws: Server, id: str) -> None:
    DebugSocket(PageSocket(ws), g.editor).run()


@needs(Role.WATCH)
def live(ws: Server, id: str) -> None:
    LiveSocket(PageSocket(ws), g.editor, caller()).run()


@needs(Role.WATCH)
def picture(ws: Server, id: str) -> None:
    PictureSocket(PageSocket(ws), g.editor, rights(g.editor).picture).run()


sock.route("/editors", bp=owner_sockets)(cards)
sock.route("/editors/<id>/debug", bp=owner_sockets)(debug)
sock.route("/editors/<id>", bp=sockets)(live)
sock.route("/editors/<id>/picture", bp=sockets)(picture)
