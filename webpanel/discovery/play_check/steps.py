"""The rows of the check. A step that fails never ends it, so that one run tells as much as it can."""

import time
from collections.abc import Callable
from contextlib import suppress

from webpanel.core.errors import Cancelled, Failure, Unsupported
from webpanel.discovery.diagnose import Step
from webpanel.features.jobs.jobs import Job


class Unclear(Failure):
    """The step ran, and what it found proves nothing either way."""


class Skipped(Failure):
    pass


class Steps:
    def __init__(self, job: Job, scrub: Callable[[str], str]) -> None:
        self.done: list[Step] = []
        self.is_cancelled = False
        self._job, self._scrub = job, scrub

    def run(self, name: str, work: Callable[[], str], *, unless: str | None = None) -> bool:
        """`unless` is a reason to skip it. Gives whether it passed."""

        def announced() -> str:
            self._job.step(name, lambda: None)
            if unless:
                raise Skipped(unless)
            return work()

        return self._note(name, announced)

    def put_back(self, name: str, work: Callable[[], str]) -> None:
        """Runs even after a cancel."""
        with suppress(Cancelled):
            self._job.step(name)
        self._note(name, work)

    def _note(self, name: str, work: Callable[[], str]) -> bool:
        started = time.monotonic()
        try:
            outcome, detail = "ok", work()
        except Cancelled:
            outcome, detail, self.is_cancelled = "skipped", "The check was cancelled.", True
        except (Skipped, Unsupported) as reason:
            outcome, detail = "skipped", str(reason)
        except Failure as failure:
            outcome, detail = "unclear" if isinstance(failure, Unclear) else "failed", str(failure)
        detail = " ".join(self._scrub(detail).split())
        self.done.append(Step(name, outcome, round((time.monotonic() - started) * 1000), detail))
        return outcome == "ok"
