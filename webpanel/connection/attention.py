"""Who is looking at an Editor."""

import time
from enum import IntEnum

from webpanel.core.signals import Changed

API_SECONDS = 60.0


class Interest(IntEnum):
    NONE = 0
    GLANCE = 1  # a card, a hidden tab or a script
    CLOSE = 2  # the Editor's own page, in view


class Attention:
    def __init__(self) -> None:
        self.changed = Changed()
        self._pages: dict[object, Interest] = {}
        self._api_until = 0.0
        self.lingers = True  # whether an API call keeps up the interest for a while

    @property
    def interest(self) -> Interest:
        from_api = Interest.GLANCE if time.monotonic() < self._api_until else Interest.NONE
        return max([from_api, *self._pages.copy().values()])

    def set(self, page: object, interest: Interest) -> None:
        if interest:
            self._pages[page] = interest
        else:
            self._pages.pop(page, None)
        # Always: between two looks at `interest`, a listener may have seen it drop and gone to sleep.
        self.changed.fire()

    def touch(self) -> None:
        if not self.lingers:
            return
        lapses, self._api_until = self._api_until, time.monotonic() + API_SECONDS
        if time.monotonic() >= lapses:
            self.changed.fire()
