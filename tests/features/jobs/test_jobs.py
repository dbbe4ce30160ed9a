"""Jobs, on a clock that the test moves, with their threads held where a race would be."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from unittest.mock import Mock

import pytest

from tests.support.clock import Gate, ManualClock
from tests.support.waiting import eventually
from webpanel.bridges.errors import Busy
from webpanel.connection.attention import Attention
from webpanel.core.callers import OWNER
from webpanel.core.errors import Refused, StorageError
from webpanel.features.jobs.cancelling import running_in_unity, waiting_for_unity
from webpanel.features.jobs.jobs import KEPT_OF_EACH_KIND, Jobs
from webpanel.features.recording.job_slot import JobSlot


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def jobs(clock):
    return Jobs(Attention(), clock)


def test_a_cancel_that_succeeds_stops_the_next_step_from_being_sent(jobs):
    working, cancelling, sent = Gate(), Gate(), []

    def work(job):
        job.step("Waiting", cancelling.wait)
        working.wait()
        with running_in_unity(job, None):
            sent.append(True)

    job = jobs.start("test", "The job", work)
    assert working.reached.wait(10)
    with ThreadPoolExecutor() as pool:
        cancel = pool.submit(job.cancel)
        assert cancelling.reached.wait(10)
        working.opened.set()
        assert not job.wait(0.05)
        cancelling.opened.set()
        cancel.result()
    assert job.wait(10) and (job.progress.state, job.progress.ok, sent) == ("cancelled", False, [])


def test_a_cancel_that_unity_refuses_leaves_the_job_running(jobs, clock):
    cancelling = Gate()

    def refuse():
        cancelling.wait()
        raise Refused("Too late.")

    def work(job):
        job.step("Running", refuse)
        job.rest(60)
        return "result"

    job = jobs.start("test", "The job", work)
    eventually(lambda: clock.waiting)
    with ThreadPoolExecutor() as pool:
        cancel = pool.submit(job.cancel)
        assert cancelling.reached.wait(10)
        clock.advance(60)
        eventually(lambda: job.result)
        cancelling.opened.set()
        assert isinstance(cancel.exception(), Refused)
    assert job.outcome.result(10) == "result" and job.progress.ended - job.progress.started == pytest.approx(60)


def test_a_call_that_has_ended_is_not_cancelled_in_unity(jobs):
    after, cancels = Gate(), []

    def work(job):
        waiting_for_unity(job)
        with running_in_unity(job, lambda: cancels.append(True)):
            pass
        after.wait()

    job = jobs.start("test", "The job", work)
    assert after.reached.wait(10)
    with pytest.raises(Refused):
        job.cancel()
    after.opened.set()
    assert job.wait(10) and not cancels


def test_a_request_is_joined_turns_others_away_and_wakes_for_a_cancel(jobs, clock):
    def work(job):
        waiting_for_unity(job)
        job.rest(3600)

    job = jobs.start("test", "The job", work, request="this")
    eventually(lambda: clock.waiting)
    assert jobs.start("test", "The job", work, request="this") is job and job.progress.ok is None
    with pytest.raises(Busy):
        jobs.start("test", "The job", work, request="that")
    job.cancel()
    assert job.wait(10) and job.error.code == "cancelled"


@pytest.mark.parametrize("passed", [True, False])
def test_a_job_that_ran_to_its_end_knows_its_verdict(jobs, passed):
    job = jobs.start("test", "The job", lambda job: {"passed": passed}, is_ok=lambda result: result["passed"])
    assert job.wait(10) and (job.progress.state, job.progress.ok) == ("done", passed)


def test_only_the_newest_of_each_kind_are_kept(jobs, clock):
    ended = []
    for kind in ["rare"] + ["common"] * (KEPT_OF_EACH_KIND + 2):
        ended.append(jobs.start(kind, "The job", lambda job: None))
        assert ended[-1].wait(10)
        clock.advance(1)
    eventually(lambda: jobs.all[::-1] == [ended[0], *ended[3:]])


class IdleRecorder(JobSlot):
    def start(self, caller, save=lambda: None):
        def work():
            while (ending := self._rest(1, time_limit=300)) is None:
                pass
            save()
            return f"Saved{ending}."

        self._start("Recording", work, caller)


@pytest.fixture
def connection(clock):
    return Mock(clock=clock, followed=nullcontext)


@pytest.mark.parametrize(
    ("seconds", "playing", "link_ending", "message"),
    [
        (300, True, None, "Saved at its time limit."),
        (1, False, None, "Saved when Play Mode ended."),
        (1, True, "The owner ended it.", "Saved when its link ended."),
    ],
)
def test_a_recorder_says_what_ended_it(connection, clock, seconds, playing, link_ending, message):
    recorder, connection.state.playing = IdleRecorder(connection, "video"), playing
    recorder.start(Mock(ending=link_ending))
    eventually(lambda: clock.waiting)
    with pytest.raises(Refused, match="already running"):
        recorder.start(OWNER)
    clock.advance(seconds)
    eventually(lambda: not recorder.status.active)
    assert (recorder.status.message, recorder.status.failed) == (message, False)


def test_a_stop_wakes_a_recorder_and_raises_its_failure_once(connection):
    recorder = IdleRecorder(connection, "video")
    recorder.start(OWNER, save=Mock(side_effect=StorageError("The disk is full.")))
    with pytest.raises(StorageError):
        recorder.stop()
    assert ((status := recorder.stop()).failed, status.message) == (True, "The disk is full.")
    recorder.start(OWNER)
    assert ((status := recorder.stop()).failed, status.message) == (False, "Saved.")
