"""The one loop that waits for Unity to reach a state."""

from collections.abc import Callable
from typing import NamedTuple

from webpanel.connection.connection import Connection
from webpanel.connection.state import Snapshot
from webpanel.core.stopwatch import spending


class Timing(NamedTuple):
    """In seconds."""

    timeout: float = 180.0
    poll_interval: float = 0.025
    reconnect_delay: float = 0.0  # before the first try, once the Editor has gone
    reconnect_interval: float = 0.025
    longest_interval: float = 0.0  # up to this, the interval grows as a tenth of the time waited


@spending("editor")
def wait_for_state(
    connection: Connection,
    is_done: Callable[[Snapshot], bool],
    timing: Timing,
    rest: Callable[[float], None] | None = None,
    *,
    exact: bool = True,
) -> Snapshot:
    """The first state that `is_done`, or the one at the timeout. A job passes its `rest`, which a cancel ends."""
    clock, max_age = connection.clock, 0.0 if exact else timing.poll_interval
    started, was_gone = clock.now(), False
    deadline = started + timing.timeout
    while True:
        asked = clock.now()
        snapshot = connection.fresh(max_age, min(1.0, max(0.1, deadline - asked)), exact=exact)
        cost, is_gone = clock.now() - asked, snapshot.state == "reloading"
        if is_done(snapshot) or (now := clock.now()) >= deadline:
            return snapshot
        seconds = max(
            timing.reconnect_interval if is_gone else timing.poll_interval,
            timing.reconnect_delay if is_gone and not was_gone else 0,
            min(timing.longest_interval, (now - started) / 10),
            # On some bridges each look takes the main thread, so a long wait keeps to a third of it.
            2 * cost if snapshot.calm and now - started > 1 else 0,
        )
        (rest or clock.sleep)(min(seconds, deadline - now))
        was_gone = is_gone
