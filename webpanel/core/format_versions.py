"""Telling a stored file that a newer webpanel wrote from one that is damaged."""

from contextlib import suppress

import msgspec

from webpanel.core.errors import BadInput


class NewerVersion(BadInput):
    code = "newer-version"


def refuse_newer(content: bytes, what: str, *within: str, newest: int = 1) -> None:
    """Reads `version` alone, from the object that `within` leads to, since all else may have changed."""
    with suppress(ValueError, KeyError, RecursionError, msgspec.DecodeError):
        part = msgspec.Raw(content.decode("utf-8-sig"))
        for key in (*within, "version"):
            part = msgspec.json.decode(part, type=dict[str, msgspec.Raw])[key]
        if (version := msgspec.json.decode(part, type=int)) > newest:
            raise NewerVersion(
                f"{what} was written by a newer webpanel, in format version {version}. This one knows version "
                f"{newest}, so it leaves the file alone. Upgrade webpanel."
            )
