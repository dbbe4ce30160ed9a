"""The listener's life: from the end of one domain reload to the start of the next."""

import socket
import threading
import time
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..editor import Editor
from .commands.evaluate import ALLOWANCE
from .dispatcher import Dispatcher
from .domain import Domain, Package
from .lockfile import HOST, Lockfile
from .session import Session
from .wire import Connection, Result, shut


class CliServer:
    def __init__(self, editor: Editor, home: Path, *, old_package: bool) -> None:
        self.address = ""
        self._editor, self._package = editor, Package(old_package)
        self._lockfile = None if old_package else Lockfile(home, editor.root)
        self._domain = Domain(editor, self._package)
        self._running: tuple[socket.socket, Dispatcher] | None = None
        self._connections: set[Connection] = set()
        self._lock = threading.Lock()
        self._port = self._accepted = 0
        self._moving = self._switched_off = False

    def start(self) -> None:
        if self._running or self._switched_off:
            return
        listener = self._bind()
        self._port, self._moving = listener.getsockname()[1], False
        self.address = f"{HOST}:{self._port}"
        self._domain = Domain(self._editor, self._package)
        self._running = listener, Dispatcher(self._domain)
        threading.Thread(target=self._accept, args=(self._domain, *self._running), daemon=True).start()
        if self._lockfile:
            self._lockfile.publish(self._port, self._domain.token)

    def stop(self) -> None:
        running, self._running = self._running, None
        if self._lockfile:
            # Being stopped a second time means quitting in the middle of a reload.
            (self._lockfile.mark_reloading if running and self._editor.reloading else self._lockfile.remove)()
        if running:
            listener, dispatcher = running
            with self._lock:
                self._domain.ended.set()
                connections = list(self._connections)
            shut(listener)
            for connection in connections:
                connection.close()
            dispatcher.abort()
            self._domain.devices.buttons.clear()

    def configured(self, changes: dict[str, Any]) -> None:
        """Nothing is published about the settings: each command reads them afresh."""

    def hold_slot(self, tool_name: str, seconds: float) -> None:
        if self._running:
            self._running[1].hold(tool_name, seconds)

    def on_move(self) -> None:
        self._moving = True

    def on_build(self, seconds: float) -> None:
        self._package.building_until = time.monotonic() + seconds

    def on_recorder(self, installed: bool) -> None:
        self._package.recorder = installed

    def on_spend_snippets(self) -> None:
        """Another client uses up the allowance, until the next reload."""
        self._domain.snippets.update(str(number) for number in range(ALLOWANCE))

    def on_stop_server(self) -> None:
        self._switched_off = True
        self.stop()
        if self._lockfile:
            self._lockfile.remove()

    def on_start_server(self) -> None:
        self._switched_off = False
        if not self._editor.reloading:
            self.start()

    def on_endpoint(self) -> Result:
        return {"port": self._port, "token": self._domain.token}

    def on_focus_field(self) -> None:
        self._editor.game.focused_field = ""

    def on_seen(self) -> Result:
        """Positions are as they were sent, from the bottom left."""
        devices = self._domain.devices
        return {
            "address": self.address,
            "typed": self._package.typed,  # as the Input System's text events, which no field hears
            "field": self._editor.game.focused_field,
            "gestures": list(self._package.gestures),
            "touches": len(devices.touches),
            "buttons": sorted(devices.buttons),
            "position": devices.position,
            "drags": list(devices.drags),
            "connections": len(self._connections),
            "accepted": self._accepted,
        }

    def _bind(self) -> socket.socket:
        if not self._moving:
            with suppress(OSError):
                return socket.create_server((HOST, self._port))
        while (listener := socket.create_server((HOST, 0))).getsockname()[1] == self._port:
            listener.close()
        return listener

    def _accept(self, domain: Domain, listener: socket.socket, dispatcher: Dispatcher) -> None:
        while not domain.ended.is_set():
            try:
                connection = Connection(listener.accept()[0])
            except OSError:
                domain.ended.wait(0.01)
                continue
            with self._lock:
                if domain.ended.is_set():
                    return connection.close()
                self._connections.add(connection)
                self._accepted += 1
            session = Session(domain, dispatcher, connection)
            threading.Thread(target=self._serve, args=(session, connection), daemon=True).start()
        return None

    def _serve(self, session: Session, connection: Connection) -> None:
        try:
            session.serve()
        finally:
            with self._lock:
                self._connections.discard(connection)


def create(editor: Editor, endpoints: Path, options: Namespace) -> CliServer:
    return CliServer(editor, endpoints, old_package=options.old_package)
