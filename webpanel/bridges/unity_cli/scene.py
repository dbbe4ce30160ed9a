"""The hierarchy, and objects' components. The bridge finds an object by its path alone."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from msgspec import field

from webpanel.bridges.model import MAX_LEVELS, Component, Node, ObjectAddress, Scene
from webpanel.bridges.project_files import layer_names
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.client import BRIEF, CliClient, preparing
from webpanel.bridges.unity_cli.properties import SERIALIZED, property_of
from webpanel.core.errors import NotFound, Refused

# Every component inherits these, but they describe its object.
OF_THE_OBJECT = {"name", "tag", "gameObject", "transform", "hideFlags"}
# Reading values calls every getter, and some getters swap a shared mesh or material for a copy, in the scene itself.
INHERITS_A_COPIER = ("Renderer", "Collider", "CharacterController", "TextMeshPro", "TextMeshProUGUI")
DECLARES_A_COPIER = ("MeshFilter", "TMP_SubMesh", "TMP_SubMeshUI")


class CliBranch(wire.CliShape):
    name: str = ""
    is_active: bool = True
    tag: str = "Untagged"
    layer: int = 0
    components: list[str | None] = field(default_factory=list)
    children: list["CliBranch"] = field(default_factory=list)


class CliTree(wire.CliShape):
    hierarchy: list[CliBranch]
    scene_name: str | None = None


class Found(wire.CliShape):
    id: int | str
    path: str
    is_active: bool = True


class CliSearch(wire.CliShape):
    objects: list[Found]


class CliListed(wire.CliShape):
    type: str
    enabled: bool = True
    properties: dict[str, Any] = field(default_factory=dict)  # a few plain values, whose getters are harmless


class CliListing(wire.CliShape):
    components: list[CliListed | None]


class Values(wire.CliShape):
    properties: dict[str, Any]


class Selected(wire.CliShape):
    path: str


class CliSelection(wire.CliShape):
    selection: list[Selected]


class Unity(wire.CliShape):
    platform: str


class Info(wire.CliShape):
    unity: Unity


@dataclass
class CliScene:
    client: CliClient

    def scenes(self) -> list[Scene]:
        wanted = dict.fromkeys(("includeInactive", "includeComponents", "includeTags", "includeLayers"), True)
        tree = self.client.call("get_hierarchy", {**wanted, "maxDepth": MAX_LEVELS, "maxObjects": -1}, CliTree)
        layers = layer_names(self.client.project)

        def node(branch: CliBranch, path: str, level: int) -> Node:
            cut = level == MAX_LEVELS and bool(branch.children)
            children = [] if cut else [node(child, f"{path}/{child.name}", level + 1) for child in branch.children]
            layer, components = layers.get(branch.layer, str(branch.layer)), list(filter(None, branch.components))
            return Node(branch.name, path, branch.is_active, branch.tag, layer, components, children, cut=cut)

        return [Scene(tree.scene_name or "Untitled", [node(root, root.name, 1) for root in tree.hierarchy])]

    def components(self, address: ObjectAddress) -> list[Component]:
        path, seen, found = _path(address), Counter[str](), []
        owner = self._only_owner(address)
        for listed in filter(None, self.client.call("get_gameobject_details", {"path": path}, CliListing).components):
            index = seen[listed.type]
            seen[listed.type] += 1
            entries = self._entries(path, listed, index)
            shown = [property_of(key, entry) for key, entry in entries.items() if key not in OF_THE_OBJECT]
            found.append(Component(listed.type, shown, index, owner))
        return found

    def _only_owner(self, address: ObjectAddress) -> str:
        """The id of the one object on the path. The hierarchy misses other scenes, and twins spawned since."""
        found = self.client.call("find_gameobject", {"name": address.name, "exactMatch": True}, CliSearch).objects
        # An inactive twin does no harm, since a path never finds it.
        ids = [str(it.id) for it in found if it.path == _path(address) and it.is_active]
        if not ids:
            raise NotFound(f"{address.path} is gone or inactive. Refresh the hierarchy.")
        if len(ids) > 1:
            raise _unreachable(address, f"{len(ids)} objects have that path, and it cannot tell them apart")
        return ids[0]

    def _entries(self, path: str, listed: CliListed, index: int) -> dict[str, Any]:
        params = {"gameObjectName": path, "componentType": listed.type, "componentIndex": index}
        if not listed.type.endswith(INHERITS_A_COPIER + DECLARES_A_COPIER):
            return self.client.call("get_component_values", params, Values).properties
        # Of a collider, the listing says that it is enabled even when it is not.
        sample = ({"enabled": listed.enabled} if listed.type.endswith("Renderer") else {}) | listed.properties
        entries = {key: {"value": value} for key, value in sample.items()}
        if listed.type.endswith(DECLARES_A_COPIER):
            return entries
        return (
            entries | self.client.call("get_component_values", params | {"includeInherited": False}, Values).properties
        )

    def set_value(self, address: ObjectAddress, component: Component, key: str, value: Any) -> None:
        params = {"gameObjectPath": _path(address), "componentType": component.type, "componentIndex": component.index}
        if component.owner:
            # Reading the values takes many ticks, in which the game may have replaced the object.
            with preparing():
                if self._only_owner(address) != component.owner:
                    raise NotFound(f"That {address.name} is gone, and another has its path now. Read its values again.")
        if key.startswith(SERIALIZED):
            with preparing():
                playing = self.client.play_state().is_playing
            change = {"fieldPath": key.removeprefix(SERIALIZED), "value": value, "runtime": playing}
            self.client.send("set_component_field", params | change, BRIEF)
        else:
            # Public members go by their C# names, which the other command does not know.
            self.client.send("modify_component", {**params, "properties": {key: value}}, BRIEF)

    def selection(self) -> list[str]:
        selected = self.client.call("manage_selection", {"action": "get"}, CliSelection).selection
        return [item.path.removeprefix("/") for item in selected]

    def platform(self) -> str:
        return self.client.call("get_editor_info", {}, Info).unity.platform


def _path(address: ObjectAddress) -> str:
    if address.twins > 1:
        raise _unreachable(address, f"{address.twins} objects have that path, and it cannot tell them apart")
    if not address.plain:
        raise _unreachable(address, "it finds no object that is inactive, or whose path a slash in a name confuses")
    return f"/{address.path}"


def _unreachable(address: ObjectAddress, why: str) -> Refused:
    return Refused(f"unity-cli cannot reach {address.path}: {why}. Select it in Unity instead.", code="not-addressable")
