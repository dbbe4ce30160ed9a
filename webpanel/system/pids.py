"""Whether the process that an Editor named is still there."""

from contextlib import suppress

import psutil


def process_of(pid: int) -> psutil.Process | None:
    with suppress(psutil.Error, ValueError, OverflowError):
        return psutil.Process(pid)
    return None


def is_alive(process: psutil.Process | None) -> bool:
    """Another user's process, which cannot be inspected, counts as alive."""
    if process is None:
        return False
    try:
        return process.is_running() and not (psutil.POSIX and process.status() == psutil.STATUS_ZOMBIE)
    except psutil.Error as error:
        return isinstance(error, psutil.AccessDenied)
