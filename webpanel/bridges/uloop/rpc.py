"""One JSON-RPC call on one connection.

No call asks for an ack: with one, hanging up would un-pause the game under an agent's pause point.
No connection is kept: an idle one makes the Editor un-pause when its server stops.
"""

import time
from contextlib import closing
from typing import Any, TypeVar

from msgspec import field

from webpanel.bridges.errors import Busy, NoAnswer, OutcomeUnknown, Rejected, Stalled, Unreachable
from webpanel.bridges.model import Status
from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.streams import Stream
from webpanel.core.errors import Failure, Refused

KNOWN_PROTOCOL = 5
# Past the 30 s after which the Editor itself gives up on a blocked main thread and says that nothing ran.
TIMEOUT = 35.0

T = TypeVar("T")


class ErrorData(wire.UloopShape):
    type: str = ""
    message: str = ""
    required_protocol_version: int | None = None
    running_tool_name: str = "another tool"
    is_playing: bool | None = None
    is_paused: bool = False
    is_compiling: bool = False
    is_updating: bool = False
    seconds_since_last_main_thread_tick: float = 0.0


class Error(wire.UloopShape):
    message: str = ""
    data: ErrorData = field(default_factory=ErrorData)


class Rpc:
    def __init__(self, addresses: list[str]) -> None:
        self._addresses = addresses
        self.protocol = KNOWN_PROTOCOL
        # Rises whenever the Editor goes away, since a reload may change its tools.
        self.outages = 0

    def call(self, method: str, params: dict[str, Any], timeout: float = TIMEOUT) -> Any:
        reply = self._exchange(method, params, timeout)
        error = _error_of(reply)
        if error and error.data.type == "cli_update_required" and error.data.required_protocol_version:
            self.protocol = error.data.required_protocol_version
            reply = self._exchange(method, params, timeout)
            error = _error_of(reply)
        if error:
            raise _failure(method, error)
        return wire.field(reply, "result")

    def read(self, method: str, params: dict[str, Any], shape: type[T], timeout: float = TIMEOUT) -> T:
        return wire.shaped(self.call(method, params, timeout), shape)

    def _exchange(self, method: str, params: dict[str, Any], timeout: float) -> Any:
        request = wire.frame(
            {"jsonrpc": "2.0", "id": 1, "method": method, "params": params, "uloop": {"protocolVersion": self.protocol}}
        )
        with closing(self._connect(time.monotonic() + timeout)) as stream:
            try:
                stream.write(request)
                return wire.read_frame(stream.read)
            except TimeoutError:
                raise NoAnswer(
                    f"Outcome unknown: Unity did not answer {method} within {timeout:g} s. "
                    "It may still run, so look at Unity before you try again."
                ) from None
            except (OSError, EOFError):
                self.outages += 1
                raise OutcomeUnknown(
                    f"Outcome unknown: Unity hung up during {method}, usually to reload scripts. "
                    "It may have run, so check before you try again."
                ) from None

    def _connect(self, deadline: float) -> Stream:
        for address in self._addresses:
            try:
                return Stream(address, deadline)
            except PermissionError as error:
                raise Refused(
                    f"The panel may not connect to Unity: {error}. Run it as Unity's user, outside any sandbox.",
                    code="no-access",
                ) from None
            except OSError:
                continue
        self.outages += 1
        raise Unreachable("Unity is not listening. If it is reloading scripts, try again in a moment.")


def _error_of(reply: Any) -> Error | None:
    error = wire.field(reply, "error")
    return None if error is None else wire.shaped(error, Error)


def _failure(method: str, error: Error) -> Failure:
    data = error.data
    detail = data.message if error.message in ("", "Internal error") else error.message
    match data.type:
        case "server_busy":
            status = Status(
                playing=bool(data.is_playing),
                paused=data.is_paused,
                compiling=data.is_compiling or data.running_tool_name == "unity-compile",
                importing=data.is_updating or data.running_tool_name == "unity-asset-database-update",
                starting=data.is_playing is None,
                tool=data.running_tool_name,
                stalled_seconds=data.seconds_since_last_main_thread_tick,
            )
            return Busy(f"Unity is busy with {status.tool}. Try again when it has finished.", status)
        case "main_thread_blocked":
            return Stalled("Unity's main thread is blocked, so nothing ran. Look for a dialog in Unity.")
        case "tool_cancelled":
            return OutcomeUnknown(f"Outcome unknown: {method} was cancelled part-way. Check what it did.")
        case _ if data.message.startswith("Unknown tool: "):
            return Rejected(f"This uloop package has no {method}. Update the package.", code="unknown-tool")
        case _:
            return Rejected(f"Unity rejected {method}: {detail}")
