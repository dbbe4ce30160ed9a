"""The open scenes and their objects."""

from dataclasses import dataclass

from msgspec import field

from webpanel.bridges.model import MAX_LEVELS, Node, Scene
from webpanel.bridges.project_files import BUILT_IN_LAYERS
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.client import TIMEOUT, McpClient


class McpBranch(wire.McpShape):
    name: str
    instance_id: int | str  # a string from Unity 6.5
    active: bool = True
    tag: str = "Untagged"
    layer: str | int = BUILT_IN_LAYERS[0]
    components: list[str] = field(default_factory=list)
    children: list["McpBranch"] = field(default_factory=list)


class McpScene(wire.McpShape):
    name: str = ""
    game_objects: list[McpBranch] = field(default_factory=list)


class McpTree(wire.McpShape):
    scenes: list[McpScene]


@dataclass
class McpHierarchy:
    client: McpClient

    def scenes(self) -> list[Scene]:
        tree = self.client.read("scene_browse_hierarchy", {"max_depth": MAX_LEVELS}, McpTree, TIMEOUT)
        return [Scene(scene.name, [_node(root, "", 1) for root in scene.game_objects]) for scene in tree.scenes]


def _node(found: McpBranch, above: str, level: int) -> Node:
    path, cut = above + found.name, level == MAX_LEVELS and bool(found.children)
    children = [] if cut else [_node(child, f"{path}/", level + 1) for child in found.children]
    layer, ref = str(found.layer), str(found.instance_id)
    return Node(found.name, path, found.active, found.tag, layer, found.components, children, ref, cut)
