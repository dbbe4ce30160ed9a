"""`run-tests`."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Literal

from msgspec.structs import replace

from ...editor import Editor
from ...project import as_text
from ...runner import Case, Filter, Mode
from ...scripting import SIMULATED, Run
from ...turn import CancelledError
from .. import files, nunit
from ..call import Call, Result
from ..schema import Params
from .compiling import WAIT_SECONDS

LISTED = 10
RECOVERED = "This result was recovered after a domain reload."
BAD = ("Failed", "Inconclusive")


class TestParams(Params):
    test_mode: Mode = "EditMode"
    filter_type: Literal["all", "exact", "regex", "assembly", "class"] = "all"
    filter_value: str = ""
    unsaved_changes: Literal["save", "fail", "discard"] = "save"
    timeout_seconds: int = 600
    respect_enter_play_mode_settings: bool = False
    rerun_failed: bool = False
    request_id: str = ""


class OldTestParams(TestParams):
    filter_type: Literal["all", "exact", "regex", "assembly"] = "all"
    save_before_run: bool = True


def run_old(call: Call, params: OldTestParams) -> Result:
    return run_tests(call, replace(params, unsaved_changes="save" if params.save_before_run else "fail"))


def run_tests(call: Call, params: TestParams) -> Result:
    editor, scripting = call.editor, call.editor.scripting
    if not (call.given("UnsavedChanges") or call.given("SaveBeforeRun")):
        call.blame("no UnsavedChanges, which saves the user's scenes")
    if refusal := _refusal(editor, params):
        return _counts([]) | {"Success": False, "Status": "ExecutionFailed", "Message": refusal}
    wanted = _filter(editor, params)
    if params.rerun_failed and not wanted.names:
        return _counts([]) | {"Success": True, "Status": "NothingToRerun", "Message": "There is nothing to rerun."}
    reloads = params.test_mode == "PlayMode" and params.respect_enter_play_mode_settings
    outcome: Result = {}
    scripting.memory.pop(f"failed {params.test_mode}", None)
    cleared = [id for id in editor.debugger.points if editor.debugger.clear(id)]

    def done(run: Run) -> None:
        outcome.update(_result(editor, run))
        scripting.memory[f"failed {params.test_mode}"] = [case.full_name for case in run.cases if case.status in BAD]
        if reloads and params.request_id:
            scripting.memory[f"run-tests {params.request_id}"] = outcome | {"Warning": RECOVERED}
        elif cleared:
            outcome["ClearedPausePointIds"] = cleared

    run = scripting.start_tests(wanted, reloads=reloads, done=done)
    try:
        while not (outcome or run.stopped):
            call.sleep(WAIT_SECONDS)
    except CancelledError:
        if not reloads:
            scripting.cancel_tests()
        raise
    return outcome or _counts([]) | {"Success": False, "Status": "ExecutionFailed", "Message": "Play Mode was left."}


def _refusal(editor: Editor, params: TestParams) -> str | None:
    if editor.settings.compiling:
        return "Tests cannot run while compilation is in progress"
    if params.test_mode == "EditMode" and editor.playing:
        return "EditMode tests cannot run during play mode"
    if params.test_mode == "PlayMode" and editor.paused:
        return "PlayMode is paused. Resume it to run tests."
    if params.unsaved_changes == "save":
        editor.save_scenes()
    elif params.unsaved_changes == "discard":
        editor.configure({"dirty_scene": False})
    if editor.settings.dirty_scene:
        return "Tests cannot run while the editor has unsaved scene or prefab changes. Unsaved changes: SkyGarden"
    if params.rerun_failed and (params.filter_type != "all" or params.filter_value):
        return "RerunFailed cannot be combined with a filter."
    if params.rerun_failed and f"failed {params.test_mode}" not in editor.scripting.memory:
        return f"No completed {params.test_mode} run is recorded for this project."
    if params.filter_type == "class" and not params.filter_value.strip():
        return "The class filter needs a FilterValue."
    return None


def _filter(editor: Editor, params: TestParams) -> Filter:
    mode, value = params.test_mode, params.filter_value
    if params.rerun_failed:
        return Filter(mode, tuple(editor.scripting.memory[f"failed {mode}"]))
    return {
        "all": Filter(mode),
        "exact": Filter(mode, names=(value,)),
        "regex": Filter(mode, pattern=value),
        "assembly": Filter(mode, assembly=value),
        "class": Filter(mode, pattern=rf"(^|\.){re.escape(value)}\.\w+$"),
    }[params.filter_type]


def _counts(cases: list[Case]) -> Result:
    counts = {f"{name}Count": sum(case.status == name for case in cases) for name in ("Passed", "Skipped", *BAD)}
    return {"TestCount": len(cases), **counts, "HasFailures": counts["FailedCount"] > 0, "XmlPath": None}


def _result(editor: Editor, run: Run) -> Result:
    status = next((name for name in (*BAD, "Passed", "Skipped") if run.count(name)), "NoTestsFound")
    result = _counts(run.cases) | {
        "Success": status == "Passed",
        "Status": status,
        "Message": SIMULATED,
        "NoTestsFound": not run.cases,
        "NoTestsFoundExplanation": "" if run.cases else "The Test Runner found no test for this mode and filter.",
        "CompletedAt": run.ended,
    }
    listed: dict[str, Callable[[Case], object]] = {
        "Failed": lambda case: {
            "FullName": case.full_name,
            "Message": case.message,
            "File": case.file,
            "Line": case.line,
        },
        "Inconclusive": lambda case: {"FullName": case.full_name, "Message": case.message},
        "Skipped": lambda case: case.full_name,
    }
    for name, entry in listed.items():
        if run.count(name):
            result[f"{name}Tests"] = [entry(case) for case in run.cases if case.status == name][:LISTED]
    if status in BAD:
        path = editor.root / files.OUTPUTS / "TestResults" / f"{datetime.now():%Y%m%d_%H%M%S_%f}.xml"
        files.publish(path, nunit.document(run.cases))
        files.prune(path.parent, "*.xml")
        result["XmlPath"] = as_text(path)
    return result
