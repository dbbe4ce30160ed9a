"""Running tests. There is one slot, which anyone's run overwrites."""

from datetime import datetime

from ...runner import Case, Filter, Mode
from ...scripting import SIMULATED
from ..call import Arguments, Call, Tool
from ..state import Domain
from ..wire import Json, ToolError, round_trip

MODES: dict[str, Mode] = {"edit": "EditMode", "editmode": "EditMode", "play": "PlayMode", "playmode": "PlayMode"}
STATUSES = ("Passed", "Failed", "Skipped", "Inconclusive")


class Start(Arguments):
    mode: str = "edit"
    assembly: str = ""
    filter: str = ""
    category: str = ""
    force: bool = False


class Read(Arguments):
    include_passed: bool = False
    limit: int = 50


def test_run(call: Call, arguments: Start) -> Json:
    editor, mode = call.editor, MODES.get(arguments.mode.strip().lower())
    if mode is None:
        raise ToolError(f"'{arguments.mode}' is not a test mode.")
    if editor.settings.dirty_scene and mode == "EditMode":
        raise ToolError("An open scene has unsaved changes.", "scene_dirty", 409)
    if test_results(call, Read())["status"] == "running" and not arguments.force:
        return {"started": False, "message": "A test run is already in progress."}
    if editor.settings.dirty_scene or editor.playing:
        call.blame("a test run in Play Mode or over an unsaved scene, which the runner stops at")
    editor.scripting.start_tests(
        Filter(mode, (), arguments.filter, arguments.assembly, arguments.category), reloads=True
    )
    return {"started": True, "mode": mode, "message": SIMULATED}


def test_results(call: Call, arguments: Read) -> Json:
    run, domain = call.editor.scripting.run, call.state.domain
    began = run and call.state.run_restarts.get(run.started, run.started)
    cases = run.cases if run and run.ended else []
    counts = {status.lower(): sum(case.status == status for case in cases) for status in STATUSES}
    wanted = [case for case in cases if arguments.include_passed or case.status != "Passed"]
    kept, ran = wanted[: max(0, arguments.limit)], len(cases) - counts["skipped"]
    unfinished = "interrupted" if began and began < domain.loaded else "running"
    return {
        "status": "idle" if not run else "completed" if run.ended else unfinished,
        "mode": run.wanted.mode if run and began == run.started else None,
        "startedAt": began and _time(began, domain),
        "completedAt": run and run.ended and _time(run.ended, domain),
        **({} if call.state.old_package else {"total": ran, "ranAny": ran > 0}),
        **counts,
        "finishedCount": len(cases) if run and run.ended and run.ended >= domain.loaded else 0,
        "durationSeconds": sum(case.seconds for case in cases),
        "results": [_entry(case) for case in kept],
        "truncated": len(kept) < len(wanted),
    }


def _time(moment: datetime, domain: Domain) -> str:
    """A time that has been through a reload was parsed as a date, and comes back in .NET's invariant form."""
    return f"{moment:%m/%d/%Y %H:%M:%S}" if moment < domain.loaded else round_trip(moment)


def _entry(case: Case) -> Json:
    return {
        "name": case.name,
        "fullName": case.full_name,
        "status": case.status.lower(),
        "durationSeconds": case.seconds,
        "message": case.message or None,
        "stackTrace": case.stack or None,
    }


TOOLS = [Tool(test_run), Tool(test_results, safe=True, main_thread=False)]
