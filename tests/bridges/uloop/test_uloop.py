"""uloop's own ways: older packages, the shared slot, and results that do not mean what they seem to."""

from types import SimpleNamespace

import pytest

from tests.support.agent import Agent
from tests.support.debugging import JUMP, PLAYER, in_debug
from tests.support.scripts import QUICK
from webpanel.bridges import capabilities as can
from webpanel.bridges import debugging, scripting, verifying
from webpanel.bridges.errors import Busy, NoAnswer
from webpanel.bridges.jobs import EditorJobs
from webpanel.bridges.model import ObjectAddress
from webpanel.bridges.uloop.bridge import UloopBridge
from webpanel.bridges.uloop.compiling import UloopCompilation
from webpanel.bridges.uloop.rpc import Rpc
from webpanel.bridges.uloop.scene import UloopFindResult, UloopFound, UloopScene
from webpanel.bridges.uloop.wire import shaped
from webpanel.core.errors import NotFound, Refused, Unsupported


@pytest.fixture
def get(unity, tmp_path):
    return UloopBridge(unity.project, Rpc([unity.endpoint]), tmp_path).get


def test_an_older_package_is_sent_nothing_that_it_would_misread(open_unity, panel):
    unity = open_unity(old_package=True)
    editor = panel.add(unity.project)
    editor.get("probe", **editor.target("Slime")["point"])
    assert unity.state()["clicks"] == []

    unity.configure(dirty_scene=True, **QUICK)
    assert editor.refused("POST", "run-tests", compile=False)["code"] == "unsaved-changes"
    for lacking in ({"unsaved": "discard"}, {"mode": "play"}):
        assert editor.refused("POST", "run-tests", compile=False, **lacking)["code"] == "unsupported"
    refusal = editor.refused("POST", "call", name="run-tests", arguments={"SaveBeforeRun": False})
    assert "unsaved scene or prefab" in refusal["message"] and unity.state()["scenes_saved"] == 0
    assert editor.post("run-tests", compile=False, unsaved="save", fixture="ScoreTests")["tests"]["total"] == 2
    assert [call["params"]["SaveBeforeRun"] for call in unity.calls("run-tests")] == [False, False, True]


def test_a_test_run_clears_pause_points_and_says_which(unity, get):
    in_debug(unity).configure(**QUICK)
    unity.set_playing(False)
    points = get(debugging.PausePoints)
    id = points.arm(debugging.PausePointSpec(PLAYER, JUMP)).id
    run = get(verifying.TestRunner).test_run(verifying.TestPlan())
    run.start(30)
    assert id in run.poll().note and points.read(id).state == "cleared"

    with pytest.raises(Refused, match="nothing to rerun"):
        rerun = get(verifying.TestRunner).test_run(verifying.TestPlan(last_failed=True))
        rerun.start(30)
        rerun.poll()


def test_one_switch_disables_pause_points_and_watches_until_it_is_turned_back(unity, get):
    unity.configure(disabled_tools=["pause-point"])
    get(can.Toolbox).catalog()
    for capability in (debugging.PausePoints, debugging.Watches):
        with pytest.raises(Unsupported, match="is disabled"):
            get(capability)
    unity.configure(disabled_tools=[])
    assert get(debugging.Watches).read() == []


def test_giving_up_on_a_call_leaves_the_game_paused(unity, get):
    unity.set_paused(True)
    with pytest.raises(NoAnswer):
        get(can.Toolbox).call("announce", {"DelaySeconds": 0.5}, 0.05)
    # It waits for the slot, and so until the abandoned call has ended.
    assert Agent(unity).call("control-play-mode", Action="Status")["IsPaused"]


def test_a_cancel_hits_only_the_tool_that_it_names(unity, get):
    unity.set_paused(True)
    unity.hold_slot("compile", 60)
    run = get(verifying.TestRunner).test_run(verifying.TestPlan())
    run._is_out = True
    for cancel in (run.cancel, get(scripting.CodeStopping).stop):
        with pytest.raises(Refused):
            cancel()
    assert unity.calls("cancel-running-tool") == []
    with pytest.raises(Refused, match="cannot cancel this compile"):
        get(EditorJobs).cancel("compile")
    assert unity.state()["paused"]


def test_a_snippet_behind_another_clients_never_ran(unity, get):
    unity.hold_slot("execute-dynamic-code", 60)
    with pytest.raises(Busy, match="another client's snippet"):
        get(scripting.CodeRunner).run("return 1;", 30)


@pytest.mark.parametrize("result", [{"Success": False, "ErrorCode": "COMPILE_RESULT_UNKNOWN"}, {"Success": None}])
def test_a_failed_compile_that_kept_no_errors_is_no_success(result):
    def no_logs(*_):
        raise Unsupported("get-logs is disabled.")

    def saying(reply):
        return lambda name, params, shape: shaped(reply, shape)

    rpc = SimpleNamespace(read=saying({"Ready": True, "HasResult": True, "Result": result}))
    client = SimpleNamespace(rpc=rpc, read=saying({"BlockedByCompileErrors": True, "CompileErrors": []}), call=no_logs)
    found = UloopCompilation(client, force=True).poll()
    assert not found.ok and "Console" in found.note


def test_an_object_below_a_name_with_a_slash_is_found_by_its_own_name():
    def find(name, params, shape):
        return UloopFindResult(results=[UloopFound("UI / HUD/Score")] * (params["SearchMode"] == "exact"))

    objects = UloopScene(SimpleNamespace(accepts=lambda *_: True, call=find))
    assert objects.components(ObjectAddress("Score", "UI / HUD/Score", 0, True)) == []
    with pytest.raises(NotFound):
        objects.components(ObjectAddress("Score", "Score", 0, True))
