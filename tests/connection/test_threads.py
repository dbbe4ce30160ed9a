"""Interleavings of the background threads, forced with events."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clock import Gate
from webpanel.connection.attention import Attention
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
