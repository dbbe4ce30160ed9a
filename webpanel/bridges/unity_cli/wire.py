"""Framing, and telling success from failure: most failures arrive inside a success envelope."""

from typing import Any, Literal

import msgspec

from webpanel.bridges.replies import Reader

MAX_REPLY = 128 << 20
READER = Reader("Update the unity-cli bridge package.")
shaped, unreadable = READER.shaped, READER.unreadable


class CliShape(msgspec.Struct, rename="camel", gc=False):
    """Part of a reply: the field `is_playing` reads the key `isPlaying`."""


class EditorState(CliShape):
    is_playing: bool = False
    is_paused: bool = False
    version: str | None = None


class Reply(CliShape):
    status: Literal["success", "error"]
    id: Any = None
    result: Any = None
    editor_state: EditorState | None = None
    error: Any = None
    code: str | None = None
    details: Any = None

    @property
    def failed(self) -> bool:
        return self.status == "error"


def frame(payload: bytes) -> bytes:
    return len(payload).to_bytes(4, "big") + payload


def take_reply(received: bytearray) -> Reply | None:
    """Removes the first frame, if all of it has come."""
    if len(received) < 4:
        return None
    end = 4 + int.from_bytes(received[:4], "big")
    if end > MAX_REPLY:
        raise unreadable(f"it claims to be over {MAX_REPLY >> 20} MiB")
    if len(received) < end:
        return None
    data = received[4:end]
    del received[:end]
    return shaped(READER.decode(data), Reply)


def complaint(result: Any) -> str | None:
    """Why a result inside a success envelope is a failure, if it is one."""
    if not isinstance(result, dict):
        return None
    if result.get("error") is not None:
        return str(result["error"])
    # A finished test run whose tests failed is a result like any other.
    if result.get("status") == "error" or (result.get("success") is False and result.get("status") != "completed"):
        steps = result.get("results")
        reasons = (step.get("error") for step in steps if isinstance(step, dict)) if isinstance(steps, list) else ()
        return str(result.get("message") or next(filter(None, reasons), "it gave no reason"))
    return None
