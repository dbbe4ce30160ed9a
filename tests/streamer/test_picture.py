"""The picture part by itself, and then through the panel."""

import io
import queue
from contextlib import ExitStack

import pytest
from PIL import Image

from tests.support.waiting import eventually
from webpanel.bridges.model import Geometry
from webpanel.bridges.streamer.picture import PICTURE, PicturePart

RED, GREY, BLUE, GREEN = (255, 0, 0), (128, 128, 128), (0, 0, 255), (0, 255, 0)
TOP, MIDDLE, BUTTON = (0.5, 0.1), (0.1, 0.5), (0.5, 0.6)


class Watcher:
    def __init__(self, stream):
        self.session = stream.open()
        self.part, self.frames, self.said = PicturePart(self.session), queue.Queue(), []
        self.part.frame.connect(self.frames.put)
        self.part.tab.connect(self.said.append)
        self.part.same.connect(lambda: self.said.append("same"))
        self.part.undrawn.connect(lambda: self.said.append("undrawn"))
        self.session.failed.connect(lambda *failure: self.frames.put(AssertionError(failure)))
        self.session.start()
        stream.run(PICTURE)
        self.session.keep_awake(True)
        self.part.want(320, 320, 1 / 60)

    def frame(self, check=lambda frame: True):
        for _ in range(500):
            if isinstance(frame := self.frames.get(timeout=15), Exception):
                raise frame
            if check(frame):
                return frame
        raise AssertionError("No frame passed the check.")

    def hear(self, word, times=1):
        self.said.clear()
        eventually(lambda: self.said.count(word) >= times)


def shows(jpeg, place, colour):
    image = Image.open(io.BytesIO(jpeg))
    found = image.getpixel((place[0] * image.width, place[1] * image.height))
    return all(abs(a - b) < 8 for a, b in zip(found, colour, strict=True))


def captures(unity):
    return unity.order("picture.counts")["captures"]


def after_ticks(unity, count=10):
    goal = unity.order("ticks")["ticks"] + count
    eventually(lambda: unity.order("ticks")["ticks"] >= goal)


def test_frames_fit_the_box_follow_the_game_and_end_when_nobody_watches(unity, stream):
    watcher = Watcher(stream)
    first = watcher.frame()
    assert Image.open(io.BytesIO(first.jpeg)).size == (first.width, first.height) == (320, 180)
    assert first.geometry == Geometry(1920, 1080) and watcher.frame().jpeg != first.jpeg
    unity.configure(view_size=[100, 200])
    assert watcher.frame(lambda frame: frame.geometry == Geometry(100, 200)).height == 200

    watcher.part.want(0, 0, 0)
    after_ticks(unity)
    taken = captures(unity)
    after_ticks(unity, 30)
    assert captures(unity) == taken and "texture" not in unity.order("held")


def test_a_still_picture_is_sent_once_and_again_for_the_next_viewer(unity, stream):
    unity.configure(animate=False)
    watcher = Watcher(stream)
    first = watcher.frame()
    watcher.hear("same", times=2)
    assert watcher.frames.empty()
    watcher.part.want(0, 0, 0)
    watcher.part.want(320, 320, 1 / 60)
    assert watcher.frame().jpeg == first.jpeg


@pytest.mark.only("mono")
@pytest.mark.parametrize(
    ("opengl", "traits"),
    [
        (False, ["linear colour", "scriptable pipeline"]),
        (True, ["no camera"]),
        (True, ["no readback", "linear colour"]),
        (False, ["failing readback"]),
        (False, ["hanging readback"]),
    ],
)
def test_the_picture_is_upright_and_true_in_colour(unity, stream, opengl, traits):
    unity.configure(opengl=opengl)
    unity.order("picture.use", *traits)
    watcher = Watcher(stream)
    for jpeg in (watcher.frame().jpeg, watcher.frame().jpeg):
        assert shows(jpeg, TOP, RED) and shows(jpeg, MIDDLE, GREY) and shows(jpeg, BUTTON, BLUE)


