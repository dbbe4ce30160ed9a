"""Scenes, the hierarchy and the selection. Objects are addressed by path, with a leading slash."""

from collections.abc import Iterator
from typing import Literal

from ...game import scene
from ...game.geometry import ZERO, Vec
from ...game.level import LAYERS
from ...game.scene import GameObject, Rotation, Vec2
from ..call import Call, Params
from ..members import euler, to_wire
from ..wire import RefusedError, Result


class ScenesParams(Params):
    include_loaded_only: bool = False
    include_build_scenes_only: bool = False
    include_path: str = ""


class HierarchyParams(Params):
    root_path: str = ""
    include_inactive: bool = True
    max_depth: int = 0
    max_objects: int = 100
    include_components: bool = False
    include_transform: bool = False
    include_tags: bool = False
    include_layers: bool = False
    name_only: bool = False


class FindParams(Params):
    name: str = ""
    tag: str = ""
    layer: int | None = None
    exact_match: bool = False


class SelectionParams(Params):
    action: Literal["get", "set", "clear"] = "get"
    object_paths: tuple[str, ...] = ()


def everything(call: Call, *, inactive: bool = True) -> Iterator[GameObject]:
    for roots in call.editor.scenes().values():
        yield from scene.walk(roots, inactive=inactive)


def lookup(call: Call, path: str, *, or_inactive_name: bool = False) -> GameObject:
    """As `GameObject.Find`: the first active match, from a root only if the path starts with a slash."""
    for item in everything(call, inactive=False):
        if f"/{item.path}" == path or (path and f"/{item.path}".endswith(f"/{path}")):
            return item
    if or_inactive_name and (named := [item for item in everything(call) if item.name == path]):
        return named[0]
    raise RefusedError(f"GameObject not found: {path}")


def transform(item: GameObject) -> Result:
    """Local and world are the same here, as every parent stands at the origin."""
    values = next(iter(item.components.values()))
    anchored, rotation = values.get("Anchored Position"), values.get("Local Rotation")
    position = Vec(*anchored, 0) if isinstance(anchored, Vec2) else values.get("Local Position", ZERO)
    return {
        "position": to_wire(position),
        "rotation": euler(rotation if isinstance(rotation, Rotation) else scene.UNTURNED),
        "scale": to_wire(values.get("Local Scale", scene.ONE)),
    }


def list_scenes(call: Call, params: ScenesParams) -> Result:
    scenes: list[Result] = []
    for index, name in enumerate(call.editor.scenes()):
        if params.include_path in (path := f"Assets/Scenes/{name}.unity"):
            scenes.append({"name": name, "path": path, "buildIndex": index, "isLoaded": True, "isActive": not index})
    counts = dict.fromkeys(("totalCount", "loadedCount", "inBuildCount"), len(scenes))
    return {"scenes": scenes, **counts, "summary": f"Found {len(scenes)} scenes"}


def hierarchy(call: Call, params: HierarchyParams) -> Result:
    name, roots = next(iter(call.editor.scenes().items()))  # the active scene only
    count, truncated = 0, False

    def nodes(items: list[GameObject], depth: int) -> list[Result]:
        nonlocal count, truncated
        found = []
        for item in items:
            if not (item.active or params.include_inactive):
                continue
            if 0 < params.max_objects <= count:
                truncated = True
                break
            count += 1
            children = nodes(item.children, depth + 1) if depth != params.max_depth else []
            found.append(_node(item, params) | ({"children": children} if children else {}))
        return found

    top = nodes(lookup(call, params.root_path).children if params.root_path else roots, 0)
    call.domain.log("Reading the hierarchy")
    for node in top:
        call.domain.log(f"Read {node['name']}")
    result: Result = {"sceneName": name, "isPrefabMode": False, "objectCount": len(top), "hierarchy": top}
    if truncated:
        result |= {"truncated": True, "maxObjectsReached": params.max_objects, "message": "Hierarchy truncated"}
    return result


def _node(item: GameObject, params: HierarchyParams) -> Result:
    node: Result = {"name": item.name, "path": f"/{item.path}"}
    if params.name_only:
        return node
    node["isActive"] = item.active
    if params.include_tags:
        node["tag"] = item.tag
    if params.include_layers:
        node["layer"] = LAYERS[item.layer]
    if params.include_transform:
        node["transform"] = transform(item)
    if params.include_components:
        node["components"] = item.component_names
    return node


def find(call: Call, params: FindParams) -> Result:
    shown = HierarchyParams(include_tags=True, include_layers=True, include_transform=True)
    objects = [
        {"id": item.id} | _node(item, shown)
        for item in everything(call)
        if (params.name in ("", item.name) if params.exact_match else params.name.lower() in item.name.lower())
        and params.tag in ("", item.tag)
        and params.layer in (None, LAYERS[item.layer])
    ]
    return {"count": len(objects), "objects": objects}


def selection(call: Call, params: SelectionParams) -> Result:
    if params.action != "get":
        wanted = params.object_paths if params.action == "set" else ()
        call.editor.configure({"selection": [lookup(call, path).path for path in wanted]})
    paths = call.editor.settings.selection
    selected = [{"path": f"/{path.lstrip('/')}", "name": path.rpartition("/")[2]} for path in paths]
    return {"success": True, "action": params.action, "selection": selected, "count": len(selected)}
