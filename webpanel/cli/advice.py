"""Advice that names a page's button, put as a command's user or an agent can follow it."""

import re

from webpanel.core.errors import Failure

BUTTONS = re.compile(r"Press (Play|Resume)(?: or (Resume))?")
WAYS = {"cli": "Run webpanel {}", "mcp": "Call play_control with {}"}


def reworded(failure: Failure, interface: str) -> Failure:
    # Other failures may quote the game, whose text stays as it is.
    if failure.code not in ("not-playing", "paused"):
        return failure

    def way(found: re.Match[str]) -> str:
        return WAYS[interface].format(" or ".join(filter(None, found.groups())).lower())

    return Failure(BUTTONS.sub(way, str(failure)), code=failure.code, details=failure.details)
