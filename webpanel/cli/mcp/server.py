"""MCP over stdio, on the official SDK."""

import os
import threading
from base64 import b64encode
from contextlib import suppress
from importlib.metadata import version
from typing import Any, NoReturn

import anyio
import msgspec
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from webpanel.cli.mcp.tools import TOOLS, Pictured
from webpanel.cli.remote import Json
from webpanel.cli.session import Session
from webpanel.cli.system import on_stop
from webpanel.core.errors import Cancelled, Failure, NotFound

MAX_CHARACTERS = 80_000
LEAVING_SECONDS = 6.0
INSTRUCTIONS = (
    "These tools drive one Unity Editor, which a person may be using too. After editing scripts, call verify. "
    "To try the game: play_control, then screenshot, input and logs. A call that fails with outcome-unknown or "
    "timed-out may have run, so look before you repeat it."
)


class Agent:
    """Runs one agent's calls, and releases what it holds when it leaves."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._sending = threading.Lock()  # so that no press overtakes the last release
        self._has_sent = self._has_left = False

    def call(self, name: str, given: Json) -> Any:
        if name not in TOOLS:
            raise NotFound(f"There is no tool named {name}. Call the bridge's own tools through call_tool.")
        if name != "input":
            return TOOLS[name].call(self._session, given)
        with self._sending:
            if self._has_left:
                raise Cancelled("webpanel mcp is exiting, so this input was not sent.")
            self._has_sent = True
            return TOOLS[name].call(self._session, given)

    def leave(self) -> None:
        on_stop(None)
        self._has_left = True
        # On a thread, so that a panel or an Editor that hangs cannot keep the process alive.
        releasing = threading.Thread(target=self._release, daemon=True)
        releasing.start()
        releasing.join(LEAVING_SECONDS)

    def _release(self) -> None:
        with self._sending, suppress(Failure):
            if self._has_sent:
                self._session.post("input", kind="release")
        self._session.close()


def serve(session: Session) -> None:
    """Closes the session at its end."""
    agent = Agent(session)

    def stop(signal: int) -> NoReturn:
        agent.leave()
        # An ordinary exit would wait for the SDK's read of stdin, which nothing can interrupt.
        os._exit(128 + signal)

    async def list_tools(context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(
            tools=[
                types.Tool(
                    name=name,
                    description=tool.description,
                    input_schema=tool.schema,
                    annotations=types.ToolAnnotations(read_only_hint=tool.read_only),
                )
                for name, tool in TOOLS.items()
            ]
        )

    async def call_tool(context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        return await anyio.to_thread.run_sync(
            _answer, agent, params.name, params.arguments or {}, abandon_on_cancel=True
        )

    async def run() -> None:
        server = Server(
            "webpanel",
            version=version("webpanel"),
            instructions=INSTRUCTIONS,
            on_list_tools=list_tools,
            on_call_tool=call_tool,
        )
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    on_stop(stop)
    try:
        anyio.run(run)
    except* BrokenPipeError:
        pass  # The agent left while it was being answered.
    finally:
        agent.leave()


def _answer(agent: Agent, name: str, given: Json) -> types.CallToolResult:
    try:
        result = agent.call(name, given)
    except Failure as failure:
        problem = {"code": failure.code, "message": str(failure), "details": failure.details}
        return types.CallToolResult(content=[_text({"error": problem})], is_error=True)
    if isinstance(result, Pictured):
        picture = types.ImageContent(data=b64encode(result.jpeg).decode(), mime_type="image/jpeg")
        return types.CallToolResult(content=[picture, _text(result.facts)])
    return types.CallToolResult(content=[_text(result)])


def _text(value: Any) -> types.TextContent:
    text = msgspec.json.encode(value).decode()
    if len(text) > MAX_CHARACTERS:
        text = f"{text[:MAX_CHARACTERS]}\n[Cut short, of {len(text):,} characters. Ask for less at once.]"
    return types.TextContent(text=text)
