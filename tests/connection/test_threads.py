"""Interleavings of the background threads, forced with events."""

import errno
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from tests.support.clock import Gate
from tests.support.waiting import eventually
from webpanel.bridges.model import Status
from webpanel.connection.attention import Attention, Interest
from webpanel.connection.bridge_selector import BridgeSelector
from webpanel.connection.budget import Rank
from webpanel.connection.chore import Chore
from webpanel.connection.connection import Connection
from webpanel.connection.scheduler import Due
from webpanel.core.errors import Refused
from webpanel.features.jobs.cancelling import running_in_unity, waiting_for_unity
from webpanel.features.jobs.jobs import Jobs


def started(work):
    return Jobs(Attention()).start("test", "The job", work)


def test_a_cancel_that_succeeds_stops_the_next_step_from_being_sent():
    working, cancelling, sent = Gate(), Gate(), []

    def work(job):
        job.step("Waiting", cancelling.wait)
        working.wait()
        with running_in_unity(job, None):
            sent.append(True)

    job = started(work)
    assert working.reached.wait(10)
    with ThreadPoolExecutor() as pool:
        cancel = pool.submit(job.cancel)
        assert cancelling.reached.wait(10)
        working.opened.set()
        assert not job.wait(0.05)
        cancelling.opened.set()
        cancel.result()
    assert job.wait(10) and (job.progress.state, sent) == ("cancelled", [])


def test_a_cancel_that_unity_refuses_leaves_the_job_running():
    working, cancelling = Gate(), Gate()

    def refuse():
        cancelling.wait()
        raise Refused("Too late.")

    def work(job):
        job.step("Running", refuse)
        working.wait()
        job.rest(0)
        return "result"

    job = started(work)
    assert working.reached.wait(10)
    with ThreadPoolExecutor() as pool:
        cancel = pool.submit(job.cancel)
        assert cancelling.reached.wait(10)
        working.opened.set()
        job.wait(0.05)
        cancelling.opened.set()
        assert isinstance(cancel.exception(), Refused)
    assert job.outcome.result(10) == "result"


def test_a_call_that_has_ended_is_not_cancelled_in_unity():
    after, cancels = Gate(), []

    def work(job):
        waiting_for_unity(job)
        with running_in_unity(job, lambda: cancels.append(True)):
            pass
        after.wait()

    job = started(work)
    assert after.reached.wait(10)
    with pytest.raises(Refused):
        job.cancel()
    after.opened.set()
    assert job.wait(10) and not cancels


def test_a_page_that_arrives_as_other_interest_lapses_wakes_the_listeners():
    attention, woken = Attention(), []
    attention.touch()
    attention.changed.connect(lambda: woken.append(True))
    attention.set("page", Interest.GLANCE)
    assert woken


def test_an_os_error_in_a_chore_is_shown_logged_once_and_backed_off(tmp_path, caplog):
    class Failing(Chore):
        runs = 0

        def plan(self):
            return Due(Rank.PROMPT, 0)

        def work(self):
            self.runs += 1
            raise OSError(errno.ENOSPC, "No space left on device")

    attention, bridge = Attention(), Mock(id="any", turns_clients_away=False, status=Status)
    connection = Connection(tmp_path, BridgeSelector([bridge]), attention)
    attention.set("page", Interest.CLOSE)
    chore = Failing(connection)
    connection.start([chore])
    try:
        assert "No space left" in eventually(lambda: chore.problem)
    finally:
        connection.close(0)
    assert chore.due().at > 0
    assert len(caplog.records) == 1
