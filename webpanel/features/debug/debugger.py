"""An Editor's pause points and watches, and who is looking at them."""

from webpanel.bridges.errors import OutcomeUnknown
from webpanel.connection.attention import Attention
from webpanel.connection.connection import Connection
from webpanel.connection.state import Snapshot, obstacle
from webpanel.core.signals import Changed
from webpanel.features.debug.points import PausePointList
from webpanel.features.debug.stored_points import PointStore
from webpanel.features.debug.watches import WatchList
from webpanel.features.jobs.jobs import Job
from webpanel.features.jobs.waiting import Timing, wait_for_state
from webpanel.outputs.library import Library

# Unity starts compiling a moment after it answers, and may tick once between the compile and the reload.
START_SECONDS, SETTLE_SECONDS = 5.0, 0.5
RECOMPILE = Timing(timeout=900.0, poll_interval=0.1, reconnect_interval=0.1)


class Debugger:
    def __init__(self, connection: Connection, library: Library) -> None:
        self.pages = Attention()
        self.changed = Changed()
        self.points = PausePointList(connection, self.pages, self.changed, PointStore(library))
        self.watches = WatchList(connection, self.pages, self.changed)
        self._connection = connection
        self.pages.changed.connect(connection.replan)

    def wait_for_recompile(self, job: Job) -> None:
        job.step("Waiting for Unity to recompile")
        clock = self._connection.clock
        done_at = clock.now() + START_SECONDS

        def has_settled(now: Snapshot) -> bool:
            nonlocal done_at
            if now.state == "not-running":
                raise obstacle(now)
            if not now.answering:
                done_at = clock.now() + SETTLE_SECONDS
            return clock.now() >= done_at

        if not has_settled(last := wait_for_state(self._connection, has_settled, RECOMPILE, job.rest)):
            raise OutcomeUnknown(f"Unity has not come back. {last.headline}. {last.detail}")
