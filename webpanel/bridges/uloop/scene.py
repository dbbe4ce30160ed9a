"""The hierarchy and objects' components. uloop hands large results over as files, in folders shared with the agent."""

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from msgspec import Struct, field

from webpanel.bridges.model import MAX_LEVELS, Component, Node, ObjectAddress, Property, Scene
from webpanel.bridges.project_files import layer_names
from webpanel.bridges.uloop import outputs, wire
from webpanel.bridges.uloop.client import UloopClient
from webpanel.core.errors import NotFound, Refused

HIERARCHY = "get-hierarchy"
FIND = "find-game-objects"
# A search by name makes the Editor serialise every object that it finds.
MAX_FOUND = 500


# The hierarchy can be large, so its file is read straight into these, in the spelling that uloop writes.
class FileNode(Struct, rename="camel", gc=False):
    name: str
    is_active: bool = True
    tag: str = "Untagged"
    layer: int = 0
    components: tuple[str, ...] = ()
    children: tuple["FileNode", ...] = ()


class FileScene(Struct, rename="camel"):
    scene_name: str
    roots: list[FileNode]


class HierarchyFile(Struct, rename="pascal"):
    hierarchy: list[FileScene]


class HierarchyResult(wire.UloopResult):
    hierarchy_file_path: str = ""


class FoundProperty(wire.UloopShape):
    name: str = ""
    value: Any = None


class FoundComponent(wire.UloopShape):
    type: str = ""
    properties: list[FoundProperty] = field(default_factory=list)


class UloopFound(wire.UloopShape):
    path: str = ""
    components: list[FoundComponent] = field(default_factory=list)


class UloopFindResult(wire.UloopResult):
    results: list[UloopFound] = field(default_factory=list)
    results_file_path: str = ""


@dataclass
class UloopScene:
    client: UloopClient

    def scenes(self) -> list[Scene]:
        self._spare_newest("HierarchyResults")
        params = {
            "IncludeComponents": True,
            "IncludeInactive": True,
            "UseComponentsLut": "false",
            "MaxDepth": MAX_LEVELS,
        }
        written = self.client.call(HIERARCHY, params, HierarchyResult).hierarchy_file_path
        file = wire.decode_exactly(self._take(written), HierarchyFile)
        layers, shared = layer_names(self.client.project), cache(list[str])

        def node(found: FileNode, above: str, level: int) -> Node:
            path, cut = above + found.name, level == MAX_LEVELS and bool(found.children)
            children = [] if cut else [node(child, f"{path}/", level + 1) for child in found.children]
            layer = layers.get(found.layer, str(found.layer))
            return Node(
                found.name, path, found.is_active, found.tag, layer, shared(found.components), children, cut=cut
            )

        return [Scene(scene.scene_name, [node(root, "", 1) for root in scene.roots]) for scene in file.hierarchy]

    def components(self, address: ObjectAddress) -> list[Component]:
        # A path search is Unity's GameObject.Find. It skips inactive objects, picks any one of several twins, and is
        # misled by a slash in a name. A search by name does not look under DontDestroyOnLoad.
        searches = [self._by_name, self._by_path] if address.namesakes < MAX_FOUND else [self._by_path, self._by_name]
        for search in searches:
            if found := search(address):
                return [Component(it.type, [_property(item) for item in it.properties]) for it in found.components]
        raise NotFound(
            f"{address.path} is no longer there, or uloop's search cannot reach it. "
            "Refresh the hierarchy, or select it in Unity."
        )

    def selection(self) -> list[str]:
        self._spare_newest("FindGameObjectsResults")
        result = self._find({"SearchMode": "selected"}, 20)
        if result.results_file_path:
            result = wire.shaped(wire.decode(self._take(result.results_file_path)), UloopFindResult)
        return [found.path for found in result.results]

    def _by_path(self, address: ObjectAddress) -> UloopFound | None:
        if not address.plain:
            return None
        found = self._find({"SearchMode": "path", "NamePattern": f"/{address.path}"}, 1).results
        return next((it for it in found if it.path == address.path), None)

    def _by_name(self, address: ObjectAddress) -> UloopFound | None:
        """uloop gives no ids, so twins are known by their order, which holds only while none comes or goes."""
        found = self._find({"SearchMode": "exact", "NamePattern": address.name}, MAX_FOUND).results
        twins = [it for it in found if it.path == address.path]
        if len(found) >= MAX_FOUND and len(twins) <= address.twins:
            if address.rank >= len(twins):
                raise Refused(f"Over {MAX_FOUND} objects are named {address.name}. Select this one in Unity instead.")
        elif twins and len(twins) != address.twins:
            raise NotFound(
                f"Objects on the path {address.path} have come or gone, so uloop cannot tell which one this is. "
                "Refresh the hierarchy, and select it again."
            )
        return twins[address.rank] if twins else None

    def _find(self, params: dict[str, Any], count: int) -> UloopFindResult:
        limit = "MaxCount" if self.client.accepts(FIND, "MaxCount") else "MaxResults"
        return self.client.call(FIND, {**params, "IncludeInactive": True, limit: count}, UloopFindResult)

    def _spare_newest(self, folder: str) -> None:
        """Files are named by the second, so ours would overwrite one that the agent has just made."""
        with suppress(OSError, ValueError):
            newest = max(path.stat().st_mtime for path in (self.client.project / ".uloop/outputs" / folder).iterdir())
            time.sleep(min(1.0, max(0.0, int(newest) + 1 - time.time())))

    def _take(self, relative: str) -> bytes:
        """Reads our file and removes it, so that it does not count towards the 20 that uloop keeps."""
        path = outputs.named(self.client.project, relative)
        try:
            with path.open("rb") as file:
                return file.read(wire.MAX_REPLY)
        except OSError as error:
            raise wire.unreadable("the file that it names cannot be read") from error
        finally:
            # On Windows a virus scanner may be holding it.
            with suppress(OSError):
                path.unlink()


def _property(found: FoundProperty) -> Property:
    match found.value:
        case bool():
            return Property(found.name, "boolean", found.value)
        case int() | float():
            return Property(found.name, "number", found.value)
        case str():
            return Property(found.name, "text", found.value)
        case {"r": int() | float(), "g": int() | float(), "b": int() | float(), "a": int() | float()}:
            return Property(found.name, "color", found.value)
        case {"eulerangles": {"x": _} as angles} | ({"x": _, "y": _} as angles):
            return Property(found.name, "vector", angles)
        case {"name": name, "type": kind}:
            return Property(found.name, "reference", None if kind == "None" else {"name": name, "type": kind})
        case _:
            return Property(found.name, "other", found.value)
