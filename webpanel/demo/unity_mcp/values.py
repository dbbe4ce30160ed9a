"""A component's values as serialized properties, read and written."""

import math
from typing import Any

from ..editor import Editor
from ..game.geometry import Box, Vec
from ..game.scene import Choice, Color, Reference, Rotation, Value, Vec2, instance_id
from .objects import resolve
from .wire import Json, ToolError

TYPES: dict[type, str] = {
    bool: "Boolean",
    int: "Integer",
    float: "Float",
    str: "String",
    Vec2: "Vector2",
    Vec: "Vector3",
    Rotation: "Quaternion",
    Color: "Color",
    Box: "Bounds",
    Choice: "Enum",
}
ENUMS = (
    ("Skybox", "Solid Color", "Depth only", "Don't Clear"),
    ("Off", "On", "Two Sided", "Shadows Only"),
    ("None", "Color Tint", "Sprite Swap", "Animation"),
    ("Screen Space Overlay", "Screen Space Camera", "World Space"),
)
ODD_NAMES = {"Field of view": "field of view", "Orthographic": "orthographic"}


def serialized_name(component: str, label: str) -> str:
    joined = label.replace(" ", "")
    if component.startswith("UnityEngine."):
        return ODD_NAMES.get(label, f"m_{joined}")
    return joined[0].lower() + joined[1:]


def describe(path: str, value: Value) -> Json:
    return {"path": path, "type": TYPES.get(type(value), "ObjectReference"), "value": read(value)}


def read(value: Value) -> Any:
    match value:
        case Vec() | Vec2() | Color():
            return {member: float(number) for member, number in value._asdict().items()}
        case Rotation():
            return dict(zip("xyzw", value.quaternion, strict=True))
        case Box():
            return {"center": read(value.center), "size": read(value.size)}
        case Choice():
            names, index = _enum(value)
            return {"index": index, "name": names[index]}
        case Reference():
            return {"instanceId": instance_id(f"{value.name}:{value.type}"), "name": value.name, "type": value.type}
        case None:
            return {"instanceId": 0, "name": None, "type": None}
    return value


def parse(editor: Editor, old: Value, given: Any) -> Value:
    """The value that `given` stands for in a property that now holds `old`."""
    try:
        return _parse(editor, old, given)
    except (KeyError, TypeError, ValueError, OverflowError):
        raise ToolError(f"{given!r} is not a valid {describe('', old)['type']}.") from None


def _parse(editor: Editor, old: Value, given: Any) -> Value:
    match old:
        case bool():
            return {"true": True, "false": False}[str(given).lower()]
        case int():
            if not -(2**31) <= (whole := round(_number(given))) < 2**31:
                raise OverflowError
            return whole
        case float():
            return _number(given)
        case str():
            if not isinstance(given, str | int | float):
                raise TypeError
            return str(given)
        case Vec() | Vec2() | Color():
            return type(old)(*(_number(given[member]) for member in old._fields))
        case Rotation():  # The game knows no roll.
            x, y, z, w = (_number(given[member]) for member in "xyzw")
            pitch = math.atan2(2 * (w * x - y * z), 1 - 2 * (x * x + z * z))
            yaw = math.atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z))
            return Rotation(math.degrees(pitch), math.degrees(yaw))
        case Box():
            return Box(*(Vec(*(_number(given[part][axis]) for axis in "xyz")) for part in ("center", "size")))
        case Choice():
            names, _ = _enum(old)
            return Choice(given if given in names else dict(enumerate(names))[given])
    if given in ("", None):
        return None
    node = resolve(editor, "", given) if str(given).lstrip("-").isdecimal() else resolve(editor, str(given))
    kind = old.type if old else "Transform"
    if kind not in node.item.component_names:
        raise ValueError
    return Reference(node.item.name, kind)


def _number(given: Any) -> float:
    if not math.isfinite(number := float(given)):
        raise ValueError
    return number


def _enum(choice: Choice) -> tuple[tuple[str, ...], int]:
    return next(
        (names, index)
        for names in ENUMS
        for index, name in enumerate(names)
        if name.replace(" ", "") == choice.name.replace(" ", "")
    )
