"""The ways into one Editor. Each method prepares a request, which raises if it fails."""

import json
import subprocess
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from tests.support.mcp_client import Agent, mcp_agent
from tests.support.panel import COMMAND, EditorApi, Viewer, environment
from tests.support.simulated import SimulatedEditor
from webpanel.actions import ACTIONS

Request = Callable[[], Any]


class Interfaces:
    def __init__(self, editor: EditorApi, unity: SimulatedEditor, on_close: ExitStack) -> None:
        self.editor, self.unity, self.on_close = editor, unity, on_close

    def api(self, action: str, /, **arguments: Any) -> Request:
        return self._http(f"/api{self.editor.path}", action, arguments)

    def fragment(self, action: str, /, **arguments: Any) -> Request:
        return self._http(f"{self.editor.path}/fragments", action, arguments)

    def outcome(self, action: str, /, **arguments: Any) -> Request:
        """Runs a job now. The request is for the fragment that shows its result."""
        self.api(action, **arguments)()
        return self.fragment("job", id=self.editor.get("jobs")["jobs"][0]["id"])

    def socket(self, reply: str, path: str = "", /, **message: Any) -> Request:
        """As a page that has just opened: connects, asks, and waits for the first message of that type."""

        def ask() -> None:
            with self.editor.panel.socket(self.editor.path + path) as socket:
                socket.send(json.dumps(message))
                Viewer(socket, None).receive(reply)

        return ask

    def command(self, *words: object, exits: int = 0) -> Request:
        return partial(run_process, self.unity.project, [*COMMAND, *map(str, words)], exits)

    def mcp(self, tool: str, /, **arguments: Any) -> Request:
        def call() -> None:
            if (reply := self._agent.reply(tool, **arguments)).is_error:
                raise RuntimeError(f"{tool} failed: {reply.content}")

        return call

    @cached_property
    def _agent(self) -> Agent:
        return self.on_close.enter_context(mcp_agent(self.unity.project.parent, self.unity.project))

    def _http(self, base: str, action: str, arguments: dict[str, Any]) -> Request:
        method = ACTIONS[action].method
        options = {"params" if method == "GET" else "json": arguments}
        return lambda: self.editor.panel.http.request(method, f"{base}/{action}", **options).raise_for_status()


def run_process(project: Path, command: list[str], exits: int = 0) -> None:
    """In the project's folder and its sandbox."""
    ran = subprocess.run(command, cwd=project, env=environment(project.parent), capture_output=True, timeout=120)
    if ran.returncode != exits or b"Traceback" in ran.stderr:
        raise RuntimeError(f"{command} exited with {ran.returncode}: {ran.stderr!r}")
