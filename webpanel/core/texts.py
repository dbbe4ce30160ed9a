"""Keeping other people's text within bounds."""


def shortened(text: str, limit: int, *, counted: bool = False) -> str:
    """With `counted`, it ends by saying how much is missing."""
    if len(text) <= limit:
        return text
    return f"{text[:limit]}…" + (f" [shortened by {len(text) - limit:,} characters]" if counted else "")
