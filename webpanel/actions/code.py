"""Running C#, its history, and saved snippets."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from webpanel.actions.table import Arguments, action
from webpanel.bridges.scripting import CodeAllowance, CodeOutcome, CodeRunner
from webpanel.core.callers import Role
from webpanel.core.errors import BadInput, Unsupported
from webpanel.editor import Editor
from webpanel.features.code import running
from webpanel.features.jobs.jobs import Job
from webpanel.outputs.code_history import CodeHistory, CodeRun
from webpanel.outputs.saved_code import MAX_CODE, SavedSnippets

Code = Annotated[str, Meta(max_length=MAX_CODE)]
Name = Annotated[str, Meta(min_length=1, max_length=400)]


class ToRun(Arguments, frozen=True):
    code: Code
    timeout: Annotated[float, Meta(ge=0.1, le=1800)] = 120


class ToSave(Arguments, frozen=True):
    name: Name
    code: Code
    replace: bool = False


class Named(Arguments, frozen=True):
    name: Name


class ById(Arguments, frozen=True):
    id: Name


@action("POST", "run-code", Role.OWNER, CodeRunner)
def run_code(editor: Editor, arguments: ToRun) -> Job:
    """Runs C# statements in Unity, at most once, as a job. See [Code](code.md)."""
    code, timeout = arguments.code, arguments.timeout
    if not code.strip():
        raise BadInput("There is nothing to run. Write some C# first.")

    def work(job: Job) -> CodeRun:
        return running.run_code(editor.connection, editor.console, CodeHistory(editor.library), job, code, timeout)

    def fault(run: CodeRun) -> str:
        return "outcome-unknown" if run.outcome.state == "unknown" else run.outcome.state

    return editor.jobs.start(
        "run-code", "C# snippet", work, request=code, is_ok=lambda run: run.outcome.state == "completed", fault=fault
    )


@action("GET", "code-allowance", Role.OWNER, CodeRunner)
def code_allowance(editor: Editor) -> dict[str, object]:
    """How many new snippets the bridge will still compile, or why it has no such count, and what C# it takes."""
    bridge = editor.connection.bridge
    found = {"dialect": bridge.get(CodeRunner).dialect, "allowance": None, "reason": None}
    try:
        return {**found, "allowance": editor.connection.ask("counting snippets", bridge.get(CodeAllowance).allowance)}
    except Unsupported as reason:
        return {**found, "reason": str(reason)}


@action("GET", "code-history", Role.OWNER)
def code_history(editor: Editor) -> dict[str, object]:
    """Earlier runs, newest first."""
    history, under_way = CodeHistory(editor.library), running.under_way(editor.jobs)
    runs = [replace(run, state="running") if run.started in under_way else run for run in history.headings()]
    return {"runs": runs, "newer": history.newer()}


@action("GET", "code-run", Role.OWNER)
def code_run(editor: Editor, arguments: ById) -> CodeRun:
    """One earlier run, with its code and outcome."""
    under_way = running.under_way(editor.jobs)
    run = CodeHistory(editor.library).get(arguments.id)
    return replace(run, outcome=CodeOutcome("running")) if run.started in under_way else run


@action("GET", "snippets", Role.OWNER)
def snippets(editor: Editor) -> dict[str, object]:
    """The names of the saved snippets, and the deleted ones."""
    saved = SavedSnippets(editor.library)
    return {"saved": saved.names(), "deleted": saved.deleted()}


@action("GET", "snippet", Role.OWNER)
def snippet(editor: Editor, arguments: Named) -> dict[str, str]:
    """A saved snippet's code."""
    return {"name": arguments.name, "code": SavedSnippets(editor.library).read(arguments.name)}


@action("POST", "save-snippet", Role.OWNER)
def save_snippet(editor: Editor, arguments: ToSave) -> dict[str, str]:
    """Saves a snippet. With `replace`, one of that name joins the deleted ones."""
    return {"name": SavedSnippets(editor.library).save(arguments.name, arguments.code, replace=arguments.replace)}


@action("POST", "delete-snippet", Role.OWNER)
def delete_snippet(editor: Editor, arguments: Named) -> dict[str, str]:
    """Deletes a snippet, and gives the id that restores it."""
    return {"id": SavedSnippets(editor.library).delete(arguments.name)}


@action("POST", "restore-snippet", Role.OWNER)
def restore_snippet(editor: Editor, arguments: ById) -> dict[str, str]:
    """Brings a deleted snippet back, under a numbered name if its own is taken."""
    return {"name": SavedSnippets(editor.library).restore(arguments.id)}
