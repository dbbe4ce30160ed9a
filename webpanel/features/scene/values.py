"""Checks a new value against the property that it is for."""

from typing import Any

from msgspec import Struct

from webpanel.bridges.model import Component, Property
from webpanel.core.errors import BadInput, NotFound

MAX_TEXT = 10_000
LARGEST_FLOAT, LARGEST_INT = 3.4e38, 2**31 - 1


class Change(Struct, frozen=True):
    component: str
    index: int
    property: str  # its name or its key
    value: Any
    owner: str = ""  # as the component had it when it was shown

    def checked_against(self, name: str, components: list[Component]) -> tuple[Component, str, Any]:
        """The component, the key and the whole value to write."""
        part = next((it for it in components if (it.type, it.index) == (self.component, self.index)), None)
        found = next((it for it in part.properties if self.property in (it.name, it.key)), None) if part else None
        if part is None or found is None:
            raise NotFound(f"{name} has no {self.component} with {self.property}. Read its values again.")
        if self.owner not in ("", part.owner):
            raise NotFound(f"That {name} is gone, and another has its path now. Read its values again.")
        if found.key is None:
            raise BadInput(f"{found.name} cannot be edited here. Change it in Unity's Inspector.", code="bad-value")
        return part, found.key, checked(found, self.value)


def checked(property: Property, value: Any) -> Any:
    """A vector or a colour may be given in part; the rest stays as it is."""

    def refuse(expected: str) -> BadInput:
        return BadInput(f"{property.name} takes {expected}.", code="bad-value")

    def number(given: Any, *, whole: bool = False) -> float:
        if type(given) not in (int, float) or not abs(given) <= (LARGEST_INT if whole else LARGEST_FLOAT):
            raise refuse("a whole number" if whole else "a number, with a dot for decimals")
        if whole and given != int(given):
            raise refuse("a whole number")
        return int(given) if whole else float(given)

    match property.kind:
        case "number":
            return number(value, whole=property.whole)
        case "boolean":
            if not isinstance(value, bool):
                raise refuse("true or false")
            return value
        case "text":
            if property.choices and value not in property.choices:
                raise refuse(f"one of {', '.join(property.choices)}")
            if not isinstance(value, str) or len(value) > MAX_TEXT:
                raise refuse(f"text of up to {MAX_TEXT:,} characters")
            return value
        case "vector" | "color":
            if not isinstance(value, dict) or not value or value.keys() - property.value.keys():
                raise refuse(f"an object with {', '.join(property.value)}")
            return {**property.value, **{part: number(given, whole=property.whole) for part, given in value.items()}}
    raise BadInput(f"{property.name} cannot be edited here. Change it in Unity's Inspector.", code="bad-value")
