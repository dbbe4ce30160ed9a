"""Objects as the package names them: by a path with sibling indexes, or by id."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..editor import Editor
from ..game.scene import GameObject
from .call import Arguments
from .wire import ToolError


class Target(Arguments):
    object_path: str = ""
    instance_id: int | str | None = None


class Node(NamedTuple):
    item: GameObject
    path: str
    scene: str
    parent: "Node | None"

    @property
    def id(self) -> int:
        return self.item.id

    @property
    def children(self) -> list["Node"]:
        return nodes(self.item.children, self.scene, self)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def escaped(name: str) -> str:
    return re.sub(r"[\\/]|(?<=.)\[(?=\d+\]$)", r"\\\g<0>", name)


def nodes(siblings: list[GameObject], scene: str, parent: Node | None = None) -> list[Node]:
    totals, seen, found = Counter(item.name for item in siblings), Counter[str](), []
    for item in siblings:
        index = f"[{seen[item.name]}]" if totals[item.name] > 1 else ""
        seen[item.name] += 1
        found.append(Node(item, f"{parent.path if parent else ''}/{escaped(item.name)}{index}", scene, parent))
    return found


def everything(editor: Editor) -> Iterator[Node]:
    for scene, roots in editor.scenes().items():
        for root in nodes(roots, scene):
            yield from root.walk()


def resolve(editor: Editor, path: str, wanted_id: int | str | None = None) -> Node:
    if not path and wanted_id is None:
        raise ToolError("Give 'object_path' or 'instance_id'.")
    wanted = "/" + path.removeprefix("/").replace("[0]", "")  # A name with no index is the first of its namesakes.
    for node in everything(editor):
        if str(node.id) == str(wanted_id) if wanted_id is not None else node.path.replace("[0]", "") == wanted:
            return node
    raise ToolError(f"No object '{path or wanted_id}'.", "not_found")
