"""Reading replies, and what each of the server's error codes says about whether the call ran."""

from typing import Any

import msgspec

from webpanel.bridges.errors import BadReply, OutcomeUnknown, Unreachable
from webpanel.bridges.replies import Reader
from webpanel.core.errors import BadInput, Failure, Refused

READER = Reader("Check that UnityMCP is version 4.")
shaped, unreadable = READER.shaped, READER.unreadable


class McpShape(msgspec.Struct, rename="camel", gc=False):
    """Part of a reply: the field `is_playing` reads the key `isPlaying`."""


class McpProblem(McpShape):
    code: str = ""
    message: str = ""


class Envelope(McpShape):
    status: str
    result: Any = None
    error: McpProblem | None = None
    truncated: bool | None = None
    next: Any = None


def unwrap(http_status: int, body: bytearray) -> Any:
    """A reply's result, with the paging keys that the server moved to the envelope put back."""
    try:
        decoded = READER.decode(body)
    except BadReply as error:
        # Around a reload the listener answers 200 with nothing in it.
        raise dropped() from error
    envelope = shaped(decoded, Envelope)
    if envelope.status != "success" or http_status >= 400:
        raise failure(envelope.error or McpProblem(), http_status)
    paging = {"truncated": envelope.truncated, "next": envelope.next}
    if isinstance(envelope.result, dict):
        envelope.result.update({key: value for key, value in paging.items() if value is not None})
    return envelope.result


def failure(problem: McpProblem, http_status: int) -> Failure:
    """A refusal keeps the server's code in `details`."""
    message = problem.message or f"UnityMCP answered {http_status}. See Unity's Console."
    if problem.code == "server_stopped":
        return Unreachable("Unity began to reload before it took the call. Try again in a moment.")
    if problem.code == "cancelled":
        return dropped()
    if problem.code == "dialog_action_pending":
        return OutcomeUnknown(message)
    if problem.code == "request_too_large":
        return BadInput("The request is over UnityMCP's limit of 8 MiB. Send less at once.")
    return Refused(message, details={"code": problem.code})


def code_of(refusal: Refused) -> str | None:
    return refusal.details.get("code") if isinstance(refusal.details, dict) else None


def dropped() -> OutcomeUnknown:
    return OutcomeUnknown(
        "Unity stopped answering part-way, probably to reload. The call may have run: check before you repeat it."
    )
