import random
from bisect import bisect
from itertools import pairwise

import pytest

from webpanel.connection.budget import Budget, Rank


@pytest.fixture(autouse=True)
def seeded():
    random.seed(1)


def calls(cost, rank=Rank.SPARE, each_time=lambda budget, now: None, pace="polite"):
    """The starts of the calls of someone who always wants more, over two minutes."""
    budget, now, starts = Budget(needs_silence=lambda: True), 0.0, []
    budget.pace = pace
    while (now := max(now, budget.opens_at(rank))) < 120:
        now = budget.clear_of_retries(now, cost) if rank == Rank.SPARE else now
        each_time(budget, now)
        starts.append(now)
        budget.charge(rank, now, now := now + cost)
    return starts


def share(cost, **options):
    return len(calls(cost, **options)) * cost / 120


@pytest.mark.parametrize("cost", [0.005, 0.03, 0.15])
def test_the_shares(cost):
    assert share(cost) == pytest.approx(1 / 3, rel=0.05)
    assert share(cost, each_time=Budget.saw_company) == pytest.approx(1 / 5, rel=0.05)
    assert 0.4 < share(cost, each_time=Budget.saw_driving) < 0.52
    assert share(cost, pace="smooth") == pytest.approx(1, rel=0.01)


@pytest.mark.parametrize("cost", [0.005, 0.15])
def test_a_stream_of_input_stays_in_the_budget_and_leaves_a_silence_every_eight_seconds(cost):
    starts = calls(cost, Rank.INPUT, Budget.saw_driving)
    silences = [first for first, second in pairwise(starts) if second - first - cost >= 1.19]
    assert len(starts) * cost / 120 < 0.52
    assert max(second - first for first, second in pairwise([0, *silences, 120])) < 8.5


def test_input_is_not_dropped_for_the_debt_of_one_slow_capture():
    budget = Budget(needs_silence=lambda: True)
    budget.charge(Rank.SPARE, 0, 5)
    assert budget.opens_at(Rank.INPUT) < 6 < budget.opens_at(Rank.SPARE)
    assert budget.opens_at(Rank.RELEASE) < 5


@pytest.mark.parametrize("cost", [0.005, 1 / 30, 1 / 12, 1 / 6, 1 / 3])
def test_a_client_that_retries_after_a_second_is_not_turned_away_twice(cost):
    starts = calls(cost)

    def bounces(moment):
        return moment < starts[bisect(starts, moment) - 1] + cost

    bounced = [moment for moment in (start + cost / 2 for start in starts) if moment < 118]
    assert not any(bounces(moment + 1) for moment in bounced)
    assert max(second - first for first, second in pairwise(starts)) < max(0.1, cost * 10)
