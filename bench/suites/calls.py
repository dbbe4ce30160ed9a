"""One tool call through the API, against a curl process per call."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from statistics import median

from bench.meters import elapsed_ms
from bench.setup import BRIDGES, CHEAP_TOOLS, BenchRun, lone_editor, panel_and_editor
from bench.table import ResultRow
from tests.support.panel import EditorApi
from tests.support.simulated import SimulatedEditor

TOOL, ARGUMENTS = CHEAP_TOOLS["uloop"]
LINE = "A line to read"
WARM_UP = 5


def measure(run: BenchRun) -> Iterator[ResultRow]:
    with lone_editor() as alone, ExitStack() as stack:
        alone.log(LINE)
        ways = {"curl": partial(_by_curl, alone)}
        for bridge in BRIDGES:
            editor, unity = stack.enter_context(panel_and_editor(bridge=bridge))
            unity.log(LINE)
            tool, arguments = CHEAP_TOOLS[bridge]
            ways[f"{bridge}, kept httpx client"] = partial(editor.post, f"tools/{tool}", **arguments)
            if bridge == "uloop":
                connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", editor.panel.port, timeout=10)))
                ways["uloop, kept http.client connection"] = partial(_by_connection, connection, editor)
        samples: dict[str, list[float]] = {name: [] for name in ways}
        # In alternating batches, so that a change in the machine's load falls on all alike.
        for _ in range(run.size(full=10, quick=3)):
            for name, call in ways.items():
                if not all(LINE in str(call()) for _ in range(WARM_UP)):
                    raise RuntimeError(f"The call by {name} returned no line.")
                samples[name] += [elapsed_ms(call) for _ in range(20)]
    curl = median(samples.pop("curl"))
    for name, times in samples.items():
        taken = median(times)
        what = f"Tool call through the API, {name}, median"
        against = "a curl process per call, to uloop"
        yield ResultRow(what, taken, "ms", curl, against, "at least 3× faster", taken * 3 <= curl)


def _by_connection(connection: HTTPConnection, editor: EditorApi) -> dict[str, object]:
    headers = {**editor.panel.headers, "Content-Type": "application/json"}
    connection.request("POST", f"/api{editor.path}/tools/{TOOL}", json.dumps(ARGUMENTS).encode(), headers)
    return json.load(connection.getresponse())["result"]


def _by_curl(unity: SimulatedEditor) -> dict[str, object]:
    """The whole call: start, connect, send, read the reply, exit. It needs a Unix socket.

    An HTTP request passes for a uloop frame, being headers with a Content-Length and then a body. The reply has no
    status line, so curl reads it as HTTP/0.9, up to the end of the connection. The simulated Editor would keep that
    open, so an empty header follows the body: it answers the call, finds that header invalid and hangs up.
    """
    options = {"protocolVersion": unity.protocol}
    body = json.dumps({"jsonrpc": "2.0", "id": "agent-curl", "method": TOOL, "params": ARGUMENTS, "uloop": options})
    command = ["curl", "--disable", "--silent", "--http0.9", "--max-time", "10", "--noproxy", "*"]
    command += ["--unix-socket", unity.endpoint, "--header", f"Content-Length: {len(body)}"]
    reply = subprocess.check_output([*command, "--data-binary", f"{body}\r\n\r\n", "http://localhost/"])
    return json.loads(reply.partition(b"\r\n\r\n")[2])["result"]
