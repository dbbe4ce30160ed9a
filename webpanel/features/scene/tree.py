"""One reading of the hierarchy, flattened so that any window of it can be shown, and searched."""

from msgspec import Struct

from webpanel.bridges.model import Node, ObjectAddress, Scene
from webpanel.core.errors import NotFound, Refused

FACETS = ("t:", "tag:", "layer:")


class SceneObject(Struct, gc=False):
    id: str  # not in the next reading if it might mean another object there
    place: str  # its path, and its rank among its twins. It stays open when its scene is loaded again
    name: str
    path: str  # empty for a scene
    depth: int
    parent: int | None
    active: bool  # it and all its parents
    rank: int = 0
    facets: str = ""
    ref: str = ""
    cut: bool = False
    end: int = 0  # the index after its last descendant


class TreeRow(Struct):
    id: str
    place: str
    name: str
    path: str
    depth: int
    active: bool
    expanded: bool | None  # None for a leaf
    cut: bool


class SceneTree:
    def __init__(self, scenes: list[Scene]) -> None:
        self.scenes = scenes
        self.items: list[SceneObject] = []
        # Counts. A Counter would call back into Python for each new key.
        self._names: dict[str, int] = {}
        self._paths: dict[str, int] = {}
        self._twins: dict[tuple[str, str], int] = {}  # `B` below `A` has the path of `A/B`, but is no twin of it
        self._facets: dict[tuple[str, ...], str] = {}
        for number, scene in enumerate(scenes):
            id = f"scene:{number}"
            self._add(SceneObject(id, id, scene.name or "Untitled", "", 0, None, active=True), scene.roots)
        for item in self.items:
            if item.ref:
                item.id = f"@{item.ref}:{item.path}"
            elif (count := self._paths.get(item.path, 1)) > 1:
                item.id = f"{count}/{item.place}"
        self._indexes = {item.id: index for index, item in enumerate(self.items)}

    @property
    def size(self) -> int:
        return len(self.items) - len(self.scenes)

    def matches(self, path: str, ref: str = "") -> list[SceneObject]:
        """The objects that this may mean. Where both sides know instance ids, the id alone decides."""
        if ref and any(item.ref for item in self.items):
            return [item for item in self.items if item.ref == ref]
        # A root's name may itself start with a slash.
        path = path if path in self._paths else path.removeprefix("/")
        if (index := self._indexes.get(f"0:{path}")) is not None:
            return [self.items[index]]
        return [item for item in self.items if item.depth and item.path == path]

    def find(self, path: str) -> SceneObject:
        found = self.matches(path)
        if not found:
            raise missing(path)
        if len(found) > 1:
            ids = [item.id for item in found]
            raise Refused(
                f"{len(ids)} objects have the path {path}, so the panel cannot tell which one you mean. "
                f"Give an id instead, such as {' or '.join(ids[:5])}.",
                code="ambiguous",
                details={"ids": ids},
            )
        return found[0]

    def get(self, id: str) -> SceneObject:
        if id not in self._indexes:
            raise NotFound(
                f"{id.partition(':')[2]} is gone, or objects on its path have come or gone. Select it again."
            )
        return self.items[self._indexes[id]]

    def address(self, item: SceneObject) -> ObjectAddress:
        if not item.depth:
            raise NotFound(f"{item.name} is a scene, and has no components. Select an object in it.")
        twins = self._twins[item.path, item.name]
        # A slash in a name would read as a step of the path.
        plain = item.active and self._paths[item.path] == 1 and item.path.count("/") == item.depth - 1
        return ObjectAddress(item.name, item.path, item.rank, plain, item.ref, twins, self._names[item.name])

    def ancestors(self, item: SceneObject) -> list[str]:
        found = []
        while item.parent is not None:
            item = self.items[item.parent]
            found.append(item.place)
        return found

    def visible(self, opened: set[str]) -> list[int]:
        found, index = [], 0
        while index < len(self.items):
            found.append(index)
            item = self.items[index]
            index = index + 1 if item.place in opened or item.id in opened else item.end
        return found

    def search(self, query: str) -> list[int]:
        """Each word must be in the name, or be a whole component, tag or layer. `t:`, `tag:` and `layer:` pick one."""
        items, found = self.items, [index for index, item in enumerate(self.items) if item.path]
        for word in query.casefold().split():
            if word.startswith(FACETS):
                start = f"\n{word}"
                found = [index for index in found if start in items[index].facets]
            else:
                whole = f":{word}\n"
                found = [i for i in found if word in items[i].name.casefold() or whole in items[i].facets]
        return found

    def row(self, index: int, opened: set[str], *, flat: bool) -> TreeRow:
        item = self.items[index]
        expanded = (item.place in opened or item.id in opened) if item.end > index + 1 and not flat else None
        return TreeRow(
            item.id, item.place, item.name, item.path, 0 if flat else item.depth, item.active, expanded, item.cut
        )

    def _add(self, item: SceneObject, children: list[Node]) -> None:
        index = len(self.items)
        self.items.append(item)
        for node in children:
            before, rank = self._paths.get(node.path, 0), self._twins.get((node.path, node.name), 0)
            self._paths[node.path], self._twins[node.path, node.name] = before + 1, rank + 1
            self._names[node.name] = self._names.get(node.name, 0) + 1
            place, active, facets = f"{before}:{node.path}", item.active and node.active, self._facets_of(node)
            child = SceneObject(
                place, place, node.name, node.path, item.depth + 1, index, active, rank, facets, node.ref, node.cut
            )
            self._add(child, node.children)
        item.end = len(self.items)

    def _facets_of(self, node: Node) -> str:
        key = (node.tag, node.layer, *node.components)
        if key not in self._facets:
            words = [f"tag:{node.tag}", f"layer:{node.layer}", *(f"t:{name}" for name in node.components)]
            self._facets[key] = "\n".join(["", *words, ""]).replace(" ", "").casefold()
        return self._facets[key]


def missing(path: str) -> NotFound:
    return NotFound(
        f"{path} is not in the hierarchy. It may have been destroyed, or lie where the bridge lists nothing."
    )
