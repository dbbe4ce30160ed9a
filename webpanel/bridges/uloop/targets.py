"""What can be clicked. uloop's own rays see no 2D collider."""

import math
import time
from collections.abc import Callable
from functools import partial

from webpanel.bridges.errors import BadReply, NeverRan
from webpanel.bridges.model import Hit, Spot, Survey
from webpanel.bridges.snippets import Grid
from webpanel.bridges.snippets.reading import SurveyReading
from webpanel.bridges.uloop.client import UloopClient
from webpanel.bridges.uloop.code import run
from webpanel.bridges.uloop.picture import UloopPicture
from webpanel.bridges.uloop.pointer import UloopMouse
from webpanel.core.errors import Refused

# Many scenes have no collider at all, but the next one may.
REST_SECONDS = 15.0


class UloopTargets:
    """uloop's own targets and ray, or the snippet's colliders for as long as uloop's grid finds none."""

    def __init__(self, client: UloopClient, picture: UloopPicture, mouse: UloopMouse) -> None:
        self._picture, self._mouse = picture, mouse
        self._grid = Grid(partial(run, client))
        self._blind = False
        self._resting_until = -math.inf

    def survey(self, *, colliders: bool) -> Survey:
        own = self._picture.survey(colliders=colliders)
        if not colliders:
            return own
        self._blind = not any(target.kind == "collider" for target in own.targets)
        if found := self._consult(self._grid.look):
            return Survey(own.targets + found.collider_targets(own.geometry), own.geometry)
        return own

    def cast(self, at: Spot) -> Hit | None:
        if found := self._consult(self._grid.recent):
            return found.collider_at(*at.pixel)
        return self._mouse.cast(at)

    def _consult(self, read: Callable[[], SurveyReading]) -> SurveyReading | None:
        if not self._blind or time.monotonic() < self._resting_until:
            return None
        self._resting_until = time.monotonic() + REST_SECONDS
        try:
            found = read()
        except NeverRan:
            self._resting_until = -math.inf
            raise
        except (Refused, BadReply):
            # A disabled tool is among these. What uloop found by itself still stands.
            return None
        if not found.colliders:
            return None
        self._resting_until = -math.inf
        return found