@pytest.mark.only("mono")
def test_a_paused_game_is_seen_and_so_is_a_step(unity, stream):
    unity.set_paused(True)
    watcher = Watcher(stream)
    assert shows(watcher.frame().jpeg, BUTTON, BLUE)
    unity.order("picture.step")
    watcher.frame(lambda frame: shows(frame.jpeg, BUTTON, GREEN))


@pytest.mark.only("mono")
def test_a_playing_game_is_never_stalled_and_allocates_nothing_like_a_picture(unity, stream):
    watcher = Watcher(stream)
    watcher.part.want(1280, 720, 1 / 60)
    watcher.frame(lambda frame: frame.width == 1280)
    before = unity.order("picture.counts")
    eventually(lambda: captures(unity) >= before["captures"] + 60, 30)
    after = unity.order("picture.counts")
    # The pool may still grow by a few buffers, and a busy machine may make a readback late.
    assert after["allocated"] - before["allocated"] < 8 * 1280 * 720 * 4 and after["stalls"] < 5


@pytest.mark.only("mono")
def test_a_slow_encoder_gets_fewer_frames_and_a_reload_in_a_frame_leaves_nothing(unity, stream):
    unity.order("picture.use", "slow encoder")
    watcher = Watcher(stream)
    for _ in range(4):
        watcher.frame()
    assert captures(unity) < 6 * (4 + watcher.frames.qsize())
    unity.order("reload_in_frame")
    assert watcher.session.closed.wait(15)
    eventually(lambda: unity.order("held") == {})


def test_a_hidden_tab_is_told_and_gives_no_old_picture(unity, stream):
    unity.configure(game_tab="hidden")
    watcher = Watcher(stream)
    eventually(lambda: watcher.said == ["hidden"])
    unity.configure(game_tab="closed")
    eventually(lambda: watcher.said == ["hidden", "closed"])
    assert captures(unity) == 0
    unity.configure(game_tab="shown")
    watcher.frame()


def streamed(viewer):
    return eventually(lambda: (image := viewer.frame()[1]).startswith(b"\xff\xd8") and image, 30)


def test_viewers_share_the_stream_and_what_is_saved_stays_lossless(unity, editor, invite):
    editor.post("stream", on=True)
    with ExitStack() as stack:
        owner, guest = (stack.enter_context(api.viewer(640, 360)) for api in (editor, invite("watch").editor))
        stack.enter_context(editor.viewer(64, 36))  # It never paints.
        streamed(owner)
        polled = len(unity.calls("screenshot"))
        ids = [owner.frame()[0]["id"] for _ in range(20)]
        eventually(lambda: guest.frame()[0]["id"] >= ids[-1])
        assert Image.open(io.BytesIO(streamed(guest))).size == (640, 360)
        assert len(unity.calls("screenshot")) <= polled + 1

        shot = Image.open(io.BytesIO(editor.request("GET", "screenshot").content))
        assert (shot.format, shot.size) == ("PNG", (1920, 1080))
    eventually(lambda: (taken := captures(unity), after_ticks(unity, 3)) and captures(unity) == taken)


def test_a_hidden_tab_keeps_its_notice_and_streaming_resumes_when_it_is_shown(unity, editor):
    editor.post("stream", on=True)
    with editor.viewer() as viewer:
        streamed(viewer)
        unity.configure(game_tab="hidden")
        assert "Game tab is hidden" in eventually(lambda: viewer.keep_up() or editor.get()["notices"])[0]
        viewer.keep_up()
        editor.post("show-game-tab")
        for _ in range(5):
            streamed(viewer)
        assert editor.get()["notices"] == [] and "picture" in editor.get()["stream"]["parts"]


def test_a_stream_that_draws_nothing_falls_back_and_says_why(open_streaming, panel):
    unity = open_streaming(bridges=("unity-mcp",), minimised=True)
    editor = panel.add(unity.project)
    editor.post("stream", on=True)
    with editor.viewer() as viewer:
        reasons = eventually(lambda: viewer.keep_up() or editor.get()["stream"]["reasons"], 30)
        assert "did not draw" in reasons["picture"] and "picture" not in editor.get()["stream"]["parts"]
        assert all(viewer.frame()[1].startswith(b"\x89PNG") for _ in range(3))
