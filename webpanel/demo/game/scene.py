"""The game as Unity's Hierarchy and Inspector would show it."""

import math
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import msgspec

from . import canvas, level, rules
from .geometry import ZERO, Box, Vec
from .level import Collider
from .rules import Game


class Color(NamedTuple):
    r: float
    g: float
    b: float
    a: float = 1


class Vec2(NamedTuple):
    x: float
    y: float


class Reference(NamedTuple):
    name: str
    type: str


class Rotation(NamedTuple):
    pitch: float
    yaw: float

    @property
    def quaternion(self) -> tuple[float, float, float, float]:
        x, y = math.radians(self.pitch) / 2, math.radians(self.yaw) / 2
        return (
            math.sin(x) * math.cos(y),
            math.cos(x) * math.sin(y),
            -math.sin(x) * math.sin(y),
            math.cos(x) * math.cos(y),
        )


class Choice(NamedTuple):
    name: str


Value = bool | int | float | str | Vec | Vec2 | Color | Box | Rotation | Choice | Reference | None
Components = dict[str, dict[str, Value]]  # full type name, then Inspector label

ONE, UNTURNED, WHITE = Vec(1, 1, 1), Rotation(0, 0), Color(1, 1, 1)


class GameObject(msgspec.Struct):
    path: str
    components: Components
    children: list["GameObject"] = []
    layer: str = "Default"
    tag: str = "Untagged"
    active: bool = True
    sibling_index: int = 0
    name: str = ""  # given where it holds a slash
    mark: str = ""  # given where the path is not its alone

    def __post_init__(self) -> None:
        self.name = self.name or self.path.rpartition("/")[2]
        _numbered(self.children)

    @property
    def id(self) -> int:
        return instance_id(self.path + self.mark)

    @property
    def component_names(self) -> list[str]:
        return [name.rpartition(".")[2] for name in self.components]


def instance_id(identity: str) -> int:
    return -(zlib.crc32(identity.encode()) >> 1)  # Unity's ids for objects in a scene are often negative.


def collider_id(collider: Collider) -> int:
    return instance_id(collider.path + _mark(collider))


def loaded(
    game: Game, extra_objects: int, spawned: Iterable[tuple[int, tuple[str, ...]]] = ()
) -> dict[str, list[GameObject]]:
    """The root objects of each scene."""
    roots = _numbered(garden(game) + [root for x, names in spawned for root in _branch(x, names)])
    for item in walk(roots):
        for (component, label), value in game.edits.get((item.path, item.id), {}).items():
            item.components[component][label] = value
    return {"SkyGarden": roots} | ({"Crowd": _crowd(extra_objects)} if extra_objects else {})


def walk(objects: Iterable[GameObject], *, inactive: bool = True) -> Iterator[GameObject]:
    waiting = list(objects)[::-1]
    while waiting:
        item = waiting.pop()
        if item.active or inactive:
            yield item
            waiting += reversed(item.children)


def garden(game: Game) -> list[GameObject]:
    lens: dict[str, Value] = {
        "Clear Flags": Choice("Skybox"),
        "Back Ground Color": Color(0.36, 0.62, 0.93),
        "Field of view": rules.FIELD_OF_VIEW,
        "Orthographic": False,
    }
    camera = _transform(game.camera().position, Rotation(rules.PITCH, game.yaw)) | {"UnityEngine.Camera": lens}
    controller: dict[str, Value] = {
        "Speed": rules.SPEED,
        "Jump Speed": rules.JUMP_SPEED,
        "Grounded": not game.player.y,
        "View": Reference("Main Camera", "Camera"),
        "Play Area": level.GROUND.box,
    }
    spare = level.SLIME._replace(path="Level/Enemies/Slime (1)", box=level.SLIME.box._replace(center=Vec(-3, 0.7, 3)))
    enemies = [
        _solid(level.SLIME, _enemy(game.slime_health), "Enemy", active=game.slime_health > 0),
        _solid(spare, _enemy(rules.SLIME_HEALTH), "Enemy", active=False),
    ]
    gate: dict[str, Value] = {"Opening": float(game.slider), "Guard": Reference("Slime", "Enemy")}
    things = [
        _solid(level.GROUND, {}),
        _solid(level.GATE, {"Gate": gate}, "Finish"),
        _solid(level.CRATE, {}),
        GameObject("Level/Enemies", _transform(), enemies),
        GameObject("Level/Gem", _transform(level.GEM) | {"UnityEngine.MeshRenderer": {}}),
        *(_solid(tree, {}) for tree in level.TREES),
    ]
    manager: Components = {"GameManager": {"Score": game.score, "Level Complete": game.level_complete}}
    return _numbered([
        GameObject("Main Camera", camera, tag="MainCamera"),
        _solid(level.player_at(game.player), {"PlayerController": controller}, "Player"),
        GameObject("Level", _transform() | manager, things),
        _canvas(game),
        GameObject("EventSystem", _transform() | {"UnityEngine.EventSystems.EventSystem": {"Drag Threshold": 10}}),
    ])  # fmt: skip


