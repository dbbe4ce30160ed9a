"""Background threads."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from webpanel.core.clock import CLOCK, Clock

log = logging.getLogger(__name__)


def start_thread(name: str, work: Callable[[], object]) -> threading.Thread:
    """It never keeps the panel from exiting."""
    thread = threading.Thread(target=work, name=name, daemon=True)
    thread.start()
    return thread


@contextmanager
def surviving(work: str, clock: Clock = CLOCK) -> Iterator[None]:
    """Around one round of a background loop, so that a bug in it is reported and does not end the loop."""
    try:
        yield
    except Exception:
        log.exception("%s failed", work)
        clock.sleep(1)
