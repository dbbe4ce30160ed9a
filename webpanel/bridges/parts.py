"""What every bridge's `get` does."""

from collections.abc import Mapping
from typing import cast

from webpanel.bridges.capabilities import Capability
from webpanel.core.errors import Unsupported


def part_for(capability: type[Capability], parts: Mapping[type, object], label: str) -> Capability:
    """In place of a capability, `parts` may hold the sentence that says why there is none."""
    part = parts.get(capability, f"{label} cannot do this.")
    if isinstance(part, str):
        raise Unsupported(part)
    return cast(Capability, part)
