"""The bridge's own tools."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import Annotated, Any, TypeVar

from msgspec import Meta, field

from webpanel.actions.named_images import named_images
from webpanel.actions.table import Arguments, action
from webpanel.bridges.capabilities import Toolbox
from webpanel.bridges.model import CUSTOM, Tool
from webpanel.core.callers import Role
from webpanel.core.errors import BadInput, Failure, NotFound, Outdated, Refused, Unsupported
from webpanel.core.stopwatch import spending
from webpanel.editor import Editor
from webpanel.features.jobs.cancelling import running_in_unity
from webpanel.features.jobs.jobs import Job
from webpanel.features.jobs.waiting import Timing

T = TypeVar("T")
Name = Annotated[str, Meta(min_length=1, max_length=200)]
Words = Annotated[str, Meta(max_length=200)]


class ToolSearch(Arguments, frozen=True):
    q: Words = ""
    group: Words = ""
    fresh: bool = True


class OneTool(Arguments, frozen=True):
    name: Name
    fresh: bool = True


class ToolCall(Arguments, frozen=True):
    name: Name
    arguments: dict[str, Any] = field(default_factory=dict)
    timeout: Annotated[float, Meta(ge=0.1, le=1800)] = 60
    confirm: bool = False
    careful: bool = False  # `confirm` is also needed for what the call plainly saves, discards or deletes
    images: bool = False
    job: bool = True
    settle: bool = False  # also wait for a change of Play Mode that the tool has started


@action("GET", "tools", Role.OWNER, Toolbox)
def tools(editor: Editor, arguments: ToolSearch) -> dict[str, Any]:
    """The live catalog of tools, custom ones included, by group. See [Tools](tools.md)."""
    catalog = sorted(_catalog(editor, arguments.fresh), key=lambda tool: (tool.group != CUSTOM, tool.group, tool.name))
    groups = list(dict.fromkeys(tool.group for tool in catalog))
    wanted = set(arguments.group.lower().replace(",", " ").split())
    if unknown := wanted.difference(groups):
        raise BadInput(f"There is no group named {min(unknown)}. The groups: {', '.join(groups)}.")
    words = arguments.q.casefold().split()
    found = [tool for tool in catalog if (not wanted or tool.group in wanted) and _has(_text_of(tool), words)]
    return {"tools": sorted(found, key=lambda tool: not _has(tool.name, words)), "groups": groups}


@action("GET", "tool", Role.OWNER, Toolbox)
def tool(editor: Editor, arguments: OneTool) -> Tool:
    """One tool of the catalog."""
    if found := next((tool for tool in _catalog(editor, arguments.fresh) if tool.name == arguments.name), None):
        return found
    raise NotFound(
        f"{editor.connection.bridge.label} has no tool named {arguments.name}. Choose one from the list of tools."
    )


@action("POST", "call", Role.OWNER, Toolbox)
def call(editor: Editor, arguments: ToolCall) -> Job | dict[str, Any]:
    """Checks the arguments, then calls one tool at most once, as a job unless `job` is false."""
    toolbox, name = editor.connection.get(Toolbox), arguments.name
    plan = _ask(editor, name, lambda: toolbox.plan(name, arguments.arguments), toolbox.lists_on_main_thread)
    risk = plan.risk or (plan.harm if arguments.careful else None)
    if risk and not arguments.confirm:
        raise Refused(
            f"{risk}\nNothing was sent. Repeat the call with confirm to go ahead.", code="confirmation-required"
        )

    def send(job: Job | None) -> Any:
        started = editor.connection.clock.now()
        with running_in_unity(job, plan.cancel) if job else nullcontext():
            result = toolbox.call(name, plan.arguments, arguments.timeout)
        # Recordings and reports begin with a picture. The call has succeeded, whatever goes wrong in here.
        if (frame := editor.picture.frames.latest) and editor.connection.state.playing:
            with suppress(Failure):
                editor.input.journal.note_tool(started, toolbox.played(plan, result, frame.geometry))
        return result

    def work(job: Job | None) -> dict[str, Any]:
        result = _ask(editor, name, lambda: send(job), plan.tool.main_thread)
        images = named_images(result, editor.project, plan.arguments) if arguments.images else None
        extras: dict[str, Any] = {"next": toolbox.next_page(plan, result), "images": images}
        if arguments.settle and plan.starts:
            editor.play_mode.confirm(plan.starts, Timing())
            extras["editor"] = editor.summary()
        return {"result": result} | {key: value for key, value in extras.items() if value}

    return editor.jobs.start("call", name, work) if arguments.job else work(None)


def _catalog(editor: Editor, fresh: bool) -> list[Tool]:
    toolbox = editor.connection.get(Toolbox)
    last = [] if fresh else toolbox.last_catalog()
    return last or _ask(editor, "listing tools", toolbox.catalog, toolbox.lists_on_main_thread)


def _ask(editor: Editor, label: str, question: Callable[[], T], main_thread: bool) -> T:
    """What needs no main thread takes no turn, and so works behind a dialog. It still waits out a reload."""
    try:
        if main_thread or editor.connection.recent(1.5).state in ("reloading", "no-bridge", "not-running"):
            return editor.connection.ask(label, question)
        with spending("editor"):
            return question()
    except Outdated:
        if editor.simulated:
            raise Unsupported(f"The demo does not simulate {label}. Try it on a real Editor.") from None
        raise


def _text_of(tool: Tool) -> str:
    return " ".join([tool.name, tool.description, *(parameter.name for parameter in tool.parameters)])


def _has(text: str, words: list[str]) -> bool:
    return all(word in text.casefold() for word in words)
