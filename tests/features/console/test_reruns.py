"""Lines that Unity's Console makes hard to see: a second run's, and those that it collapses or filters."""

import json
from functools import partial

import pytest

from tests.support.mcp_client import mcp_agent
from tests.support.waiting import eventually

BRIDGES = ["uloop", "unity-mcp", "unity-cli"]
START = "Player ready"


@pytest.fixture
def unity(open_unity, request):
    return open_unity(bridges=[getattr(request, "param", "uloop")])


def rerun(unity):
    unity.set_playing(False)
    unity.set_playing(True)


def read(editor, **query):
    return eventually(lambda: not (page := editor.get("logs", **{"after": 0, **query}))["unread"] and page)


def count(editor, message=START):
    return [entry["message"] for entry in read(editor)["entries"]].count(message)


@pytest.mark.parametrize("unity", BRIDGES, indirect=True)
def test_each_run_is_shown_once_wherever_it_was_started(unity, editor):
    assert count(editor) == 1
    editor.post("stop")
    editor.post("play")
    assert count(editor) == 2
    rerun(unity)
    assert count(editor) == 3
    unity.configure(reload_seconds=0)
    rerun(unity)
    assert count(editor) == 4
    unity.configure(clear_on_play=False)
    rerun(unity)
    assert count(editor) == 5
    assert count(editor) == 5


def test_a_reload_repeats_nothing_yet_hides_no_run_after_it(unity, editor):
    def reload():
        unity.reload(0.01)
        eventually(lambda: not unity.state()["reloading"])

    count(editor)
    reload()
    assert count(editor) == 1
    unity.set_playing(False)
    reload()
    unity.set_playing(True)
    assert count(editor) == 2


def test_an_error_that_a_compile_cleared_and_logged_again_is_shown_again(unity, editor):
    unity.configure(clear_on_recompile=True)
    for _ in range(3):
        before = count(editor, "Broken")
        unity.configure(compiling=True)
        unity.log("Broken", "Error")
        unity.configure(compiling=False)
        assert count(editor, "Broken") > before


def test_a_whole_run_after_an_unwatched_reload_is_shown(sandbox, unity):
    unity.set_playing(False)
    # With no panel, nothing polls Unity between an agent's calls.
    with mcp_agent(sandbox, unity.project) as agent:
        cursor = eventually(lambda: (page := agent.call("logs"))["entries"] and page)["cursor"]
        unity.reload(0)
        eventually(lambda: not unity.state()["reloading"])
        unity.configure(reload_seconds=0)
        unity.set_playing(True)
        unity.set_playing(False)
        assert len(eventually(lambda: agent.call("logs", cursor=cursor, q=START)["entries"])) == 1


def test_a_new_editor_with_as_many_lines_as_the_last_shows_its_own(open_unity, panel):
    for name in ("first", "second"):
        unity = open_unity(bridges=["unity-mcp"], playing=False)
        unity.clear_console()
        unity.log(name)
        editor = panel.add(unity.project)
        eventually(partial(count, editor, name))
        unity.crash()
        editor.reaches("not-running")
    assert editor.messages() == ["first", "second"]


def test_an_open_page_gets_a_run_that_no_status_showed(unity, editor):
    unity.configure(reload_seconds=0)
    cursor = read(editor)["last_seq"]
    with editor.viewer() as viewer:
        viewer.live.send(json.dumps({"type": "console", "after": cursor, "filter": {"q": START}}))
        rerun(unity)
        assert eventually(lambda: viewer.receive("rows")["rows"])[0]["message"] == START


def test_an_agent_sees_the_second_run_and_the_gap_before_it(sandbox, unity):
    with mcp_agent(sandbox, unity.project) as agent:
        cursor = eventually(lambda: (page := agent.call("logs"))["entries"] and page)["cursor"]
        rerun(unity)
        page = eventually(lambda: (page := agent.call("logs", cursor=cursor, q=START))["entries"] and page)
    assert page["entries"] == [{"level": "log", "message": START}]
    assert "cleared its Console on Play" in page["gaps"][0]


def test_without_csharp_the_lines_are_shown_and_the_doubt_is_named(unity, panel):
    unity.configure(disabled_tools=["execute-dynamic-code"])
    editor = panel.add(unity.project)
    count(editor)
    editor.post("stop")
    editor.post("play")
    assert count(editor) == 2
    assert "C#" in read(editor, after=read(editor)["last_seq"])["gaps"][0]
    assert unity.calls("execute-dynamic-code", console_snippet=True) == []


@pytest.mark.parametrize("unity", BRIDGES, indirect=True)
def test_collapse_loses_no_repeat(unity, panel):
    first, second = (f"Boss:{name} () (at Assets/Boss.cs:1)" for name in ("Hit", "Die"))
    unity.configure(console_collapse=True, clear_on_play=False)
    unity.log("攻撃" * 40, "Error", first)
    unity.log("攻撃" * 40, "Error", second, count=2)
    editor = panel.add(unity.project)
    count(editor)
    unity.log("攻撃" * 40, "Error", second)
    rerun(unity)
    assert [entry["stack"] for entry in read(editor, levels="error")["entries"]] == [first, second, second, second]
    assert count(editor) == 2


@pytest.mark.parametrize("unity", BRIDGES, indirect=True)
@pytest.mark.parametrize("window", [{"console_hides": ["Error"]}, {"console_search": "ready"}], ids=["level", "search"])
def test_an_error_that_the_window_hides_is_shown_or_every_read_reports_it(unity, editor, window):
    unity.configure(**window)
    unity.log("Boom", "Error")
    page = read(editor, levels="error")
    if editor.get()["bridge"] == "uloop":
        assert (len(page["entries"]), page["gaps"]) == (1, [])
    else:
        assert page["entries"] == [] and "level buttons" in page["gaps"][-1]
        assert read(editor, after=page["last_seq"])["gaps"] == page["gaps"][-1:]


def test_a_filtered_read_reports_a_gap(unity, editor):
    editor.post("pace", pace="hands-off")  # So that no poll sees the line before it is cleared.
    cursor = read(editor)["last_seq"]
    unity.log("Boom", "Error")
    unity.clear_console()
    page = read(editor, after=cursor, levels="error", q="Boom")
    assert page["entries"] == [] and "cleared" in page["gaps"][0]
    assert [entry["message"] for entry in read(editor, q="Boom", gaps=True)["entries"]] == page["gaps"]
    assert page["gaps"][0] in editor.request("GET", "log-file", levels="error").text
    assert read(editor, after=page["last_seq"])["gaps"] == []


def test_polling_the_log_seldom_runs_csharp(unity, editor):
    for _ in range(60):
        read(editor)
    assert 0 < len(unity.calls("execute-dynamic-code", console_snippet=True)) < 30
