"""The Debug page's socket: pause points and watches, which are followed only while it is in view."""

from webpanel.connection.attention import Interest
from webpanel.editor import Editor
from webpanel.web import views
from webpanel.web.sockets.page_socket import PageSocket, Visibility


class DebugSocket:
    def __init__(self, socket: PageSocket, editor: Editor) -> None:
        self._socket, self._editor, self._debugger = socket, editor, editor.debugger

    def run(self) -> None:
        self._socket.follow(self._debugger.changed, self._editor.connection.changed)
        self._socket.on_close.callback(self._debugger.pages.set, self, Interest.NONE)
        self._socket.run(Visibility, self._receive, self._push)

    def _receive(self, message: Visibility) -> None:
        self._debugger.pages.set(self, Interest.CLOSE if message.visible else Interest.NONE)

    def _push(self) -> None:
        socket, points = self._socket, views.points(self._editor)
        socket.swap("points", "parts/debug.html", "points", points)
        socket.swap("watches", "parts/debug.html", "watches", views.watches(self._editor))
        socket.swap("unstored", "parts/debug.html", "unstored", self._debugger.points.storage_problem)
        paused_at = self._debugger.points.paused_at if self._editor.connection.state.paused else None
        marks = [
            {
                "id": point.id,
                "file": point.file,
                "line": point.line,
                "stopsAt": point.stops_at or point.line,
                "state": point.state,
                "pauses": point.mode != "trace",
                "holdsGame": point.id == paused_at,
                "mine": shown.spec is not None,
                "arming": point.arming,
                "lastHit": point.hits[-1].sequence if point.hits else 0,
            }
            for shown in (() if points.unavailable else points.points or ())
            for point in [shown.point]
        ]
        if socket.is_new("marks", marks):
            socket.send("marks", marks=marks)
