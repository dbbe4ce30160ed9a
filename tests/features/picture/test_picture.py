import io
import json
import socket
import struct
from contextlib import ExitStack

import psutil
from PIL import Image

from tests.support.waiting import eventually


def size_of(png):
    image = Image.open(io.BytesIO(png))
    image.load()
    return image.size


def captures(unity):
    return [call for call in unity.calls("screenshot") if not call["params"].get("ElementsOnly")]


def after_more_polls(unity, count=6):
    """Lets the panel run for a while, by its own clock."""
    goal = len(unity.calls("get-editor-status")) + count
    eventually(lambda: len(unity.calls("get-editor-status")) >= goal, 30)


def test_a_screenshot_is_full_size_and_leaves_no_file(panel, unity, editor):
    assert size_of(editor.request("GET", "screenshot").content) == (1920, 1080)
    assert not list(panel.home.rglob("*.png")) and not list(unity.project.rglob("*.png"))
    editor.post("stop")
    assert editor.refused("GET", "screenshot")["code"] == editor.refused("GET", "targets")["code"] == "not-playing"


def test_targets_and_probing_are_in_fractions_of_the_picture(unity, editor):
    unity.configure(offset_y=303)
    for name, kind, path in [
        ("Slime", "collider", "Level/Enemies/Slime"),
        ("RestartButton", "ui", "Canvas/RestartButton"),
    ]:
        target = editor.target(name)
        bounds, point = target["bounds"], target["point"]
        assert 0 <= bounds["y"] <= point["y"] <= bounds["y"] + bounds["height"] <= 1
        hit = editor.get("probe", **point)["hit"]
        assert (target["kind"], target["path"]) == (hit["kind"], hit["path"]) == (kind, path)
    assert unity.state()["clicks"] == []


def test_frames_fit_the_largest_viewer_and_are_shared(editor):
    with editor.viewer(480, 480) as small:
        eventually(lambda: size_of(small.frame()[1]) == (480, 270))
        with editor.viewer(4000, 540) as large:
            eventually(lambda: size_of(small.frame()[1]) == size_of(large.frame()[1]) == (960, 540))


def test_slow_captures_shrink_and_a_still_picture_is_sharp_again(unity, editor):
    unity.configure(capture_cost=0.1)
    with editor.viewer() as viewer:
        eventually(lambda: size_of(viewer.frame()[1])[0] < 700, 30)
        unity.configure(animate=False)
        eventually(lambda: size_of(viewer.frame()[1]) == (960, 540), 30)


def test_no_captures_without_a_visible_viewer_and_no_calls_when_hands_off(unity, editor):
    with editor.viewer() as viewer:
        viewer.frame()
        viewer.picture.send(json.dumps({"type": "view", "width": 0, "height": 0}))
        after_more_polls(unity)
        taken = len(captures(unity))
        after_more_polls(unity)
        assert len(captures(unity)) == taken

        editor.post("pace", pace="hands-off")
        after_more_polls(unity)
        viewer.picture.send(json.dumps({"type": "view", "width": 960, "height": 540, "overlay": True}))
        made = len(unity.calls())
        after_more_polls(unity)
        assert {call["method"] for call in unity.calls()[made:]} == {"get-editor-status"}


def test_a_stalled_viewer_slows_nobody_and_then_gets_the_newest_frame(editor):
    with editor.viewer() as stalled, editor.viewer() as lively:
        stalled.frame(painted=False)
        stalled.frame(painted=False)
        newest = [lively.frame()[0]["id"] for _ in range(20)][-1]
        stalled.picture.send('{"type": "painted"}')
        assert stalled.frame()[0]["id"] >= newest


def test_a_disabled_tool_is_explained_and_never_called(unity, editor):
    unity.configure(disabled_tools=["screenshot"])
    with editor.viewer():
        assert "screenshot is disabled" in eventually(lambda: editor.get()["notices"])[0]
    assert unity.calls("screenshot") == []


def test_a_game_that_stands_still_unfocused_is_explained_until_it_moves(unity, editor):
    unity.configure(focused=False, run_in_background=False)
    with editor.viewer() as viewer:
        assert "Run In Background" in eventually(lambda: viewer.keep_up() or editor.get()["notices"])[0]
        unity.configure(run_in_background=True)
        eventually(lambda: viewer.keep_up() or not editor.get()["notices"])


def test_large_frames_and_pongs_reach_a_slow_reader_whole(unity, editor):
    unity.configure(canned="noisy", view_size=[1920, 1080])
    editor.post("pace", pace="smooth")
    with editor.viewer(1920, 1080, ping_interval=0.002, ping_timeout=None, max_queue=1) as viewer:
        frames = [viewer.frame()[1] for _ in range(6)]
    assert all(size_of(png)[0] > 1000 for png in frames) and max(map(len, frames)) > 4_000_000


def test_dropped_sockets_leave_no_threads(panel, unity, editor):
    process = psutil.Process(panel.process.pid)
    baseline = process.num_threads()
    with ExitStack() as stack:
        viewers = [stack.enter_context(editor.viewer()) for _ in range(25)]
        viewers[-1].frame()
        assert process.num_threads() >= baseline + 50
        for viewer in viewers[::2]:
            for connection in (viewer.live.socket, viewer.picture.socket):
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                connection.shutdown(socket.SHUT_RDWR)
    eventually(lambda: process.num_threads() <= baseline)
    taken = len(captures(unity))
    after_more_polls(unity, 2)
    assert len(captures(unity)) <= taken + 1


def test_a_bad_message_gets_an_answer_and_the_socket_lives_on(editor):
    with editor.viewer() as viewer:
        for message in ("{", '{"type": "dance"}', b"\xff", "[" * 5000):
            viewer.live.send(message)
            assert viewer.receive("problem")["error"]["code"] == "bad-input"
        assert viewer.input(kind="dance")["error"]["code"] == "bad-input"
