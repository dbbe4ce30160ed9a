"""An Editor's objects. Reading the hierarchy is costly and shares a folder with the agent, so it is never polled."""

import math
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar, cast

from webpanel.bridges.capabilities import Editing, Hierarchy, Inspector, Selection
from webpanel.bridges.errors import Busy, before_sending
from webpanel.bridges.model import Component, ObjectAddress
from webpanel.connection.connection import PATIENCE, Connection, reading_for_guest
from webpanel.connection.state import Snapshot
from webpanel.features.scene.tree import SceneObject, SceneTree
from webpanel.features.scene.values import Change

# How long guests all get the same answer.
GUEST_TREE_SECONDS, GUEST_VALUES_SECONDS = 10.0, 2.0

T = TypeVar("T")


class SceneReader:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._answers: dict[str, tuple[float, int, Any]] = {}
        self._guests_turn = threading.Lock()
        connection.changing.connect(self._on_transition)

    def _on_transition(self, before: Snapshot, after: Snapshot) -> None:
        # One bridge's handles mean nothing to another.
        if before.bridge != after.bridge:
            self._answers = {}

    def tree(self, *, refresh: bool = False) -> SceneTree:
        def read() -> SceneTree:
            return SceneTree(self._connection.ask("reading the hierarchy", self._connection.get(Hierarchy).scenes))

        known = self._answers.get("tree")
        tree: SceneTree = known[2] if known and not refresh else self._read("tree", GUEST_TREE_SECONDS, read)
        return tree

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

        def read() -> list[Component]:
            return self._connection.ask(f"inspecting {address.name}", lambda: inspector.components(address))

        return self._read(repr(address), GUEST_VALUES_SECONDS, read)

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
        return self._read(
            "selection", GUEST_VALUES_SECONDS, lambda: self._connection.ask("the selection", inspector.selection)
        )

    def _read(self, key: str, keeps: float, read: Callable[[], T]) -> T:
        if not reading_for_guest.get():
            return self._remember(key, read())
        if not self._guests_turn.acquire(timeout=PATIENCE):
            raise Busy("Unity is being read for another guest. Try again in a moment.")
        try:
            at, epoch, answer = self._answers.get(key, (-math.inf, 0, None))
            is_good = time.monotonic() - at < keeps and epoch == self._connection.state.epoch
            return cast(T, answer) if is_good else self._remember(key, read())
        finally:
            self._guests_turn.release()

    def _remember(self, key: str, answer: T) -> T:
        now = time.monotonic()
        kept = {name: it for name, it in self._answers.items() if name == "tree" or now - it[0] < GUEST_VALUES_SECONDS}
        self._answers = {**kept, key: (now, self._connection.state.epoch, answer)}
        return answer
