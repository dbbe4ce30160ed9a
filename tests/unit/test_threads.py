"""Interleavings of the background threads, forced with events."""

import errno
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from tests.support.waiting import eventually
from webpanel.bridges import errors
from webpanel.editors.attention import Attention, Interest
from webpanel.editors.budget import Rank
from webpanel.editors.cancelling import running_in_unity, waiting_for_unity
from webpanel.editors.chore import Chore
from webpanel.editors.jobs import Jobs
from webpanel.editors.link import Link
from webpanel.editors.scheduler import Due
from webpanel.editors.state import Snapshot


class Gate:
    """Holds one thread at a point until the test lets it go on."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()

    def wait(self):
        self.reached.set()
        assert self.opened.wait(10)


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
        raise errors.Refused("Too late.")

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
        assert isinstance(cancel.exception(), errors.Refused)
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
    with pytest.raises(errors.Refused):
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

    link = Link(tmp_path, [Mock(turns_clients_away=False)])
    link.monitor.snapshot = Snapshot("ready", ticking=True)
    link.attention.set("page", Interest.CLOSE)
    chore = Failing(link)
    link.scheduler.start([chore])
    try:
        assert "No space left" in eventually(lambda: chore.problem)
    finally:
        link.scheduler.close()
    assert chore.due().at > link.budget.last_end
    assert len(caplog.records) == 1
