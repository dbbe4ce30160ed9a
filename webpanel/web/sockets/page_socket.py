"""What all sockets share: one thread that sleeps until the page speaks or something changes."""

import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, ClassVar

import msgspec
from flask import g, get_template_attribute
from simple_websocket import ConnectionClosed, Server
from wsproto.utilities import LocalProtocolError

from webpanel.core.callers import Role
from webpanel.core.errors import BadInput, Failure, Forbidden
from webpanel.core.signals import Changed
from webpanel.core.validation import explain
from webpanel.web.access import caller, is_still_admitted
from webpanel.web.dispatch import registry, rights
from webpanel.web.replies import describe

# Time to say goodbye, before the socket of a guest who has stopped reading is cut.
FAREWELL_SECONDS = 0.3


class Message(msgspec.Struct, frozen=True, tag_field="type", tag=str.lower):
    """From a page. Each kind declares the role that may send it."""

    role: ClassVar[Role]


class Visibility(Message, frozen=True):
    role = Role.WATCH
    visible: bool


class PageSocket:
    def __init__(self, ws: Server) -> None:
        self.wake: Callable[[], None] = ws.event.set
        self.on_close = ExitStack()
        self._ws = ws
        self._caller = caller()
        self._rights = rights(g.editor) if "editor" in g else None
        self._ended = self._rights and self._rights.ended
        self._last: dict[str, object] = {}

    def follow(self, *signals: Changed) -> None:
        for signal in signals:
            self.on_close.enter_context(signal.listening(self.wake))

    def run(self, messages: Any, receive: Callable[[Any], None], push: Callable[[], None]) -> None:
        # The last is what a send raises in the moment after the page has said goodbye.
        with self.on_close, suppress(OSError, ConnectionClosed, LocalProtocolError):
            if self._ended:
                self.on_close.enter_context(self._ended.listening(self._cut_off))
            while self._may_go_on():
                # Reading may swallow a wake-up, so pushing always comes after it.
                if (data := self._ws.receive(timeout=0)) is not None:
                    self._take(data, messages, receive)
                    continue
                push()
                self._ws.event.wait(1)
                self._ws.event.clear()
            # The owner's page is told nothing: it asks why, and comes back when it can.
            if self._ended:
                self._ws.send(msgspec.json.encode({"type": "ended", "message": self._caller.ending}).decode())

    def _may_go_on(self) -> bool:
        if self._ended:
            return not self._caller.ending
        return is_still_admitted() and ("editor" not in g or registry().lists(g.editor))

    def _take(self, data: str | bytes, messages: Any, receive: Callable[[Any], None]) -> None:
        message = None
        try:
            try:
                message = msgspec.json.decode(data, type=messages)
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                raise BadInput(f"This message is not valid: {explain(error)}.") from None
            if self._caller.role < message.role:
                raise Forbidden("Your link lets you watch, but not play. Ask the owner for one that does.")
            receive(message)
        except Failure as failure:
            # A message with an id is waiting for its receipt.
            id = getattr(message, "id", None)
            self.send("problem" if id is None else "receipt", id=id, error=describe(failure)[1])

    def _cut_off(self) -> None:
        self.wake()
        timer = threading.Timer(FAREWELL_SECONDS, self._ws.sock.close)
        timer.daemon = True
        timer.start()

    def send(self, type: str, **content: Any) -> None:
        text = msgspec.json.encode({"type": type, **content}).decode()
        self._ws.send(self._rights.scrub(text) if self._rights else text)

    def send_bytes(self, data: bytes) -> None:
        self._ws.send(data)

    def is_new(self, key: str, value: object) -> bool:
        """Whether this differs from what the key last held."""
        changed = key not in self._last or self._last[key] != value
        self._last[key] = value
        return changed

    def swap(self, key: str, template: str, macro: str, *arguments: object) -> None:
        """Replaces the element with the macro's id, unless it would look the same."""
        html = str(get_template_attribute(template, macro)(*arguments))
        if self.is_new(key, html):
            self.send("html", html=html)
