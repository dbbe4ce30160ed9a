"""A person's regular expression. It is slow to import, so import it where it is used."""

import math
import re

import regex

from webpanel.core.errors import BadInput

MAX_REPEATS = 100_000


def compiled(source: str, *, any_case: bool = False) -> regex.Pattern[str]:
    # Counted repeats are unrolled when compiled, and no timeout covers that.
    if math.prod(int(count) or 1 for count in re.findall(r"\{\s*(\d+)", source)) > MAX_REPEATS:
        raise BadInput("This pattern repeats too much. Use smaller counts in braces.", code="bad-pattern")
    try:
        return regex.compile(source, regex.IGNORECASE if any_case else 0, cache_pattern=False)
    except (regex.error, RecursionError, ValueError, KeyError) as error:
        raise BadInput(f"This is not a valid pattern: {error}.", code="bad-pattern") from None
