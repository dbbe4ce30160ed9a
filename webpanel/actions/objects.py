"""The hierarchy and the inspector."""

from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta

from webpanel.actions.table import Arguments, Reference, action
from webpanel.bridges.capabilities import Editing, Hierarchy, Inspector, Selection
from webpanel.bridges.errors import OutcomeUnknown
from webpanel.core.callers import Role
from webpanel.core.errors import BadInput, Failure, NotFound
from webpanel.editor import Editor
from webpanel.features.scene.tree import SceneObject, SceneTree, missing
from webpanel.features.scene.values import Change
from webpanel.sharing.rights import Rights

# An id holds a path, and a deep object's is long.
Place = Annotated[str, Meta(max_length=50_000)]


class WhichObject(Arguments, frozen=True):
    path: Place | None = None
    id: Place | None = None  # from `tree`; tells twins on one path apart


class NewValue(WhichObject, frozen=True, kw_only=True):
    component: Reference
    index: int = 0
    property: Reference
    value: Any
    owner: Reference = ""  # from `object`; refuses an object that has taken its path since


class TreeWindow(Arguments, frozen=True):
    q: Annotated[str, Meta(max_length=200)] = ""
    toggled: frozenset[str] = frozenset()  # ids or places of opened objects and of closed scenes
    offset: Annotated[int, Meta(ge=0)] = 0
    limit: Annotated[int, Meta(ge=1, le=500)] = 100
    reveal: Place | None = None  # a path to open the tree to, and to centre the window on
    ref: Reference = ""  # from `probe`; says which twin to reveal
    refresh: bool = False


@action("GET", "hierarchy", Role.WATCH, Hierarchy)
def hierarchy(rights: Rights) -> dict[str, Any]:
    """All loaded scenes and their objects, read afresh."""
    return {"scenes": rights.scene.tree(refresh=True).scenes}


@action("POST", "tree", Role.WATCH, Hierarchy)
def tree(rights: Rights, arguments: TreeWindow) -> dict[str, Any]:
    """A window of rows from the last reading of the hierarchy, or of the objects that match `q`."""
    if arguments.refresh:
        rights.scene.tree(refresh=True)
    tree, found = (
        rights.scene.matches(arguments.reveal, arguments.ref) if arguments.reveal else (rights.scene.tree(), [])
    )
    if arguments.reveal and not found:
        raise missing(arguments.reveal)
    revealed = found[0] if found else None
    scenes = {f"scene:{number}" for number in range(len(tree.scenes))}
    opened = (scenes ^ arguments.toggled) | {place for item in found for place in tree.ancestors(item)}
    searching = bool(arguments.q.strip()) and not revealed
    indexes = tree.search(arguments.q) if searching else tree.visible(opened)
    position = next((row for row, index in enumerate(indexes) if tree.items[index] is revealed), None)
    offset = arguments.offset if position is None else position - arguments.limit // 2
    offset = max(0, min(offset, len(indexes) - arguments.limit))
    return {
        "rows": [tree.row(index, opened, flat=searching) for index in indexes[offset : offset + arguments.limit]],
        "offset": offset,
        "total": len(indexes),
        "objects": tree.size,
        "searching": searching,
        "toggled": sorted(opened ^ scenes),
        "revealed": revealed
        and {
            "id": revealed.id if len(found) == 1 else None,
            "path": revealed.path,
            "row": position,
            "matches": len(found),
        },
    }


def _item(tree: SceneTree, which: WhichObject) -> SceneObject:
    if which.id:
        return tree.get(which.id)
    if which.path:
        return tree.find(which.path)
    raise BadInput("Say which object, by its path or its id.")


def _described(rights: Rights, tree: SceneTree, item: SceneObject) -> dict[str, Any]:
    address = tree.address(item)
    facts = {"id": item.id, "name": item.name, "path": item.path, "active": item.active}
    twins = {"twins": address.twins, "rank": address.rank, "ref": address.ref}
    return {**facts, **twins, "components": rights.scene.components(address)}


@action("GET", "object", Role.WATCH, Inspector)
def inspect(rights: Rights, arguments: WhichObject) -> dict[str, Any]:
    """One object's components and their values. A path that several share fails with `ambiguous`."""
    if not arguments.id and arguments.path:
        tree = rights.scene.tree()
        # The last reading of the hierarchy may be out of date.
        if len(found := tree.matches(arguments.path)) == 1:
            with suppress(NotFound):
                return _described(rights, tree, found[0])
        rights.scene.tree(refresh=True)
    tree = rights.scene.tree()
    return _described(rights, tree, _item(tree, arguments))


@action("POST", "set-value", Role.OWNER, Editing)
def set_value(editor: Editor, rights: Rights, arguments: NewValue) -> dict[str, Any]:
    """Sets one value of a component, and reads the object again. A path that several share fails with `ambiguous`."""
    # A path means the one object that has it now.
    tree = rights.scene.tree(refresh=bool(arguments.path and not arguments.id))
    item = _item(tree, arguments)
    change = Change(arguments.component, arguments.index, arguments.property, arguments.value, arguments.owner)
    rights.scene.set_value(tree.address(item), change)
    editor.picture.hurry()
    try:
        return _described(rights, tree, item)
    except Failure as failure:
        raise OutcomeUnknown(f"The value was set, but could not be read back. {failure}") from failure


@action("GET", "selection", Role.WATCH, Selection)
def selection(rights: Rights) -> dict[str, list[str]]:
    """The paths of the objects that are selected in Unity."""
    return {"paths": rights.scene.selection()}