def _canvas(game: Game) -> GameObject:
    def widget(which: canvas.Widget, behaviour: Components) -> GameObject:
        place = _rect(Vec2(which.offset[0], -which.offset[1]), Vec2(*which.size))
        image: Components = {"UnityEngine.UI.Image": {"Color": WHITE, "Raycast Target": True}}
        return GameObject(which.path, place | image | behaviour, layer="UI", active=which in game.widgets())

    def label(name: str, text: str, position: Vec2, *, active: bool = True) -> GameObject:
        words: Components = {"UnityEngine.UI.Text": {"Text": text, "Color": WHITE, "Raycast Target": False}}
        return GameObject(f"Canvas/{name}", _rect(position, Vec2(280, 88)) | words, layer="UI", active=active)

    children = [
        widget(canvas.RESTART, {"UnityEngine.UI.Button": {"Interactable": True, "Transition": Choice("ColorTint")}}),
        widget(canvas.SLIDER, {"UnityEngine.UI.Slider": {"Max Value": 1.0, "Value": float(game.slider)}}),
        widget(canvas.POT, {"Pot": {"Planted": game.seed_planted}}),
        widget(canvas.SEED, {"Seed": {}}),
        label("Score", f"Score {game.score}", Vec2(-188, -88)),
        label("Hint", rules.HINT, Vec2(0, -72)),
        label("Banner", "Level complete", Vec2(0, 0), active=game.level_complete),
    ]
    overlay: Components = {"UnityEngine.Canvas": {"Render Mode": Choice("ScreenSpaceOverlay")}}
    return GameObject("Canvas", _rect(Vec2(0, 0), Vec2(*game.screen)) | overlay, children, layer="UI")


@lru_cache(maxsize=1)
def _crowd(count: int) -> list[GameObject]:
    """`count` objects in all, in groups of 100: a parent and 99 children."""
    group = _transform()
    member: Components = group | {"UnityEngine.MeshRenderer": {}}
    roots = []
    for first in range(0, count, 100):
        name = f"Group {first // 100}"
        members = [GameObject(f"{name}/Extra {n}", member) for n in range(first + 1, min(first + 100, count))]
        roots.append(GameObject(name, group, members))
    return _numbered(roots)


def _branch(x: int, names: tuple[str, ...]) -> list[GameObject]:
    """Each name is the child of the one before. `x` is where they stand, and tells them from their twins."""
    below: list[GameObject] = []
    for depth in range(len(names), 0, -1):
        below = [
            GameObject("/".join(names[:depth]), _transform(Vec(x, 0, 0)), below, name=names[depth - 1], mark=f"#{x}")
        ]
    return below


def _mark(collider: Collider) -> str:
    return f"#{level.TREES.index(collider)}" if collider in level.TREES else ""


def _numbered(siblings: list[GameObject]) -> list[GameObject]:
    for index, item in enumerate(siblings):
        item.sibling_index = index
    return siblings


def _transform(position: Vec = ZERO, rotation: Rotation = UNTURNED, scale: Vec = ONE) -> Components:
    return {"UnityEngine.Transform": {"Local Rotation": rotation, "Local Position": position, "Local Scale": scale}}


def _rect(position: Vec2, size: Vec2) -> Components:
    return {"UnityEngine.RectTransform": {"Anchored Position": position, "Size Delta": size}}


def _enemy(health: int) -> Components:
    return {"Enemy": {"Title": "Slime", "Health": health, "Speed": 1.5, "Tint": Color(1, 0.42, 0.51), "Target": None}}


def _solid(collider: Collider, scripts: Components, tag: str = "Untagged", *, active: bool = True) -> GameObject:
    body: Components = {
        "UnityEngine.MeshFilter": {"Mesh": Reference("Cube", "Mesh")},
        "UnityEngine.MeshRenderer": {"Cast Shadows": Choice("On")},
        "UnityEngine.BoxCollider": {
            "Material": None,
            "Is Trigger": collider == level.GATE,
            "Size": ONE,
            "Center": ZERO,
        },
    }
    components = _transform(collider.box.center, scale=collider.box.size) | body | scripts
    return GameObject(collider.path, components, layer=collider.layer, tag=tag, active=active, mark=_mark(collider))
