"""Running the panel's own C# snippets."""

from functools import partial

from msgspec import field

from webpanel.bridges.snippets import Facts
from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.client import UloopClient, succeeded
from webpanel.core.errors import Refused

TOOL = "execute-dynamic-code"


class CompilationError(wire.UloopShape):
    message: str = ""
    line: int = 0
    column: int = 0
    error_code: str = ""
    hint: str = ""


class CodeResult(wire.UloopResult):
    result: str = ""
    logs: list[str] = field(default_factory=list)
    compilation_errors: list[CompilationError] = field(default_factory=list)


def run(client: UloopClient, code: str) -> str:
    reply = client.read(TOOL, {"Code": code}, CodeResult)
    if not reply.success and reply.compilation_errors:
        raise Refused(f"Compilation failed: {reply.compilation_errors[0].message}")
    return succeeded(TOOL, reply).result


def facts(client: UloopClient) -> Facts:
    return Facts(partial(run, client))
