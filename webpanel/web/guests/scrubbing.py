"""The last step before any text reaches a guest, so that no page, reply or error can leave it out."""

from collections.abc import Callable

from flask import Response, g

from webpanel.sharing.rights import only_editor
from webpanel.web.dispatch import registry, rights

TEXT = {"text/html", "text/plain", "application/json", "application/jsonl"}


def scrubber() -> Callable[[str], str] | None:
    """None for the owner, and for a stranger, who is told nothing about any Editor."""
    id = only_editor(g.caller) if "caller" in g else None
    return rights(registry().get(id)).scrub if id else None


def scrub_reply(response: Response) -> Response:
    # A stored file passes straight through. Those that guests get hold no paths.
    if response.mimetype in TEXT and not response.direct_passthrough and (scrub := scrubber()):
        if response.is_streamed:
            # Each chunk holds whole lines.
            response.response = (scrub(chunk.decode()).encode() for chunk in response.iter_encoded())
        else:
            response.set_data(scrub(response.get_data(as_text=True)))
    return response
