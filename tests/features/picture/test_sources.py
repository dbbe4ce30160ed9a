"""The frame hub by itself, and when an Editor's pollers run, on a clock that the test moves."""

from functools import partial
from unittest.mock import Mock

import pytest

from tests.support.clock import ManualClock
from tests.support.waiting import eventually
from webpanel.bridges.finders import finders
from webpanel.bridges.model import Capture, Geometry
from webpanel.bridges.places import Places
from webpanel.connection.attention import API_SECONDS, Attention
from webpanel.connection.connection import Connection
from webpanel.core.errors import Refused
from webpanel.editor import Editor
from webpanel.features.picture.hub import Frame, FrameHub, Viewer
from webpanel.features.picture.poller import PicturePoller


def jpeg(taken_at, width=640):
    return Frame(b"same bytes", "image/jpeg", 64, 36, Geometry(width, 360), taken_at, 0.0)


def test_only_the_source_says_that_the_picture_is_still():
    hub = FrameHub()
    hub.publish(jpeg(1))
    hub.publish(jpeg(60))
    assert hub.still_for == 0
    hub.publish_unchanged(62)
    assert (hub.still_for, hub.latest.id) == (2, 2)
    hub.publish(jpeg(63), moved=False)
    assert (hub.still_for, hub.latest.id) == (3, 3)
    hub.publish(jpeg(64))
    assert hub.still_for == 0


def test_a_frame_keeps_its_geometry_across_sources_and_a_late_poll_is_ignored():
    hub = FrameHub()
    hub.publish(jpeg(1))
    hub.set_source("other")
    hub.publish(jpeg(2, width=800), source="other")
    hub.publish(jpeg(3))
    hub.publish_unchanged(4)
    assert [hub.geometry_of(id).width for id in (1, 2)] == [640, 800] and hub.still_for == 0
    assert hub.jpeg_of(hub.latest) == b"same bytes"
    with pytest.raises(Refused):
        hub.geometry_of(3)


def test_a_moving_game_with_slow_captures_does_not_flicker_between_sizes(clock):
    widths = []

    def capture(scale):
        clock.advance(0.25)
        widths.append(round(1920 * scale))
        return Capture(b"%f" % clock.now(), widths[-1], round(1080 * scale), Geometry(1920, 1080))

    camera = Mock(needs_game_tab=False, capture=capture)
    poller = PicturePoller(Mock(clock=clock, get=lambda _: camera), FrameHub())
    poller.frames.show("page", Viewer(960, 540))
    for _ in range(8):
        poller.run()
        clock.advance(2)
    assert widths == sorted(widths, reverse=True) and widths[-1] < widths[0] == 960


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def unity(open_unity, request):
    return open_unity(bridges=[getattr(request, "param", "uloop")])


@pytest.fixture
def editor(sandbox, unity, clock, monkeypatch):
    monkeypatch.setattr("webpanel.editor.Attention", partial(Attention, clock=clock))
    monkeypatch.setattr("webpanel.editor.Connection", partial(Connection, clock=clock))
    made = Editor(unity.project, finders(Places.of(sandbox, {})).values(), sandbox / "scratch")
    yield made
    made.close(0)


def use_until(editor, clock, check):
    eventually(lambda: check() or editor.attention.touch() or clock.advance(0.25))


@pytest.mark.parametrize("unity", ["uloop", "unity-cli", "unity-mcp"], indirect=True)
def test_a_minute_after_the_last_request_unity_is_left_alone(unity, editor, clock):
    def stays_quiet():
        made = len(unity.calls())
        for _ in range(5):
            clock.advance(API_SECONDS)
            eventually(lambda: clock.waiting == 2)  # the monitor and the scheduler
        return len(unity.calls()) == made

    use_until(editor, clock, lambda: editor.console.has_read)
    eventually(stays_quiet)


def test_pollers_stand_back_while_another_source_feeds_and_then_resume(unity, editor, clock):
    frames, log = editor.frames, editor.console
    frames.set_source(source := Mock())
    log.set_source(source)
    frames.show("page", Viewer(64, 36))
    use_until(editor, clock, lambda: len(unity.calls("get-editor-status")) > 10)
    log.catch_up()
    assert source.catch_up.called and unity.calls("screenshot") == unity.calls("get-logs") == []
    frames.set_source(None)
    log.set_source(log.poller)
    use_until(editor, clock, lambda: frames.latest and log.history.counts(0)["log"])
