"""Telling a stored file that a newer webpanel wrote from one that is damaged."""

from contextlib import suppress

import msgspec

from webpanel.core.errors import BadInput

NEWEST = 1


class NewerVersion(BadInput):
    code = "newer-version"


def refuse_newer(content: bytes, what: str, *within: str) -> None:
    """Reads `version` alone, from the object that `within` leads to, since all else may have changed."""
    with suppress(ValueError, KeyError, RecursionError, msgspec.DecodeError):
        part = msgspec.Raw(content.decode("utf-8-sig"))
        for key in (*within, "version"):
            part = msgspec.json.decode(part, type=dict[str, msgspec.Raw])[key]
        if (version := msgspec.json.decode(part, type=int)) > NEWEST:
            raise NewerVersion(
                f"{what} was written by a newer webpanel, in format version {version}. This one knows version "
                f"{NEWEST}, so it leaves the file alone. Upgrade webpanel."
            )
