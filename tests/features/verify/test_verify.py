"""Compiling and running tests, through each bridge."""

from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from tests.support.agent import Agent
from tests.support.scripts import ENEMY, LEVEL_TESTS, QUICK, edit
from tests.support.waiting import eventually

RUN = {"uloop": "run-tests", "unity-cli": "run_tests", "unity-mcp": "test_run"}
SLIME = "SkyGarden.Tests.LevelTests.SlimeFallsAfterThreeHits"
everywhere = pytest.mark.parametrize("bridge", RUN)


@pytest.fixture
def bridge():
    return "uloop"


@pytest.fixture
def unity(open_unity, bridge):
    started = open_unity(bridges=[bridge])
    started.configure(**QUICK)
    return started


def run(editor, **given):
    return editor.post("run-tests", compile=False, **given)


@everywhere
def test_the_verdict_follows_the_compiler_and_the_filters_but_not_the_console(unity, editor, bridge):
    edit(unity, "health -= amount;", "health -= amount\nHurt();\n#warning Tune 攻撃")
    broken = editor.post("verify", tests=True)
    (error,), (warning,) = broken["compile"]["errors"], broken["compile"]["warnings"]
    assert (broken["ok"], broken["tests"], unity.calls(RUN[bridge])) == (False, None, [])
    assert editor.get("jobs")["jobs"][0].items() >= {"state": "done", "ok": False}.items()
    assert (error["file"], error["line"], error["column"], error["message"]) == (ENEMY, 21, 25, "CS1002: ; expected")
    assert {"number": 21, "text": "        health -= amount"} in error["source"]["lines"]
    assert "Tune 攻撃" in warning["message"] and warning["source"]["line"] == 23

    edit(unity, "health -= amount", "health -= amount;")
    unity.log("An old error", "Error")
    green = editor.post("verify", tests=True)
    assert (green["ok"], green["console_errors"]) == (True, 1)
    assert green["summary"] == "Compiled with 1 warning. Tests: 1 skipped, 5 passed."

    filters = [({"filter": r"Tests\.Sl[.i].*s"}, 2), ({"fixture": "ScoreTests"}, 2), ({"test": SLIME}, 1)]
    filters += [({"assembly": "SkyGarden.EditMode"}, 6)] + [({"category": "Combat"}, 2)] * (bridge != "uloop")
    for given, total in filters:
        found, [value] = run(editor, **given), given.values()
        assert found["tests"]["total"] == total, given
        assert value in found["tests"]["filter"] and found["summary"].endswith(f' "{value}".')
    nothing, skipped = run(editor, filter="Misspelt"), run(editor, filter="BestScore")
    assert (nothing["ok"], nothing["tests"]["ran_any"], nothing["summary"][:15]) == (False, False, "No test matched")
    assert (skipped["ok"], skipped["tests"]["ran_any"]) == (True, False)


@everywhere
def test_a_run_is_sent_once_and_saves_nothing_unasked(unity, editor, bridge):
    unity.configure(dirty_scene=True)
    assert editor.refused("POST", "verify", stop_play=False)["code"] == "playing"
    for mode in ("edit", "play"):
        assert editor.refused("POST", "run-tests", compile=False, mode=mode)["code"] == "unsaved-changes"
    assert unity.state()["scenes_saved"] == 0
    assert run(editor, unsaved="save")["ok"] and unity.state()["scenes_saved"] == 1

    sent = len(unity.calls(RUN[bridge]))
    if bridge != "uloop":  # whose reply the reload takes anyway
        unity.drop_reply(RUN[bridge])
    played = run(editor, mode="play")["tests"]
    assert (played["passed"], played["note"], len(unity.calls(RUN[bridge]))) == (2, "", sent + 1)

    overridden = {"compile": False, "mode": "play", "keep_play_settings": False}
    if bridge == "unity-mcp":
        assert editor.refused("POST", "run-tests", **overridden)["code"] == "unsupported"
    else:
        assert "static fields" in editor.post("run-tests", **overridden)["tests"]["note"]


def test_a_long_list_of_failures_comes_from_the_xml_which_opens_again_later(unity, editor):
    extra = "".join(f'[Test]\npublic void Case{n}()\n{{\nAssert.Fail("<b>{n}</b>");\n}}\n' for n in range(12))
    edit(unity, "[Test]\n        public void GateS", f"{extra}[Test]\npublic void GateS", LEVEL_TESTS)
    edit(unity, "Assert.Ignore", "Assert.Inconclusive", LEVEL_TESTS)
    tests = editor.post("verify", tests=True)["tests"]
    assert (tests["failed"], tests["inconclusive"], len(tests["failures"]), tests["truncated"]) == (12, 1, 13, False)
    assert tests["failures"][11]["message"] == "<b>11</b>" and tests["failures"][11]["source"]["file"] == LEVEL_TESTS
    assert editor.get("test-results", file=tests["file"])["tests"]["cases"] == tests["cases"]
    assert editor.post("rerun-failed", file=tests["file"])["tests"]["total"] == 13
    assert not run(editor, filter="BestScore")["ok"]


