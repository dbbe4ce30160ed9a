"""Turns and chores, in forced orders."""

import errno

import pytest

from tests.support.clock import Gate
from tests.support.waiting import eventually
from webpanel.bridges.errors import Busy
from webpanel.connection.attention import Interest
from webpanel.connection.budget import Budget, Rank
from webpanel.connection.chore import Chore
from webpanel.connection.scheduler import Due, Scheduler


@pytest.fixture
def scheduler(clock):
    made = Scheduler(Budget(needs_silence=lambda: False), clock)
    yield made
    made.close()


@pytest.fixture
def take_turn(scheduler, clock, threads):
    def take(label, work, rank=Rank.ACTION):
        def run(deadline):
            with scheduler.turn(rank, label, deadline):
                work()

        return threads.submit(run, clock.now() + 3)

    return take


class Repeating:
    cost = 0.0

    def __init__(self, work, rank=Rank.SPARE):
        self.at, self._work, self._rank = 0, work, rank

    def due(self):
        return None if self.at is None else Due(self._rank, self.at)

    def run(self):
        self.at = None
        self._work()


def test_those_who_wait_go_by_rank_and_before_a_chore(scheduler, take_turn):
    gate, order = Gate(), []
    take_turn("first", gate.wait)
    assert gate.reached.wait(10)
    scheduler.start([Repeating(lambda: order.append("chore"))])
    for count, rank in enumerate([Rank.INPUT, Rank.ACTION, Rank.RELEASE], 1):
        take_turn(rank.name, lambda rank=rank: order.append(rank.name), rank)
        eventually(lambda count=count: scheduler.workload.waiting == count)
    gate.opened.set()
    eventually(lambda: len(order) == 4)
    assert order == ["RELEASE", "ACTION", "INPUT", "chore"]


def test_one_who_waits_too_long_is_told_for_what_and_never_runs(scheduler, take_turn, clock):
    gate, ran = Gate(), []
    first = take_turn("a screenshot", gate.wait)
    assert gate.reached.wait(10)
    second = take_turn("Stop", lambda: ran.append(True))
    eventually(lambda: clock.waiting)
    clock.advance(3)
    with pytest.raises(Busy, match="waiting on a screenshot"):
        second.result(10)
    gate.opened.set()
    first.result(10)
    assert not ran and scheduler.workload.waiting == 0


def test_a_chore_runs_at_its_time_and_not_before(scheduler, clock):
    ran = []
    chore = Repeating(lambda: ran.append(clock.now()))
    chore.at = due = clock.now() + 60
    scheduler.start([chore])
    for _ in range(2):
        eventually(lambda: clock.waiting)
        clock.advance(30)
    assert eventually(lambda: ran) == [due]


def test_a_chore_that_crashes_frees_the_turn_and_the_others_go_on(scheduler, take_turn, clock, caplog):
    ran = []
    scheduler.start([Repeating(lambda: 1 / 0, Rank.PROMPT), Repeating(lambda: ran.append("chore"))])
    eventually(lambda: caplog.records and clock.waiting)
    take_turn("Stop", lambda: ran.append("person")).result(10)
    clock.advance(1)
    eventually(lambda: ran == ["person", "chore"])


def test_an_os_error_in_a_chore_is_shown_logged_once_and_backed_off(connection, attention, clock, caplog):
    class Failing(Chore):
        def plan(self):
            return Due(Rank.PROMPT, 0)

        def work(self):
            raise OSError(errno.ENOSPC, "No space left on device")

    attention.set("page", Interest.CLOSE)
    connection.start([])
    assert connection.fresh().calm
    chore, rests = Failing(connection), []
    for _ in range(10):
        chore.due()
        chore.run()
        rests.append(chore.due().at - clock.now())
    assert rests == [0.25, 0.5, 1, 2, 4, 8, 16, 30, 30, 30]
    assert "No space left" in chore.problem and len(caplog.records) == 1
