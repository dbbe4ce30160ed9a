"""Running tests."""

import json
import uuid
from itertools import accumulate, chain
from typing import NamedTuple

from ...editor import Editor
from ...runner import Filter, Mode
from ...scripting import SIMULATED, Run
from ..call import Call, Params
from ..wire import CommandError, RefusedError, Result, timestamp

RUN_STATE = ".unity/tests/test-run-state.json"
KEY = "unity-cli run"
THROUGH_CHILDREN = "One or more child tests had errors"


class RunParams(Params):
    test_mode: Mode = "EditMode"
    filter: str = ""
    category: str = ""
    namespace: str = ""
    include_details: bool = False
    disable_domain_reload: bool = False


class StatusParams(Params):
    include_test_results: bool = False
    include_file_content: bool = False


class Tracked(NamedTuple):
    id: str
    run: Run
    agent: bool


def save_scene(call: Call, params: Params) -> Result:
    if call.editor.playing:
        raise CommandError("PLAY_MODE_BLOCKED", "save_scene is blocked during Play Mode", {"isPlaying": True})
    call.editor.save_scenes()
    return {"saved": True, "isDirty": False}


def run_tests(call: Call, params: RunParams) -> Result:
    editor, settings, run_id = call.editor, call.editor.settings, str(uuid.uuid4())
    if settings.compiling:
        raise RefusedError("Cannot run tests while compilation is in progress.", "COMPILING")
    if settings.compile_errors:
        raise RefusedError("Cannot run tests because the last compilation has errors.", "COMPILATION_ERRORS")
    if editor.playing:
        raise RefusedError("Cannot run tests while Play Mode is active.")
    if settings.dirty_scene:
        raise RefusedError("There are unsaved scene changes.")
    names, pattern = ((params.filter,), "") if "." in params.filter else ((), params.filter)
    run = editor.scripting.start_tests(
        Filter(params.test_mode, names, pattern, params.namespace, params.category),
        reloads=not params.disable_domain_reload,
        done=lambda _: _persist(editor, run_id, "completed"),
    )
    editor.scripting.memory[KEY] = Tracked(run_id, run, call.record.agent)
    _persist(editor, run_id, "running")
    return {"status": "running", "runId": run_id, "message": SIMULATED}


def test_status(call: Call, params: StatusParams) -> Result:
    tracked: Tracked | None = call.editor.scripting.memory.get(KEY)
    if tracked is None or tracked.agent:
        call.blame("a poll of a test run that it did not start, which can abort another client's")
    if tracked is None:
        return {"status": "idle", "message": "No test run.", "runId": None, "testMode": None}
    run, which = tracked.run, {"runId": tracked.id, "testMode": tracked.run.wanted.mode}
    if run.stopped:
        del call.editor.scripting.memory[KEY]
        _persist(call.editor, tracked.id, "error")
        return {"status": "error", "code": "RUNNER_TIMEOUT", "message": "Play Mode ended before the tests.", **which}
    if not run.ended:
        _persist(call.editor, tracked.id, "running")
        call.domain.log("Persisted the run's state")
        return {"status": "running", "message": "Tests are running.", "source": "run_tests", **which}
    failed = [case for case in run.cases if case.status == "Failed"]
    # Every suite above a failed test has failed too.
    above = (accumulate(case.fixture.split("."), "{}.{}".format) for case in failed)
    suites = dict.fromkeys(chain.from_iterable(above))
    return {
        "status": "completed",
        "success": not failed,
        **which,
        "totalTests": len(run.cases),
        **{f"{status.lower()}Tests": run.count(status) for status in ("Passed", "Failed", "Skipped", "Inconclusive")},
        "failures": [
            *({"testName": case.full_name, "message": case.message, "stackTrace": case.stack} for case in failed),
            *({"testName": name, "message": THROUGH_CHILDREN, "stackTrace": None} for name in suites),
        ],
        "tests": [
            {"name": case.name, "fullName": case.full_name, "status": case.status, "duration": case.seconds}
            | {"message": case.message or None, "output": ""}
            for case in run.cases
        ],
    }


def _persist(editor: Editor, run_id: str, status: str) -> None:
    path = editor.root / RUN_STATE
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"runId": run_id, "status": status, "lastUpdate": timestamp()}), "utf-8")
