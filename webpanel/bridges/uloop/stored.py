"""A result that the Editor keeps under an id, in case a reload takes the reply."""

import secrets
from typing import Any

from webpanel.bridges.uloop import wire


class Stored(wire.UloopShape):
    ready: bool = False
    has_result: bool = False
    result: Any = None


def new_id() -> str:
    return f"webpanel_{secrets.token_hex(8)}"
