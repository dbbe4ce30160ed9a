"""Pause points, watches and hot reload."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict, replace

from webpanel.actions.table import Arguments, action
from webpanel.bridges.debugging import (
    HotPreview,
    HotReload,
    Patches,
    Patching,
    PausePoints,
    PausePointSpec,
    Watch,
    Watches,
)
from webpanel.core.callers import Role
from webpanel.core.errors import BadInput, Refused
from webpanel.editor import Editor
from webpanel.features.debug.points import ShownPoint
from webpanel.features.jobs.jobs import Job
from webpanel.features.scripts import files

Name = Annotated[str, Meta(min_length=1, max_length=1100)]


class ScriptFile(Arguments, frozen=True):
    file: Name


class WhichPoint(Arguments, frozen=True):
    id: Name


class WhichHit(WhichPoint, frozen=True):
    sequence: int | None = None


class SwitchToDebug(Arguments, frozen=True):
    then_arm: PausePointSpec | None = None


class Expression(Arguments, frozen=True):
    expression: Annotated[str, Meta(max_length=2000, pattern=r"\S")]


class Reload(Arguments, frozen=True):
    file: Name | None = None


class Preview(ScriptFile, frozen=True):
    source: Annotated[str, Meta(min_length=1, max_length=500_000)]


class Revert(Arguments, frozen=True):
    stop_play: bool = False  # only for bridges that cannot revert without it


def _described(shown: ShownPoint) -> dict[str, Any]:
    facts = asdict(shown.point)
    del facts["arming"]
    return {**facts, "mine": shown.spec is not None}


def _watch(editor: Editor, watch: Watch) -> dict[str, Any]:
    return {**asdict(watch), "mine": editor.debugger.watches.owns(watch.id)}


def _checked(editor: Editor, spec: PausePointSpec) -> PausePointSpec:
    found = files.script(editor.project, spec.file)
    if spec.line > len(found.lines):
        raise BadInput(f"{found.file} has only {len(found.lines)} lines. Choose one of them.")
    return replace(spec, file=found.file)


@action("GET", "scripts", Role.OWNER)
def script_names(editor: Editor) -> dict[str, list[str]]:
    """The C# files in `Assets` and `Packages`."""
    return {"scripts": files.names(editor.project)}


@action("GET", "script", Role.OWNER)
def script(editor: Editor, arguments: ScriptFile) -> files.Script:
    """A script's lines."""
    return files.script(editor.project, arguments.file)


@action("GET", "pause-points", Role.OWNER, PausePoints)
def pause_points(editor: Editor) -> dict[str, Any]:
    """Every client's pause points, with their hits. Those that the panel armed are `mine`."""
    points = editor.debugger.points
    editor.connection.ask("reading pause points", points.read)
    return {"points": [_described(shown) for shown in points.shown or []], "problem": points.storage_problem}


@action("GET", "pause-point-hit", Role.OWNER, PausePoints)
def pause_point_hit(editor: Editor, arguments: WhichHit) -> dict[str, Any]:
    """One hit of a point as it was last read, or the newest. Unity is not asked."""
    shown = editor.debugger.points.find(arguments.id)
    hits = shown.point.hits
    chosen = [hit for hit in hits if hit.sequence == arguments.sequence] or hits
    return {"point": _described(shown), "hit": chosen[-1] if chosen else None}


@action("POST", "arm-pause-point", Role.OWNER, PausePoints)
def arm_pause_point(editor: Editor, arguments: PausePointSpec) -> dict[str, Any]:
    """Arms a pause point on a line, or arms the panel's own again. Fails with `needs-debug` in Release."""
    return _described(editor.debugger.points.arm(_checked(editor, arguments)))


@action("POST", "remove-pause-point", Role.OWNER, PausePoints)
def remove_pause_point(editor: Editor, arguments: WhichPoint) -> dict[str, str]:
    """Removes a point that the panel armed. If it paused the game, the game resumes."""
    editor.debugger.points.remove(arguments.id)
    return {"id": arguments.id}


