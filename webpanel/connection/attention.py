"""Who is looking at an Editor."""

from enum import IntEnum

from webpanel.core.clock import CLOCK, Clock
from webpanel.core.signals import Changed

API_SECONDS = 60.0


class Interest(IntEnum):
    NONE = 0
    GLANCE = 1  # a card, a hidden tab or a script
    CLOSE = 2  # the Editor's own page, in view


class Attention:
    def __init__(self, clock: Clock = CLOCK) -> None:
        self._clock = clock
        self.changed = Changed()
        self._pages: dict[object, Interest] = {}
        self._api_until = 0.0
        self.lingers = True  # whether an API call keeps up the interest for a while

    @property
    def interest(self) -> Interest:
        from_api = Interest.GLANCE if self._clock.now() < self._api_until else Interest.NONE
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
        lapses, self._api_until = self._api_until, self._clock.now() + API_SECONDS
        if self._clock.now() >= lapses:
            self.changed.fire()
