"""The Debug page's socket: pause points and watches, which are followed only while it is in view."""

from webpanel.bridges.debugging import PausePoints, Watches
from webpanel.connection.attention import Interest
from webpanel.editor import Editor
from webpanel.web.sockets.page_socket import PageSocket, Visibility


class DebugSocket:
    def __init__(self, socket: PageSocket, editor: Editor) -> None:
        self._socket, self._connection, self._debugger = socket, editor.connection, editor.debugger

    def run(self) -> None:
        self._socket.follow(self._debugger.changed, self._connection.changed)
        self._socket.on_close.callback(self._debugger.pages.set, self, Interest.NONE)
        self._socket.run(Visibility, self._receive, self._push)

    def _receive(self, message: Visibility) -> None:
        self._debugger.pages.set(self, Interest.CLOSE if message.visible else Interest.NONE)

    def _lack(self, capability: type) -> str | None:
        is_closed = self._connection.state.state == "not-running"
        return "Unity is not running." if is_closed else self._connection.lacks(capability)

    def _push(self) -> None:
        socket, points, lack = self._socket, self._debugger.points, self._lack(PausePoints)
        socket.swap("points", "parts/debug.html", "points", points, lack)
        socket.swap("watches", "parts/debug.html", "watches", self._debugger.watches, self._lack(Watches))
        marks = [
            {
                "id": point.id,
                "file": point.file,
                "line": point.line,
                "stopsAt": point.stops_at or point.line,
                "state": point.state,
                "pauses": point.mode != "trace",
                "mine": shown.spec is not None,
                "arming": point.arming,
                "lastHit": point.hits[-1].sequence if point.hits else 0,
            }
            for shown in ([] if lack else points.shown or [])
            for point in [shown.point]
        ]
        if socket.is_new("marks", marks):
            socket.send("marks", marks=marks)
