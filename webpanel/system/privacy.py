"""Takes this machine's paths and secrets out of text that leaves it."""

import html
import json
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from webpanel.system.paths import text_of

SEPARATOR = r"[\\/]+"

_tokens: list[str] = []


def keep_secret(token: str) -> None:
    """From now on every scrubber hides it, whichever Editor's log it turns up in."""
    _tokens.append(token)


class Scrubber:
    """Knows a path with either kind of slash, in any letter case, and as JSON, HTML or a URL spells it."""

    def __init__(self, paths: Mapping[str, str] = {}) -> None:
        """`paths` gives what stands in for each. The home folder is always among them."""
        home = Path.home()
        # A home such as /root is no secret, and would match too much.
        paths = {**paths, **({text_of(home): "~"} if len(home.parts) > 2 else {})}
        self._rules = [(_pattern(path), stand_in) for path, stand_in in paths.items()]

    def __call__(self, text: str) -> str:
        for secret in _tokens:
            text = text.replace(secret, "[secret]")
        for pattern, stand_in in self._rules:
            text = pattern.sub(stand_in, text)
        return text


def _pattern(path: str) -> re.Pattern[str]:
    def spellings(name: str) -> str:
        in_html = html.escape(name, quote=False).replace("'", "&#39;").replace('"', "&#34;")
        forms = dict.fromkeys([name, in_html, json.dumps(name, ensure_ascii=False)[1:-1], quote(name)])
        return f"(?:{'|'.join(map(re.escape, forms))})"

    first, *rest = re.split(SEPARATOR, path)
    # One leading slash, not a run: that would be quadratic, and could eat half of a JSON escape.
    head = spellings(first) + SEPARATOR if first else r"(?:/|\\\\|\\)"
    return re.compile(head + SEPARATOR.join(map(spellings, rest)) + r"(?![\w-]|\.\w)", re.IGNORECASE)
