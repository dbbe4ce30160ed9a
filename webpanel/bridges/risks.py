"""What a call's arguments make it destroy. The same words mean the same on every bridge, in a project's tools too."""

import os
import re
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from webpanel.bridges.model import DELETES, CallPlan

REMOVALS = {"delete", "destroy", "remove", "uninstall"}
CHOOSERS = {"action", "operation"}


def judged(plan: CallPlan, project: Path, destination: str | None = None) -> CallPlan:
    """Adds to what the bridge knows of the call. `destination` names a file argument that Unity writes over unasked."""
    tool = plan.tool
    # A default acts just as a given value does.
    values = {each.name: each.default for each in tool.parameters} | plan.arguments
    if tool.dry_run and plan.arguments.get(tool.dry_run):
        return replace(plan, risk=None, harm=None)
    risk = plan.risk or _removal(values) or _replacement(project, plan.arguments.get(destination or ""))
    return replace(plan, risk=risk, harm=plan.harm or (DELETES if _says_remove(tool.name) else None))


def _removal(values: dict[str, Any]) -> str | None:
    for name, value in values.items():
        if name.lower() in CHOOSERS and isinstance(value, str) and _says_remove(value):
            return f"With {name} set to {value[:200]}, it removes part of the project or scene."
        if "overwrite" in _words(name)[:1] and value is True:
            return f"With {name} set to true, it replaces whatever is already there."
    return None


def _replacement(project: Path, path: object) -> str | None:
    # Unlike pathlib's, this takes a name that the system refuses for a missing file.
    if isinstance(path, str) and os.path.isfile(project / path.replace("\\", "/")):  # noqa: PTH113
        return f"It overwrites {path}, which already exists."
    return None


def _says_remove(name: str) -> bool:
    return not REMOVALS.isdisjoint(_words(name))


def _words(name: str) -> list[str]:
    """Of a name in snake, kebab, camel or upper case."""
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
