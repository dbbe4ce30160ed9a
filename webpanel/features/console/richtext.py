"""The safe part of Unity's rich text. Anything else in angle brackets, such as `List<Enemy>`, is text."""

import re

from msgspec import Struct

NAMED_COLORS = (
    "aqua|black|blue|brown|cyan|darkblue|fuchsia|green|grey|gray|lightblue|lime|magenta|maroon|navy|olive|orange|"
    "purple|red|silver|teal|white|yellow"
)
# One-letter tags count in lower case only: `Pair<S>` and `Box<B>` are generics.
TAG = re.compile(
    rf"""<(?P<open>[bius])>
    | </(?P<close>[bius]|(?i:color|size))>
    | (?i:<color=(?P<quote>["']?)(?P<color>\#(?:[0-9a-f]{{3,4}}|[0-9a-f]{{6}}|[0-9a-f]{{8}})|{NAMED_COLORS})(?P=quote)>)
    | (?i:<size=[+-]?\d{{1,3}}(?:\.\d{{1,2}})?(?:%|px|em)?>)""",
    re.VERBOSE | re.ASCII,
)
MAX_TAGS = 500


class Span(Struct, frozen=True, omit_defaults=True):
    text: str
    styles: str = ""  # some of b, i, u and s
    color: str | None = None


def plain(message: str) -> str:
    return TAG.sub("", message, MAX_TAGS) if "<" in message else message


def spans(message: str) -> list[Span]:
    """A tag that is never closed styles the rest of its own message."""
    found: list[Span] = []
    styles: list[str] = []
    colors: list[str] = []

    def add(text: str) -> None:
        if text:
            found.append(Span(text, "".join(sorted(set(styles))), colors[-1] if colors else None))

    position = 0
    for _, tag in zip(range(MAX_TAGS), TAG.finditer(message), strict=False):
        add(message[position : tag.start()])
        position = tag.end()
        closed = (tag["close"] or "").lower()
        if tag["open"]:
            styles.append(tag["open"])
        elif tag["color"]:
            colors.append(tag["color"].lower())
        elif closed == "color":
            del colors[-1:]
        elif closed in styles:
            styles.remove(closed)
    add(message[position:])
    return found
