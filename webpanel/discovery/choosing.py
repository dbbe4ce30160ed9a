"""Which Editor a command means. It never guesses, and never falls back on another project."""

import os
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, field

from webpanel.bridges.project_files import product_name
from webpanel.core.errors import NotFound
from webpanel.discovery.registry import Registry
from webpanel.editor import Editor
from webpanel.system.paths import canonical, is_project, path_of, text_of, why_no_project

Text = Annotated[str, Meta(max_length=4096, pattern=r"^[^\x00]*$")]


class WantedEditor(Struct, frozen=True, forbid_unknown_fields=True):
    cwd: Text
    project: Text = ""  # a path or a name
    exact: bool = False  # whether a part of a name is not enough


class ListedEditor(Struct):
    id: str
    name: str
    product: str | None
    path: str
    state: str
    playing: bool
    paused: bool
    bridge: str | None
    unity_version: str | None
    is_here: bool = field(name="containsWorkingDirectory")


def running(registry: Registry, wanted: WantedEditor) -> list[ListedEditor]:
    here = _around(path_of(wanted.cwd))
    return [
        ListedEditor(
            *(it.id, it.name, product_name(editor.project), it.path, it.state, it.playing, it.paused),
            *(it.bridge, it.unity_version, editor.project == here),
        )
        for editor in registry.current()
        if (it := editor.summary()).state != "not-running"
    ]


def chosen(registry: Registry, wanted: WantedEditor) -> Editor:
    if project := folder_meant(wanted):
        if editor := registry.running_at(project):
            return editor
        raise NotFound(
            f"No Editor has {text_of(project)} open. Open it in Unity, or name another with --project.",
            code="no-editor",
        )
    known = registry.rescanned()
    matches = _named(known, wanted) if wanted.project else known
    found = [editor for editor in matches if editor.is_running]
    if len(found) == 1:
        return found[0]
    if found:
        raise NotFound(f"Several Editors fit. Choose one with --project:{_listing(found)}", code="ambiguous")
    others = _listing([editor for editor in known if editor.is_running])
    named = f" is named {wanted.project}" if wanted.project else " was found"
    advice = f"These are running:{others}" if others else "Open the project in Unity, or see webpanel doctor."
    raise NotFound(f"No running Editor{named}. {advice}", code="no-editor")


def folder_meant(wanted: WantedEditor) -> Path | None:
    """The project that a path or the working directory gives. None if it has to be looked for."""
    given, cwd = wanted.project, path_of(wanted.cwd)
    if not given:
        return _around(cwd)
    if given not in (".", "..") and "/" not in given and "\\" not in given:
        return None
    folder = canonical(cwd / os.path.expanduser(path_of(given)))  # noqa: PTH111 - never raises
    # UnityMCP spells a project as its Assets folder.
    for project in (folder, *([folder.parent] if folder.name == "Assets" else [])):
        if is_project(project):
            return project
    raise NotFound(f"{text_of(folder)} {why_no_project(folder)}. Give the folder that holds Assets.", code="no-editor")


def _around(folder: Path) -> Path | None:
    folder = canonical(folder)
    return next((parent for parent in (folder, *folder.parents) if is_project(parent)), None)


def _named(editors: list[Editor], wanted: WantedEditor) -> list[Editor]:
    name = wanted.project.casefold()
    names = {editor: _names(editor.project) for editor in editors}
    by_product, by_folder = ([editor for editor in editors if names[editor][kind] == name] for kind in (0, 1))
    for exact in (by_product, by_folder):
        if any(editor.is_running for editor in exact):
            return exact
    # A closed project's whole name must not lead to another whose name contains it.
    if by_product or by_folder or wanted.exact or _is_at_hand(wanted):
        return []
    return [editor for editor in editors if any(name in each for each in names[editor])]


def _is_at_hand(wanted: WantedEditor) -> bool:
    """Whether it names the project around the working directory or one in it, which may never have been listed."""
    cwd = path_of(wanted.cwd)
    here = _around(cwd)
    return is_project(cwd / path_of(wanted.project)) or bool(here and wanted.project.casefold() in _names(here))


def _names(project: Path) -> tuple[str, str]:
    return (product_name(project) or "").casefold(), text_of(project.name).casefold()


def _listing(editors: list[Editor]) -> str:
    return "".join(f"\n  {product_name(editor.project) or editor.name}: {editor.path}" for editor in editors)
