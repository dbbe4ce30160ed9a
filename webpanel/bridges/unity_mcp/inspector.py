"""Reading and writing components' serialized properties."""

import re
from dataclasses import dataclass
from typing import Any

from msgspec import field

from webpanel.bridges.model import Component, ObjectAddress, Property
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.client import TIMEOUT, McpClient, preparing
from webpanel.core.errors import NotFound, Refused

VECTORS = ("Vector2", "Vector3", "Vector4", "Quaternion", "Rect")


class Serialized(wire.McpShape):
    path: str
    type: str = ""
    value: Any = None


class Part(wire.McpShape):
    type: str
    index: int = 0
    properties: list[Serialized] = field(default_factory=list)


class Parts(wire.McpShape):
    game_object: str
    components: list[Part]


class Resolved(wire.McpShape):
    component: str


@dataclass
class McpInspector:
    client: McpClient

    def components(self, address: ObjectAddress) -> list[Component]:
        parts = self._parts(address, "full")
        return [Component(part.type, list(map(property_of, part.properties)), part.index) for part in parts]

    def set_value(self, address: ObjectAddress, component: Component, key: str, value: Any) -> None:
        with preparing():
            where = self._place_of(component, address)
        reply = self.client.act("inspect_write", {**where, "property_path": key, "value": value})
        if not wire.shaped(reply, dict[str, Any]).get("written"):
            raise Refused(f"Unity did not change {key}. See its Console.")

    def _parts(self, address: ObjectAddress, detail: str) -> list[Part]:
        """By id alone. Once an object is destroyed, its path means its next twin, or the one spawned in its place."""
        gone = NotFound(f"That {address.name} is no longer there. Refresh the hierarchy, and select it again.")
        try:
            found = self.client.read("inspect_list", {"instance_id": address.ref, "detail": detail}, Parts, TIMEOUT)
        except Refused as refusal:
            # An id from an earlier session may now be an asset's, or another object's.
            if wire.code_of(refusal) in ("not_found", "invalid_params"):
                raise gone from refusal
            raise
        if found.game_object != address.name:
            raise gone
        return found.components

    def _place_of(self, component: Component, address: ObjectAddress) -> dict[str, Any]:
        """The server numbers components by exact type in a list, but counts subclasses too when it looks one up."""
        parts = self._parts(address, "summary")
        namesakes = []
        for index in range(len(parts)):
            where = {"instance_id": address.ref, "component_type": component.type, "component_index": index}
            found = self.client.read("inspect_list", {**where, "limit": 1}, Resolved, TIMEOUT)
            if re.split("[.+]", found.component)[-1] == component.type:
                namesakes.append(where)
            if len(namesakes) > component.index:
                return where
        raise NotFound(f"{address.name} no longer has that {component.type}. Read its values again.")


def property_of(found: Serialized) -> Property:
    name, key = found.path.removeprefix("m_"), found.path
    match found.type, found.value:
        case "Boolean", bool(value):
            return Property(name, "boolean", value, key)
        case "Integer" | "Float", int() | float() as number:
            return Property(name, "number", number, key, whole=found.type == "Integer")
        case "Enum", {"index": -1}:
            return Property(name, "other", "Several flags, or a value with no name")
        # The server names an enum's present value only, so there are no choices to offer. It checks what is written.
        case ("String", str(text)) | ("Enum", {"name": str(text)}):
            return Property(name, "text", text, key)
        # Infinity and NaN come as strings.
        case kind, dict(members) if kind in (*VECTORS, "Color") and set(map(type, members.values())) <= {int, float}:
            return Property(name, "color" if kind == "Color" else "vector", members, key)
        case "ObjectReference", {"name": str(target), "type": str(kind)}:
            return Property(name, "reference", {"name": target, "type": kind})
        case "ObjectReference", _:
            return Property(name, "reference", None)
        case _:
            return Property(name, "other", found.value)
