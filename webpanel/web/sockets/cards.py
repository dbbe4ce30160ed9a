"""The Editors page's socket: live cards."""

from contextlib import ExitStack

from webpanel.connection.attention import Interest
from webpanel.discovery.registry import Registry
from webpanel.editor import Editor
from webpanel.features.picture.hub import Viewer
from webpanel.web import views
from webpanel.web.sockets.page_socket import PageSocket, Visibility

THUMBNAIL = (640, 360)
THUMBNAIL_SECONDS = 2.0


class CardsSocket:
    def __init__(self, socket: PageSocket, registry: Registry) -> None:
        self._socket, self._registry = socket, registry
        self._visible = False
        self._watching = socket.on_close.enter_context(ExitStack())

    def run(self) -> None:
        self._socket.follow(self._registry.changed)
        self._registry.attention.set(self, Interest.GLANCE)
        self._socket.on_close.callback(self._registry.attention.set, self, Interest.NONE)
        self._socket.run(Visibility, self._receive, self._push)

    def _receive(self, message: Visibility) -> None:
        self._visible = message.visible

    def _push(self) -> None:
        socket, editors = self._socket, self._registry.editors
        cards = [views.card(editor) for editor in editors]
        if socket.is_new("editors", editors):
            socket.swap("cards", "parts/cards.html", "card_list", cards, views.with_picture(editors))
        if socket.is_new("watching", (editors, self._visible)):
            self._watching.close()
            for editor in editors if self._visible else []:
                self._watch(editor)
        if socket.is_new("card data", cards):
            socket.swap("count", "parts/cards.html", "running_count", cards)
            for card in cards:
                socket.swap(card.project.id, "parts/cards.html", "facts", card)
        for editor in editors:
            # Frames are not followed, since an open Editor page makes many. The socket's own heartbeat picks one up.
            frame = editor.frames.latest
            if frame and self._visible and socket.is_new(f"frame:{editor.id}", frame.id):
                socket.send("thumbnail", editor=editor.id, frame=frame.id)

    def _watch(self, editor: Editor) -> None:
        editor.attention.set(self, Interest.GLANCE)
        editor.frames.show(self, Viewer(*THUMBNAIL, interval=THUMBNAIL_SECONDS))
        self._watching.callback(editor.attention.set, self, Interest.NONE)
        self._watching.callback(editor.frames.show, self, None)
        self._watching.enter_context(editor.changed.listening(self._socket.wake))
