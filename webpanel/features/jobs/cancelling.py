"""Cancel stops whichever call Unity is running, so a job may offer it only while that call is its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from webpanel.bridges.errors import NeverRan
from webpanel.features.jobs.jobs import Job


def waiting_for_unity(job: Job, words: str = "Waiting for Unity") -> None:
    """Nothing has been sent, so cancelling only ends the job."""
    job.step(words, lambda: None)


@contextmanager
def running_in_unity(job: Job, cancel: Callable[[], object] | None) -> Iterator[None]:
    job.step("Running in Unity", cancel)
    try:
        yield
    except NeverRan:
        waiting_for_unity(job)
        raise
    job.end_step()
