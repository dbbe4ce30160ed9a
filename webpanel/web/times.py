"""Times for templates. The browser writes them out, so that every page keeps to its reader's time zone."""

from markupsafe import Markup


def when(moment: float) -> Markup:
    return Markup('<local-time at="{}" shows="when"></local-time>').format(moment)


def clock(moment: float) -> Markup:
    return Markup('<local-time at="{}" shows="clock"></local-time>').format(moment)


def tooltip(moment: float, before: str = "") -> Markup:
    """Becomes the title of the element around it, since an attribute cannot hold an element."""
    return Markup('<local-time at="{}" shows="when" tooltip="{}" hidden></local-time>').format(moment, before)
