"""Why data does not fit its type, in plain words: which field, and what is wanted there."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import ValidationError, inspect

LONGEST = 300
KINDS = {
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "a JSON object",
    "null": "null",
}
BOUNDS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than", "": "exactly"}
PATTERNS = {repr(r"\S"): "must not be blank"}


def explain(error: Exception, shape: Any = Any, given: Any = None, *, whole: str = "it") -> str:
    """A clause such as "name must not be empty", for any error of decoding UTF-8 JSON or of converting to `shape`.

    With `given`, the choices that it lists are those of the right member of a union. `whole` names the data itself.
    """
    if isinstance(error, UnicodeError):
        return f"{whole} must be text in UTF-8"
    if isinstance(error, RecursionError):
        return f"{whole} must be nested less deeply"
    if not isinstance(error, ValidationError):
        return f"{whole} must be JSON, but {_syntax(str(error))}"
    problem, path = str(error), ""
    if found := re.fullmatch(r"(.*) - at (?:`key` in )?`\$([^`]*)`", problem, re.DOTALL):
        problem, path = found.groups()
    place = path.replace("[...]", "").removeprefix(".")
    inside = f"{place}." if place else ""
    if found := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f"{inside}{found[1]} is required"
    if found := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        structs = (it for it in _types_at(path, shape, given) if isinstance(it, inspect.StructType))
        names = _either(field.encode_name for struct in structs for field in struct.fields)
        return f"{inside}{found[1][:LONGEST]} is not known. {f'Use {names}' if names else 'Leave it out'}"
    if found := re.fullmatch(r"Invalid (?:enum )?value (.*)", problem, re.DOTALL):
        types = _types_at(path, shape, given)
        choices = _either(value for it in types if isinstance(it, inspect.LiteralType) for value in it.values)
        return f"{place or whole} " + (f"must be {choices}" if choices else f"cannot be {found[1][:LONGEST]}")
    if wanted := _wanted(problem):
        return f"{place or whole} {wanted}"
    # A type's own check, which has its own words.
    own = problem[:LONGEST].rstrip(".")
    return f"{place}: {own}" if place else own


def _syntax(problem: str) -> str:
    found = re.search(r"\(byte (\d+)\)", problem)
    return f"has a mistake near character {int(found[1]) + 1:,}" if found else "is empty or cut short"


def _wanted(problem: str) -> str | None:
    if problem.endswith("out of range"):
        return "must be a smaller number"
    if not (found := re.fullmatch(r"Expected `(.+?)`(.*)", problem, re.DOTALL)):
        return None
    kinds, rest = found[1].split(" | "), found[2]
    if bound := re.fullmatch(r" ([<>]=?) (\S+)", rest):
        return f"must be {BOUNDS[bound[1]]} {bound[2].removesuffix('.0')}"
    if length := re.match(r" of (at least |at most )?length ([<>]=|) ?(\d+(?: to \d+)?)", rest):
        count, unit = length[3], "character" if kinds == ["str"] else "item"
        limit = (length[1] or "").strip() or BOUNDS[length[2]]
        if (limit, count) == ("at least", "1"):
            return "must not be empty"
        return f"must have {count if 'to' in count else f'{limit} {count}'} {unit}{'s' * (count != '1')}"
    if rest.startswith(" matching regex "):
        return PATTERNS.get(rest.removeprefix(" matching regex "), "holds a character that is not allowed there")
    return f"must be {_either(KINDS.get(kind, kind) for kind in kinds if kind != 'null' or len(kinds) == 1)}"


def _types_at(path: str, shape: Any, given: Any) -> list[inspect.Type]:
    """The types that may stand at a path such as `.frames[1].events`."""
    types = list(_members(inspect.type_info(shape)))
    for name, index in re.findall(r"\.([^.\[]+)|\[([^]]*)]", path):
        types = [member for it in _meant(types, given) for inner in _inside(it, name) for member in _members(inner)]
        if isinstance(given, list) and index.isdecimal():
            given = given[int(index)]
        else:
            given = given.get(name) if isinstance(given, dict) else None
    return _meant(types, given)


def _meant(types: list[inspect.Type], given: Any) -> list[inspect.Type]:
    """The member of a union that the value's tag names, or else all."""
    tags = given if isinstance(given, dict) else {}
    tagged = (it for it in types if isinstance(it, inspect.StructType) and it.tag)
    return [it for it in tagged if tags.get(it.tag_field) == it.tag] or types


def _members(kind: inspect.Type) -> Iterator[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        yield from _members(kind.type)
    elif isinstance(kind, inspect.UnionType):
        for member in kind.types:
            yield from _members(member)
    else:
        yield kind


def _inside(kind: inspect.Type, name: str) -> list[inspect.Type]:
    if isinstance(kind, inspect.StructType) and kind.tag and name == kind.tag_field:
        return [inspect.LiteralType((kind.tag,))]
    if isinstance(kind, inspect.StructType | inspect.DataclassType):
        return [field.type for field in kind.fields if field.encode_name == name]
    if isinstance(kind, inspect.DictType):
        return [kind.value_type]
    return [kind.item_type] if isinstance(kind, inspect.CollectionType) else []


def _either(values: Iterable[object]) -> str:
    words = list(dict.fromkeys(map(str, values)))
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
