import time


def eventually(check, seconds=15, interval=None):
    """The first true result of `check`. The limit only ends a failing test; no test measures time with it."""
    started = time.monotonic()
    while not (result := check()):
        waited = time.monotonic() - started
        assert waited < seconds, f"still {result!r} after {seconds} s"
        # A check is often a request, so a long wait asks less often.
        time.sleep(min(max(0.02, waited / 20), 0.1) if interval is None else interval)
    return result
