"""The endpoint's life: it listens from the end of one domain reload to the start of the next."""

import threading
from argparse import Namespace
from pathlib import Path
from typing import Any

from ..editor import Editor
from . import files, transport
from .router import Router
from .session import Session


class UloopServer:
    def __init__(self, editor: Editor, endpoints: Path, protocol: int, *, old_package: bool) -> None:
        self.address = transport.address(editor.root, endpoints)
        self._editor = editor
        self._protocol = protocol
        self._router = Router(editor, old_package=old_package)
        self._listener: transport.Listener | None = None
        self._sessions: set[Session] = set()
        self._lock = threading.Lock()
        files.install(editor.root)

    def start(self) -> None:
        self._publish_catalog()
        self._listener = transport.listen(self.address)
        threading.Thread(target=self._accept, args=(self._listener,), daemon=True).start()

    def stop(self) -> None:
        with self._lock:
            listener, self._listener = self._listener, None
            sessions = list(self._sessions)
        if listener:
            listener.close()
        if any(session.connected for session in sessions):
            self._editor.unpause()
        for session in sessions:
            session.close()
        self._router.abort()

    def configured(self, changes: dict[str, Any]) -> None:
        if "disabled_tools" in changes:
            files.disable_tools(self._editor.root, self._editor.settings.disabled_tools)
        if "input_system" in changes:
            files.lock_packages(self._editor.root, input_system=self._editor.settings.input_system)
        if changes.keys() & {"disabled_tools", "missing_tools", "saves_on_play"}:
            self._publish_catalog()

    def hold_slot(self, tool_name: str, seconds: float) -> None:
        self._router.hold_slot(tool_name, seconds)

    def _publish_catalog(self) -> None:
        files.publish_catalog(self._editor.root, self._router.catalog())

    def _accept(self, listener: transport.Listener) -> None:
        while connection := listener.accept():
            with self._lock:
                if listener is not self._listener:
                    connection.close()
                    continue
                session = Session(self._editor, self._router, self._protocol, connection)
                self._sessions.add(session)
            threading.Thread(target=self._serve, args=(session,), daemon=True).start()

    def _serve(self, session: Session) -> None:
        try:
            session.serve()
        finally:
            with self._lock:
                self._sessions.discard(session)


def create(editor: Editor, endpoints: Path, options: Namespace) -> UloopServer:
    return UloopServer(editor, endpoints, options.protocol, old_package=options.old_package)
