"""Everything that waits for Unity, on a clock that skips each wait."""

from unittest.mock import MagicMock, Mock

import pytest

from tests.support.clock import ManualClock
from webpanel.bridges.errors import NeverRan, OutcomeUnknown
from webpanel.bridges.verifying import Compilation, Lost, Pending, TestPlan
from webpanel.connection.state import Snapshot
from webpanel.core.signals import Changed
from webpanel.features.debug.debugger import Debugger
from webpanel.features.jobs.jobs import Job
from webpanel.features.jobs.waiting import Timing, wait_for_state
from webpanel.features.play.play_mode import PlayMode
from webpanel.features.verify.verifying import Verifier, VerifyRequest


class SkippingClock(ManualClock):
    def wait(self, condition, until):
        self._now = until

    @property
    def elapsed(self):
        return self._now - 1000


@pytest.fixture
def clock():
    return SkippingClock()


@pytest.fixture
def job(clock):
    return Job("test", "The job", Changed(), clock)


def connection_to(clock, states, cost=0.0):
    """`states` has the second at which each state begins."""

    def fresh(*args, **options):
        connection.looks.append(clock.elapsed)
        clock.advance(cost)
        return Snapshot(states[max(at for at in states if at <= clock.elapsed)], ticking=True)

    connection = MagicMock(clock=clock, fresh=fresh, looks=[], ask=lambda label, call, **options: call())
    return connection


def test_it_looks_at_the_intervals_given_and_once_more_at_the_timeout(clock):
    connection = connection_to(clock, {0: "ready", 2: "reloading", 11: "ready"})
    timing = Timing(timeout=11.5, poll_interval=1, reconnect_delay=5, reconnect_interval=2)
    assert wait_for_state(connection, lambda now: False, timing).state == "ready"
    assert connection.looks == [0, 1, 2, 7, 9, 11, 11.5]


def test_a_long_wait_keeps_to_a_third_of_the_main_thread(clock):
    connection = connection_to(clock, {0: "ready"}, cost=0.25)
    wait_for_state(connection, lambda now: False, Timing(timeout=75))
    assert 100 <= len(connection.looks) <= 105


@pytest.mark.parametrize(("states", "seconds"), [({0: "ready"}, 10), ({0: "reloading", 25: "ready"}, 35)])
def test_a_command_is_given_up_only_after_ten_calm_seconds(clock, states, seconds):
    with pytest.raises(OutcomeUnknown, match="not confirmed"):
        PlayMode(connection_to(clock, states), Mock()).confirm("pause", Timing())
    assert clock.elapsed == pytest.approx(seconds, abs=0.1)


@pytest.mark.parametrize(
    ("states", "seconds"),
    [({0: "ready"}, 5), ({0: "ready", 2: "compiling", 30: "ready", 30.3: "reloading", 55: "ready"}, 55.5)],
)
def test_a_recompile_may_start_late_and_pause_before_its_reload(clock, job, states, seconds):
    Debugger(connection_to(clock, states), MagicMock()).wait_for_recompile(job)
    assert clock.elapsed == pytest.approx(seconds, abs=0.25)


@pytest.mark.parametrize(("state", "failure"), [("reloading", OutcomeUnknown), ("not-running", NeverRan)])
def test_a_recompile_that_never_ends_fails(clock, job, state, failure):
    with pytest.raises(failure):
        Debugger(connection_to(clock, {0: "compiling", 9: state}), MagicMock()).wait_for_recompile(job)


def compile_with(clock, job, states, poll):
    task = Mock(poll=poll)
    request = VerifyRequest(task, None, TestPlan(), stop_play=True, take_over=True, timeout=600)
    return task, Verifier(connection_to(clock, states), Mock(), Mock(), Mock(), request, job)


def test_a_compile_is_sent_once_after_one_reload_and_followed_through_the_next(clock, job):
    def poll():
        return Compilation(True, 0, 0, []) if clock.elapsed > 90 else Pending(unseen=True)

    task, verifier = compile_with(clock, job, {0: "reloading", 25: "ready", 35: "reloading", 80: "ready"}, poll)
    task.start.side_effect = lambda timeout: sent.append(clock.elapsed)
    sent = []
    assert verifier.run().ok and sent == [pytest.approx(25, abs=0.2)]


@pytest.mark.parametrize(
    ("states", "unseen", "words", "seconds"),
    [
        ({0: "ready"}, True, "Unity is idle", 15),
        ({0: "ready"}, False, "took over 600 s", 600),
        ({0: "compiling"}, False, "took over 600 s", 600),
        ({0: "ready", 40: "not-running"}, False, "Unity closed", 40),
    ],
)
def test_a_compile_that_gives_no_result_says_why(clock, job, states, unseen, words, seconds):
    _, verifier = compile_with(clock, job, states, lambda: Pending(unseen=unseen))
    with pytest.raises(Lost, match=words):
        verifier.run()
    assert clock.elapsed == pytest.approx(seconds, abs=1.1)
