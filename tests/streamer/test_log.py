"""The streamed log, and its handover to and from each bridge's Console."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import pytest

from tests.support.waiting import eventually

READS = {"uloop": "get-logs", "unity-mcp": "console_read_logs", "unity-cli": "read_console"}
NOISE = {"unity-mcp": "[McpHttpServer] POST /tools/x", "unity-cli": "[unity-cli-bridge] Client connected"}
STACK = "UnityEngine.Debug:Log (object)\nEnemy:Update () (at Assets/Scripts/Enemy.cs:12)\n"
BROKEN = "Assets/Enemy.cs(3,9): error CS1002: ; expected"
every_bridge = pytest.mark.parametrize("bridge", READS)


@pytest.fixture
def bridge():
    return "uloop"


@pytest.fixture
def unity(open_streaming, bridge):
    return open_streaming(bridges=(bridge,), animate=False)


@pytest.fixture(autouse=True)
def watched(editor):
    with editor.watching(64, 36):
        yield


def read(editor, **query):
    ask = partial(editor.get, "logs", **{"after": 0, "limit": 100_000, **query})
    return eventually(lambda: not (page := ask())["unread"] and page)


def lines(editor, start, **query):
    return [entry for entry in read(editor, **query)["entries"] if entry["message"].startswith(start)]


def messages(editor, start):
    return [entry["message"] for entry in lines(editor, start)]


def await_stream(editor):
    # A part that is not cached yet takes seconds to compile. What is printed shows only on a failure.
    eventually(lambda: "log" in (stream := editor.get()["stream"])["parts"] or print(stream), 60)
    read(editor)


def switch(editor, on):
    editor.post("stream", on=on)
    if on:
        await_stream(editor)
    else:
        read(editor)


@every_bridge
def test_lines_come_once_with_their_time_and_frame_and_the_console_is_left_alone(unity, editor, bridge):
    unity.log("hit before", stack=STACK)
    switch(editor, True)
    reads, began = len(unity.calls(READS[bridge])), time.time()
    unity.log("hit\t攻撃 \\t\nagain", "Error", STACK)
    ended = time.time()
    unity.log(NOISE.get(bridge, "quiet"))
    unity.log("hit " + "x" * 20_000, "Warning")
    before, line, long = lines(editor, "hit")
    assert "frame" not in before and line["frame"] >= 0 and began - 0.001 <= line["time"] <= ended
    assert (line["level"], line["message"], line["stack"]) == ("error", "hit\t攻撃 \\t\nagain", STACK.rstrip())
    assert long["message"].endswith("x… [shortened by 4,004 characters]")
    assert len(unity.calls(READS[bridge])) == reads
    switch(editor, False)
    unity.log("hit after")
    assert len(lines(editor, "hit")) == 4 and not lines(editor, "[") and not read(editor)["gaps"]


@every_bridge
def test_identical_lines_are_counted_right_across_every_start_and_stop(unity, editor):
    done = Event()

    def keep_logging():
        count = 0
        while not done.wait(0.005):
            unity.log("same", stack=STACK)
            count += 1
        return count

    unity.log("")
    read(editor)
    with ThreadPoolExecutor() as pool:
        logging = pool.submit(keep_logging)
        try:
            switch(editor, True)
            switch(editor, False)
            switch(editor, True)
            editor.post("pace", pace="hands-off")
            eventually(lambda: not editor.get()["stream"]["parts"])
            editor.post("pace", pace="polite")
            await_stream(editor)
        finally:
            done.set()
    assert len(lines(editor, "same")) == logging.result()
    switch(editor, False)
    assert len(lines(editor, "same")) == logging.result() and not read(editor)["gaps"]


@every_bridge
def test_each_run_is_shown_once_across_a_reload_a_stop_and_clear_on_play(unity, editor):
    switch(editor, True)
    unity.log("same", count=2)
    unity.reload(0.05)
    unity.log("same")
    eventually(lambda: not unity.state()["reloading"])
    await_stream(editor)
    assert len(lines(editor, "same")) == 3
    editor.post("stop")
    unity.log("same")
    editor.post("play")
    unity.log("same", count=4)
    await_stream(editor)
    assert len(lines(editor, "same")) == 8 and len(lines(editor, "Player ready")) == 2


@every_bridge
def test_a_clear_loses_nothing_and_hides_nothing_later(unity, editor):
    switch(editor, True)
    unity.log("same", "Error", count=3)
    editor.post("clear-console")
    assert lines(editor, "Unity's Console was cleared")
    unity.log("same", "Error")
    switch(editor, False)
    unity.log("same", "Error", count=3)
    assert len(lines(editor, "same")) == 7 and not read(editor)["gaps"]


@every_bridge
def test_compiler_messages_are_fetched(unity, editor):
    switch(editor, True)
    unity.log("same")
    unity.log(BROKEN, "Error")
    eventually(lambda: BROKEN in editor.messages(fresh=False))
    unity.log("same")
    switch(editor, False)
    assert messages(editor, ("same", "Assets")) == ["same", BROKEN, "same"]


@every_bridge
@pytest.mark.parametrize("setting", [{"console_collapse": True}, {"console_hides": ["Warning"]}], ids=str)
def test_the_stream_hears_past_collapse_and_filters(unity, editor, setting):
    unity.configure(**setting)
    unity.log("same", stack=STACK, count=2)
    switch(editor, True)
    unity.log("same", stack=STACK, count=3)
    unity.log("hidden", "Warning", count=2)
    assert len(lines(editor, "same")) == 5 and len(lines(editor, "hidden")) == 2
    switch(editor, False)
    unity.log("same", stack=STACK)
    assert len(lines(editor, "same")) == 6 and len(lines(editor, "hidden")) == 2


@pytest.mark.only("mono")
def test_a_read_waits_for_the_frame_in_which_an_input_acts(unity, editor):
    switch(editor, True)
    for count in range(5):
        unity.order("log.in_next_frame", f"jump {count}")
        assert f"jump {count}" in editor.messages()
    frames = [line["frame"] for line in lines(editor, "jump")]
    assert frames == sorted(set(frames))


def test_each_line_of_a_flood_is_shown_or_counted_in_a_marker_and_it_hides_no_error(unity, editor):
    switch(editor, True)
    unity.log("flood " + "x" * 16_000, stack="y" * 16_000, count=1500)
    unity.log("broken", "Error")
    gaps = [gap["message"].split()[1].replace(",", "") for gap in lines(editor, "Gap: ", levels="panel")]
    shown = read(editor, levels="log", q="flood", collapse=True)["entries"]
    assert sum(map(int, gaps)) + sum(row.get("count", 1) for row in shown) == 1500
    assert lines(editor, "broken", levels="error")


@pytest.mark.only("mono")
def test_lines_of_other_threads_keep_their_order(unity, editor):
    switch(editor, True)
    unity.order("log.from_threads", 4, 200)
    for _ in range(2):
        for thread in range(4):
            assert messages(editor, f"thread {thread} ") == [f"thread {thread} line {line}" for line in range(200)]
        switch(editor, False)
