"""A tool's parameters: read from JSON Schema, and held against a call before it is sent.

Two of the bridges drop a misspelt argument in silence and act on the default.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct, field

from webpanel.bridges.model import Parameter, Tool
from webpanel.core.errors import BadInput

TYPES: dict[type, set[str]] = {
    str: {"string"},
    bool: {"boolean"},
    int: {"integer", "number"},
    float: {"number"},
    list: {"array"},
    dict: {"object"},
    type(None): {"null"},
}
EVERY_TYPE = set().union(*TYPES.values())


class SchemaProperty(Struct, rename="camel"):
    type: str | list[str] = field(default_factory=list)
    any_of: list["SchemaProperty"] = field(default_factory=list)
    description: str | None = None
    enum: list[Any] | None = None
    default: Any = None
    items: "SchemaProperty | None" = None
    minimum: int | float | None = None
    maximum: int | float | None = None

    @property
    def types(self) -> list[str]:
        own = [self.type] if isinstance(self.type, str) else self.type
        return own or [kind for choice in self.any_of for kind in choice.types]


class Schema(Struct):
    properties: dict[str, SchemaProperty] = field(default_factory=dict)
    required: list[str] = field(default_factory=list)

    @property
    def parameters(self) -> list[Parameter]:
        return [
            Parameter(
                name,
                type_name(found.types),
                found.description or "",
                found.enum or None,
                found.default,
                name in self.required,
                type_name(found.items.types if found.items else []),
                found.minimum,
                found.maximum,
            )
            for name, found in self.properties.items()
        ]


def type_name(types: list[str]) -> str:
    return " or ".join(types) if types and set(types) < EVERY_TYPE else "any"


def dry_run_among(parameters: list[Parameter]) -> str | None:
    switches = (parameter.name for parameter in parameters if parameter.type == "boolean")
    return next((name for name in switches if name.lower().replace("_", "") == "dryrun"), None)


def checked(
    tool: Tool, arguments: dict[str, Any], *, unlisted: Sequence[Parameter] = (), any_case: bool = False
) -> dict[str, Any]:
    """The arguments, with names and choices spelt as the tool spells them."""
    fold = str.lower if any_case else str
    known = {fold(parameter.name): parameter for parameter in (*unlisted, *tool.parameters)}
    spelt: dict[str, Any] = {}
    for name, value in arguments.items():
        if (parameter := known.get(fold(name))) is None:
            names = _listed(each.name for each in tool.parameters) or "none"
            raise BadInput(f"{tool.name} has no parameter {name[:200]}. Its parameters: {names}.")
        if parameter.name in spelt:
            raise _fault(parameter, "is given twice")
        spelt[parameter.name] = _value(parameter, value)
    if missing := [each.name for each in tool.parameters if each.required and each.name not in spelt]:
        raise BadInput(f"{tool.name} needs {_listed(missing)}.", details={"parameter": missing[0]})
    return spelt


def _value(parameter: Parameter, value: Any) -> Any:
    # In JSON 5.0 is the integer 5, and some programs write it so.
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        value = int(value)
    if not _is_of(parameter.type, value):
        raise _fault(parameter, f"must be of type {parameter.type}")
    if parameter.choices and value is not None and value not in parameter.choices:
        for choice in parameter.choices:
            if str(choice).lower() == str(value).lower():
                return choice
        raise _fault(parameter, f"must be one of {_listed(parameter.choices)}")
    if isinstance(value, list) and not all(_is_of(parameter.items, item) for item in value):
        raise _fault(parameter, f"must hold items of type {parameter.items}")
    if _is_of("number", value):
        if parameter.minimum is not None and value < parameter.minimum:
            raise _fault(parameter, f"must be at least {parameter.minimum}")
        if parameter.maximum is not None and value > parameter.maximum:
            raise _fault(parameter, f"must be at most {parameter.maximum}")
    return value


def _is_of(types: str, value: Any) -> bool:
    return types == "any" or not TYPES.get(type(value), set()).isdisjoint(types.split(" or "))


def _fault(parameter: Parameter, what: str) -> BadInput:
    return BadInput(f"{parameter.name} {what}.", details={"parameter": parameter.name})


def _listed(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))
