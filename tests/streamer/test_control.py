"""When the panel starts and stops the streamer, and what it says when it cannot."""

from contextlib import contextmanager, suppress

import pytest

from tests.support import csharp
from tests.support.panel import Panel
from tests.support.waiting import eventually

acted = pytest.mark.only("acted")
BRIDGES = ("uloop", "unity-cli", "unity-mcp")


def sent(unity, part=""):
    return [call for call in unity.calls() if f"// webpanel streamer_{part}" in str(call["params"])]


def reaches(editor, state, check=lambda stream: True):
    seen = []
    with suppress(AssertionError):
        eventually(lambda: seen.append(now := editor.get()["stream"]) or (now["state"] == state and check(now)), 25)
    assert seen[-1]["state"] == state and check(seen[-1]), seen[-1]
    return seen[-1]


@contextmanager
def streaming(editor):
    editor.post("stream", on=True)
    with editor.watching():
        yield reaches(editor, "streaming")


def is_clean(unity):
    return eventually(lambda: unity.order("held") == {})


def test_every_snippet_fits_the_smallest_bridge():
    assert max(len(source.code.encode("utf-16-le")) // 2 for source in csharp.streamer_sources()) <= 65_536


@pytest.mark.parametrize("bridge", BRIDGES)
def test_it_starts_when_watched_and_comes_back_after_a_reload(open_streaming, panel, bridge):
    unity = open_streaming(bridges=(bridge,))
    editor = panel.add(unity.project)
    assert editor.post("stream", on=True)["stream"]["state"] == "waiting"
    editor.get("logs", fresh=True)
    assert not sent(unity)
    with editor.watching():
        first = reaches(editor, "streaming", lambda now: now["ticks_per_second"])
        assert "picture" in first["parts"] and first["reasons"] == {}
        unity.reload(0.1)
        eventually(lambda: len(sent(unity, "core")) > 1, 40)
        assert reaches(editor, "streaming")["parts"] == first["parts"]
        editor.post("stop")
        assert reaches(editor, "waiting")["parts"] == [] and is_clean(unity)


@acted
def test_frames_cost_the_bridge_no_captures(unity, editor):
    editor.post("stream", on=True)
    with editor.viewer() as viewer:
        reaches(editor, "streaming", lambda now: now["ticks_per_second"])
        viewer.frame()
        captures = len(unity.calls("screenshot"))
        for _ in range(30):
            viewer.frame()
        assert len(unity.calls("screenshot")) == captures


def test_off_hands_off_and_closing_the_panel_each_put_everything_back(unity, panel, editor):
    with streaming(editor):
        editor.post("stream", on=False)
        assert is_clean(unity)
        editor.post("stream", on=True)
        reaches(editor, "streaming")
        editor.post("pace", pace="hands-off")
        assert is_clean(unity) and "Hands off" in reaches(editor, "waiting")["reasons"]["core"]
        editor.post("pace", pace="polite")
        reaches(editor, "streaming")
        panel.stop()
    assert is_clean(unity)


@acted
@pytest.mark.parametrize("setting", ["streamer_broken", "streamer_throws"])
def test_a_part_that_fails_is_tried_once_until_stream_goes_off_and_on(unity, editor, invite, setting):
    unity.configure(**{setting: ["picture"]})
    with streaming(editor):
        now = reaches(editor, "streaming", lambda now: "picture" in now["reasons"])
        assert "picture" not in now["parts"]
        assert "webpanel streamer" not in str(now) and invite("watch").editor.get()["stream"]["reasons"] == {}
        unity.configure(**{setting: []})
        unity.reload(0.1)
        eventually(lambda: len(sent(unity, "core")) > 1)
        assert "picture" in reaches(editor, "streaming")["reasons"] and len(sent(unity, "picture")) == 1
        editor.post("stream", on=False)
        editor.post("stream", on=True)
        assert "picture" in reaches(editor, "streaming")["parts"]


@acted
def test_a_core_that_does_not_compile_is_sent_once_and_the_picture_is_polled(unity, editor):
    unity.configure(streamer_broken=["core"])
    editor.post("stream", on=True)
    with editor.viewer() as viewer:
        assert "could not compile" in reaches(editor, "failed")["reasons"]["core"]
        for _ in range(3):
            viewer.frame()
    assert len(sent(unity)) == 1


@acted
@pytest.mark.parametrize("part", ["core", "picture"])
def test_a_snippet_whose_reply_is_lost_leads_to_a_fresh_start(unity, panel, part):
    unity.configure(disabled_tools=["execute-dynamic-code" if part == "core" else "screenshot"])
    editor = panel.add(unity.project)
    editor.post("stream", on=True)
    with editor.watching():
        eventually(lambda: part in editor.get()["stream"]["reasons"])
        if part != "core":
            reaches(editor, "streaming")
        unity.drop_reply("execute-dynamic-code")
        unity.configure(disabled_tools=[])
        reaches(editor, "streaming", lambda now: "picture" in now["parts"] and not now["reasons"])


@acted
@pytest.mark.parametrize(("tool", "part"), [("screenshot", "picture"), ("execute-dynamic-code", "core")])
def test_a_tool_that_is_switched_off_stops_its_part_until_it_is_back(unity, editor, tool, part):
    with streaming(editor):
        editor.messages()  # The log's handover is then over, so no call is on its way as the tool goes.
        unity.configure(disabled_tools=[tool])
        now = reaches(editor, "failed" if part == "core" else "streaming", lambda now: "picture" not in now["parts"])
        assert f"{tool} is disabled" in now["reasons"][part] and (part != "core" or is_clean(unity))
        unity.configure(disabled_tools=[])
        assert "picture" in reaches(editor, "streaming", lambda now: not now["reasons"])["parts"]


@acted
def test_a_spent_allowance_is_waited_out(open_streaming, panel):
    unity = open_streaming(bridges=("unity-cli",))
    unity.tell("unity-cli", "spend_snippets")
    editor = panel.add(unity.project)
    editor.post("stream", on=True)
    with editor.watching():
        assert "reloads its scripts" in reaches(editor, "failed")["reasons"]["core"]
        assert len(sent(unity)) == 1
        unity.reload(0.6)
        reaches(editor, "streaming")


@acted
def test_a_test_run_is_not_streamed(open_streaming, panel):
    unity = open_streaming(bridges=("unity-cli",), playing=False, test_seconds=3)
    editor = panel.add(unity.project)
    editor.post("stream", on=True)
    with editor.watching():
        # As another client would start it: the panel's own job is over at once.
        editor.post("call", name="run_tests", arguments={"testMode": "PlayMode"}, confirm=True)
        assert "running tests" in reaches(editor, "failed")["reasons"]["core"]
        eventually(lambda: not unity.state()["playing"])
        editor.post("run-tests", mode="play")
        assert not sent(unity)
        editor.post("play")
        reaches(editor, "streaming")


@acted
def test_the_second_panel_takes_over_and_the_first_leaves_it_there(sandbox, unity, editor):
    with streaming(editor), Panel(sandbox, env={"WEBPANEL_HOME": str(sandbox / "other")}, forked=True) as other:
        with streaming(second := other.add(unity.project)):
            assert "Another panel" in reaches(editor, "failed")["reasons"]["core"]
            reaches(second, "streaming", lambda now: now["ticks_per_second"])
        assert len([call for call in sent(unity, "core") if call["outcome"] == "ok"]) == 2