def test_a_forced_compile_is_read_back_and_bad_requests_leave_the_game_playing(unity, editor):
    for given in ({"filter": "("}, {"filter": "a", "test": "b"}, {"compile": False}):
        assert editor.refused("POST", "verify", **given)["status"] == 400
    for given in ({"category": "Combat"}, {"filter": "a", "assembly": "b"}):
        assert editor.refused("POST", "verify", **given)["code"] == "unsupported"
    assert unity.state()["playing"]
    assert editor.refused("POST", "rerun-failed", compile=False)["code"] == "no-run"

    edit(unity, "using UnityEngine;", "using UnityEngine;\n#warning Old")
    assert editor.post("compile", force=True)["summary"] == "Compiled with 1 warning."
    edit(unity, "#warning", "#error")
    assert editor.post("compile", force=True)["summary"] == "The compile failed with 1 error."
    assert not any(call["params"]["ReloadExternalSceneChanges"] for call in unity.calls("compile"))


def test_a_run_is_joined_named_and_cancelled(unity, editor):
    unity.configure(test_seconds=600)
    id = editor.begin("run-tests", compile=False)
    eventually(lambda: "Running Test run" in editor.get()["detail"])
    assert editor.begin("run-tests", compile=False) == id
    assert "Test run" in editor.refused("POST", "verify")["message"]
    assert "Test run" in editor.refused("GET", "hierarchy")["message"]
    editor.post("cancel-job", id=id)
    assert editor.ended(id)["job"]["state"] == "cancelled" and len(unity.calls("run-tests")) == 1
    editor.reaches("ready")


def test_a_run_can_be_followed_and_cancelled_while_no_more_requests_may_wait_for_it(unity, editor):
    unity.configure(test_seconds=60)
    id = editor.begin("run-tests", compile=False)
    eventually(lambda: unity.calls("run-tests"))
    with ThreadPoolExecutor(31) as pool:
        waiting = [pool.submit(editor.refused, "POST", "run-tests", compile=False) for _ in range(31)]
        assert next(as_completed(waiting)).result()["code"] == "too-many-requests"
        assert editor.get("job", id=id)["job"]["can_cancel"]
        editor.post("cancel-job", id=id)
        assert [reply.result()["code"] for reply in waiting].count("cancelled") == 30


@pytest.mark.parametrize("bridge", ["unity-cli", "unity-mcp"])
def test_another_run_is_left_alone_and_stop_works_during_our_own(unity, editor, bridge):
    unity.set_playing(False)
    unity.configure(test_seconds=600)
    assert editor.refused("POST", "compile", timeout=1e-9)["code"] == "timed-out"
    editor.post("call", name=RUN[bridge])
    assert editor.refused("POST", "verify")["code"] == "tests-running"

    id = editor.begin("run-tests", compile=False, mode="play", take_over=True)
    eventually(lambda: editor.get()["playing"])
    assert not editor.post("stop")["playing"]
    assert editor.refused("POST", "cancel-job", id=id)["status"] == 409
    unity.crash()
    assert editor.ended(id)["error"]["code"] == "result-lost"


@pytest.mark.parametrize("reloads", [True, False])
def test_another_clients_play_mode_run_on_uloop_is_left_alone(unity, editor, reloads):
    unity.set_playing(False)
    unity.configure(test_seconds=600)
    given = {"TestMode": "PlayMode", "UnsavedChanges": "fail", "RespectEnterPlayModeSettings": reloads}
    with ThreadPoolExecutor() as pool:
        pool.submit(Agent(unity).once, "run-tests", **given)
        try:
            eventually(lambda: unity.state()["playing"])
            editor.reaches("ready" if reloads else "busy")
            for name in ("verify", "compile", "run-tests"):
                assert editor.refused("POST", name)["code"] == "tests-running"
            assert unity.state()["playing"] and unity.calls("compile") == []
        finally:
            Agent(unity).once("cancel-running-tool")
    if reloads:
        assert editor.post("verify", take_over=True)["ok"]


@everywhere
def test_a_scene_left_by_a_crashed_run_does_not_make_a_game_a_test_run(unity, editor):
    (unity.project / "Assets/InitTestScene638412.unity").touch()
    unity.configure(snippets_fail=True)
    refusal = editor.refused("POST", "verify")
    assert refusal["code"] == "tests-running" and "InitTestScene638412" in refusal["message"]
    unity.configure(snippets_fail=False)
    assert editor.post("verify")["ok"] and not unity.state()["playing"]
