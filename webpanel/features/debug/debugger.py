"""An Editor's pause points and watches, and who is looking at them."""

import time

from webpanel.bridges.errors import OutcomeUnknown
from webpanel.connection.attention import Attention
from webpanel.connection.connection import Connection
from webpanel.connection.state import obstacle
from webpanel.core.signals import Changed
from webpanel.features.debug.points import PausePointList
from webpanel.features.debug.watches import WatchList
from webpanel.features.jobs.jobs import Job

# Unity starts compiling a moment after it answers, and may tick once between the compile and the reload.
START_SECONDS, SETTLE_SECONDS = 5.0, 0.5
LONGEST_COMPILE = 900.0


class Debugger:
    def __init__(self, connection: Connection) -> None:
        self.pages = Attention()
        self.changed = Changed()
        self.points = PausePointList(connection, self.pages, self.changed)
        self.watches = WatchList(connection, self.pages, self.changed)
        self._connection = connection
        self.pages.changed.connect(connection.replan)

    def wait_for_recompile(self, job: Job) -> None:
        job.step("Waiting for Unity to recompile")
        started = time.monotonic()
        done_at = started + START_SECONDS
        while (now := time.monotonic()) < done_at:
            snapshot = self._connection.fresh()
            if snapshot.state == "not-running":
                raise obstacle(snapshot)
            if now - started > LONGEST_COMPILE:
                raise OutcomeUnknown(f"Unity has not come back. {snapshot.headline}. {snapshot.detail}")
            if not snapshot.answering:
                done_at = time.monotonic() + SETTLE_SECONDS
            job.rest(0.1)
