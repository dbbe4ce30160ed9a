"""The kinds of bridge that the panel knows."""

from webpanel.bridges.capabilities import Finder
from webpanel.bridges.places import Places
from webpanel.bridges.uloop.bridge import UloopBridge
from webpanel.bridges.uloop.finder import UloopFinder
from webpanel.bridges.unity_cli.bridge import CliBridge
from webpanel.bridges.unity_cli.finder import CliFinder
from webpanel.bridges.unity_mcp.bridge import McpBridge
from webpanel.bridges.unity_mcp.finder import McpFinder

LABELS = {bridge.id: bridge.label for bridge in (UloopBridge, CliBridge, McpBridge)}


def label_of(id: str) -> str:
    """A bridge's one name for people. A stored file may hold an id that this version does not know."""
    return LABELS.get(id, id)


def finders(places: Places) -> dict[str, Finder]:
    """By bridge id, the most capable first."""
    return {"uloop": UloopFinder(places), "unity-cli": CliFinder(places), "unity-mcp": McpFinder(places)}
