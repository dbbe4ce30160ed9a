"""An Editor's objects. Reading the hierarchy is costly and shares a folder with the agent, so it is never polled."""

from collections.abc import Callable
from typing import Any, TypeVar

from webpanel.bridges.capabilities import Editing, Hierarchy, Inspector, Selection
from webpanel.bridges.errors import before_sending
from webpanel.bridges.model import Component, ObjectAddress
from webpanel.connection.connection import Ask, Connection
from webpanel.connection.state import Snapshot
from webpanel.features.scene.tree import SceneObject, SceneTree
from webpanel.features.scene.values import Change

TREE = "tree"
VALUES_KEPT_SECONDS = 2.0

T = TypeVar("T")


class Readings:
    """The last hierarchy, and what else was read a moment ago."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._kept: dict[str, tuple[float, int, Any]] = {}
        connection.changing.connect(self._on_transition)

    def _on_transition(self, before: Snapshot, after: Snapshot) -> None:
        # One bridge's handles mean nothing to another.
        if before.bridge != after.bridge:
            self._kept = {}

    @property
    def tree(self) -> SceneTree | None:
        known = self._kept.get(TREE)
        return known[2] if known else None

    def recent(self, key: str, seconds: float) -> Any:
        at, epoch, answer = self._kept.get(key, (0, None, None))
        return answer if epoch == self._connection.state.epoch and self._connection.clock.now() - at < seconds else None

    def keep(self, key: str, answer: T) -> T:
        now = self._connection.clock.now()
        kept = {name: it for name, it in self._kept.items() if name == TREE or now - it[0] < VALUES_KEPT_SECONDS}
        self._kept = {**kept, key: (now, self._connection.state.epoch, answer)}
        return answer


class SceneReader:
    def __init__(self, connection: Connection, readings: Readings | None = None) -> None:
        self.readings = readings or Readings(connection)
        self._connection = connection

    def tree(self, *, refresh: bool = False) -> SceneTree:
        if not refresh and (known := self.readings.tree) is not None:
            return known
        return self._read(
            TREE, lambda ask: SceneTree(ask("reading the hierarchy", self._connection.get(Hierarchy).scenes))
        )

    def matches(self, path: str, ref: str = "") -> tuple[SceneTree, list[SceneObject]]:
        """What a pick may mean, and the reading that says so."""
        tree = self.tree()
        if len(found := tree.matches(path, ref)) != 1:
            # It may have been spawned since the last reading, or its twins destroyed.
            tree = self.tree(refresh=True)
            found = tree.matches(path, ref)
        return tree, found

    def components(self, address: ObjectAddress) -> list[Component]:
        inspector = self._connection.get(Inspector)
        label = f"inspecting {address.name}"
        return self._read(repr(address), lambda ask: ask(label, lambda: inspector.components(address)))

    def set_value(self, address: ObjectAddress, change: Change) -> None:
        inspector, editing = self._connection.get(Inspector), self._connection.get(Editing)

        # In one turn: a vector is written whole, so an edit between this reading and this writing would be undone.
        def edit() -> None:
            with before_sending(f"{address.name} could not be read, so nothing was changed. Try again."):
                components = inspector.components(address)
            editing.set_value(address, *change.checked_against(address.name, components))

        self._connection.ask(f"setting {change.property}", edit)

    def selection(self) -> list[str]:
        inspector = self._connection.get(Selection)
        return self._read("selection", lambda ask: ask("the selection", inspector.selection))

    def _read(self, key: str, read: Callable[[Ask], T]) -> T:
        return self.readings.keep(key, read(self._connection.ask))
