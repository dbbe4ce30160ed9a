"""A thousand reloads, with every part running, leave nothing in Unity."""

import time

import pytest

from tests.support.csharp import streamer_sources
from tests.support.waiting import eventually
from webpanel.bridges.streamer.source import CORE

RELOADS = 1000


def use_picture_and_keyboard(unity, session):
    session.keep_awake(True)
    session.send("view", 64, 36, 0.01)
    session.request("devices", "key", time.time() + 60, "W")
    eventually(lambda: {"texture", "input devices", "thread", "socket", "handler"} <= unity.order("held").keys())


@pytest.mark.slow
@pytest.mark.only("mono")
def test_a_thousand_reloads_leak_nothing(unity, stream):
    """The host looks for leaks after each. Most only announce the reload, since unloading is slow and hides leaks."""
    unity.configure(view_size=(64, 36))
    parts = [source for source in streamer_sources() if source is not CORE]
    for number in range(1, RELOADS + 1):
        session = stream.open()
        session.start()
        is_busy = number % 20 == 0
        for source in parts if is_busy else [parts[number % len(parts)]]:
            stream.run(source)
        if is_busy:
            use_picture_and_keyboard(unity, session)
        unity.order("announce_reload" if number % 200 else "reload_in_frame")
        assert session.closed.wait(15) and unity.violations() == []
    assert unity.order("held") == {}
