"""Polling an Editor's status, and asking it, on a clock that the test moves."""

import os

import pytest

from tests.support.clock import Gate
from tests.support.waiting import eventually
from webpanel.bridges.capabilities import Camera, PlayControl
from webpanel.bridges.errors import Busy, NeverRan, OutcomeUnknown, Unreachable
from webpanel.bridges.model import Status
from webpanel.connection.attention import Interest
from webpanel.core.errors import Unsupported


@pytest.fixture(autouse=True)
def started(connection):
    connection.belongs_to(os.getpid())
    connection.start([])


@pytest.fixture
def after(connection, clock):
    def state_after(seconds):
        clock.advance(seconds)
        return connection.fresh()

    return state_after


def finished(future, clock):
    """Lets time pass until it is done."""
    eventually(lambda: future.done() or clock.advance(0.25 * bool(clock.waiting)))
    return future


def test_it_polls_while_someone_looks_and_never_otherwise(scripted, attention, clock):
    attention.set("page", Interest.CLOSE)
    for polls in (1, 2, 3):
        eventually(lambda polls=polls: scripted.polls == polls and clock.waiting == 2)
        clock.advance(0.25)
    eventually(lambda: scripted.polls == 4 and clock.waiting == 2)
    attention.set("page", Interest.NONE)
    clock.advance(3600)
    eventually(lambda: clock.waiting == 2)
    assert scripted.polls == 4


def test_a_page_that_arrives_as_other_interest_lapses_wakes_the_listeners(attention):
    woken = []
    attention.touch()
    attention.changed.connect(lambda: woken.append(True))
    attention.set("page", Interest.GLANCE)
    assert woken


def test_a_long_reload_keeps_the_game_playing_until_it_is_too_long(scripted, after):
    scripted.answer = Status(playing=True)
    before = after(1)
    scripted.answer = Unreachable("Gone.")
    assert [(now.state, now.playing) for now in (after(1), after(25))] == [("reloading", True)] * 2
    assert "Safe Mode" in after(180).detail
    scripted.answer = Status(playing=True)
    assert (now := after(1)).calm and now.epoch > before.epoch


def test_a_stall_counts_as_blocked_only_when_it_lasts(scripted, after):
    scripted.answer = Status(stalled_seconds=6)
    assert [(now.state, now.calm) for now in (after(1), after(1))] == [("ready", False), ("blocked", False)]


def test_a_status_never_predates_a_reply(connection, scripted, clock):
    scripted.answer = Status(playing=True)
    assert not connection.fresh().paused

    def hit_a_pause_point():
        clock.advance(0.01)
        scripted.answer = Status(playing=True, paused=True)

    connection.ask("a key", hit_a_pause_point)
    assert connection.fresh(max_age=10).paused


def test_questions_do_not_pile_up_behind_a_dialog(connection, scripted, clock, threads):
    gate = Gate()
    scripted.answer, scripted.flags = Status(partial=True), lambda: gate.wait() or Status(playing=True)
    for _ in range(3):
        assert not finished(threads.submit(connection.fresh), clock).result().calm
    assert scripted.reports == 1
    gate.opened.set()
    eventually(lambda: finished(threads.submit(connection.fresh), clock).result().playing)


@pytest.mark.parametrize(("failure", "is_resent"), [(Busy("Taken."), True), (OutcomeUnknown("Lost."), False)])
def test_a_call_is_sent_again_only_if_it_never_ran(connection, clock, threads, failure, is_resent):
    sent = []

    def call():
        sent.append(True)
        raise failure

    connection.fresh()
    assert finished(threads.submit(connection.ask, "a call", call), clock).exception() is failure
    assert (len(sent) > 1) == is_resent


@pytest.mark.parametrize("outwaits", [True, False])
def test_only_a_call_that_says_so_outwaits_a_slow_one_of_our_own(connection, clock, threads, outwaits):
    gate, until = Gate(), clock.now() + 60 * outwaits
    threads.submit(connection.ask, "a capture", gate.wait)
    assert gate.reached.wait(10)
    stop = threads.submit(connection.ask, "Stop", lambda: "sent", outwait_own_until=until)
    eventually(lambda: connection.queue_depth)
    ends = clock.now() + 5
    eventually(lambda: clock.advance(0.25) or clock.now() >= ends)
    if not outwaits:
        assert isinstance(finished(stop, clock).exception(), NeverRan)
    gate.opened.set()
    assert not outwaits or finished(stop, clock).result() == "sent"


def test_a_provider_supplies_what_it_has_and_the_bridge_the_rest(connection, scripted):
    class OnlyCamera:
        def get(self, capability):
            if capability is not Camera:
                raise Unsupported("The provider cannot.")
            return self

    assert connection.lacks(Camera) == "The bridge cannot."
    connection.add_provider(provider := OnlyCamera())
    assert (connection.get(Camera), connection.get(PlayControl)) == (provider, scripted)