@action("POST", "switch-to-debug", Role.OWNER, PausePoints)
def switch_to_debug(editor: Editor, arguments: SwitchToDebug) -> Job:
    """Switches Unity to Debug code optimisation until it quits, and waits for the recompile. A job."""
    connection, title = editor.connection, "Switching to Debug"
    spec = _checked(editor, arguments.then_arm) if arguments.then_arm else None

    def work(job: Job) -> dict[str, Any]:
        if changed := connection.ask(title, connection.get(PausePoints).switch_to_debug):
            editor.debugger.wait_for_recompile(job)
        return {"changed": changed, "point": _described(editor.debugger.points.arm(spec)) if spec else None}

    return editor.jobs.start("switch-to-debug", title, work, request=arguments)


@action("GET", "watches", Role.OWNER, Watches)
def watches(editor: Editor) -> dict[str, Any]:
    """Every client's watch expressions, each with a value for each paused frame."""
    editor.connection.ask("reading watches", editor.debugger.watches.read)
    return {"watches": [_watch(editor, watch) for watch in editor.debugger.watches.shown]}


@action("POST", "add-watch", Role.OWNER, Watches)
def add_watch(editor: Editor, arguments: Expression) -> dict[str, Any]:
    """Has Unity evaluate a C# expression now, and at each pause and Step."""
    return _watch(editor, editor.debugger.watches.add(arguments.expression.strip()))


@action("POST", "remove-watch", Role.OWNER, Watches)
def remove_watch(editor: Editor, arguments: WhichPoint) -> dict[str, str]:
    """Removes a watch that the panel added."""
    editor.debugger.watches.remove(arguments.id)
    return {"id": arguments.id}


def _patching(editor: Editor, request: Reload | Preview, send: Callable[[], Patches]) -> Job:
    def work(job: Job) -> Patches:
        job.step("Patching methods")
        return editor.connection.ask("hot reload", send)

    return editor.jobs.start("hot-reload", "Hot reload", work, request=request, is_ok=lambda patches: patches.ok)


@action("POST", "hot-reload", Role.OWNER, HotReload)
def hot_reload(editor: Editor, arguments: Reload) -> Job:
    """Patches the methods that changed on disk since the last compile, in one file or in all. A job."""
    file = files.script(editor.project, arguments.file).file if arguments.file else None
    return _patching(editor, arguments, lambda: editor.connection.get(HotReload).apply(file))


@action("POST", "hot-preview", Role.OWNER, HotPreview)
def hot_preview(editor: Editor, arguments: Preview) -> Job:
    """Patches a file's methods from `source`, and leaves the file as it is. A job."""
    file = files.script(editor.project, arguments.file).file
    source = files.with_line_ends_of(editor.project, file, arguments.source)
    return _patching(editor, arguments, lambda: editor.connection.get(HotPreview).preview(file, source))


@action("GET", "patches", Role.OWNER, Patching)
def patches(editor: Editor) -> Patches:
    """The methods that are patched now."""
    return editor.connection.ask("listing patches", editor.connection.get(Patching).patches)


@action("POST", "revert-patches", Role.OWNER, Patching)
def revert_patches(editor: Editor, arguments: Revert) -> Job:
    """Takes back every client's patches. A job."""
    patching = editor.connection.get(Patching)
    if patching.revert_stops_play and not arguments.stop_play:
        bridge = editor.connection.bridge.label
        message = f"{bridge} reverts by stopping Play Mode and recompiling. Allow that with stop_play."
        raise Refused(message, code="would-stop-play")

    def work(job: Job) -> Patches:
        result = editor.connection.ask("reverting patches", patching.revert)
        if patching.revert_stops_play:
            editor.debugger.wait_for_recompile(job)
        return result

    return editor.jobs.start(
        "revert-patches", "Reverting patches", work, request=arguments, is_ok=lambda patches: patches.ok
    )
