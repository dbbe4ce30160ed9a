"""Targets and hovering from the streamer, with no turn on the bridge. Each question gives None while it is off."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from webpanel.bridges.capabilities import Raycast, Targets
from webpanel.bridges.errors import BadReply, Busy, NeverRan, OutcomeUnknown
from webpanel.bridges.inputs import Position
from webpanel.bridges.model import Hit, Point, Probed, Spot, Survey
from webpanel.bridges.streamer import targets as part
from webpanel.bridges.streamer.session import StreamSession
from webpanel.connection.connection import PATIENCE, Connection
from webpanel.core.errors import Failure
from webpanel.core.signals import Changed
from webpanel.core.threads import start_thread, surviving
from webpanel.features.picture.hub import FrameHub

# Between two surveys for the outlines. Reading one costs the panel some milliseconds.
REST_SECONDS = 0.2

T = TypeVar("T")
Question = Callable[[StreamSession], Future[list[str]]]


class StreamedTargets:
    sources = (part.TARGETS,)
    replaces = (Targets, Raycast)
    wants_ticks = False  # whoever sees outlines watches the picture, which wants them

    def __init__(self, connection: Connection, frames: FrameHub, keep: Callable[[Survey, float], None]) -> None:
        """`keep` hears of each survey, and of when it was asked for."""
        self.wants_changed = Changed()
        self._connection, self._frames, self._keep = connection, frames, keep
        self._attached: StreamSession | None = None
        self._session: StreamSession | None = None
        self._stopped = threading.Event()
        self._last: tuple[list[str], Survey] | None = None

    @property
    def running(self) -> bool:
        return self._session is not None

    def attach(self, session: StreamSession) -> None:
        self._attached = session

    def started(self, part: str) -> None:
        self._session, self._stopped = self._attached, threading.Event()
        start_thread("streamed targets", partial(self._follow, self._stopped))

    def stopped(self, part: str) -> None:
        self._session = None
        self._stopped.set()
        self._connection.replan()

    def survey(self) -> Survey | None:
        asked_at = self._connection.clock.now()
        if survey := self._ask(part.ask_survey, self._survey_of):
            self._keep(survey, asked_at)
        return survey

    def probe(self, at: Position) -> Probed | None:
        spot = None if at.frame is None else Spot(at.x, at.y, self._frames.geometry_of(at.frame))
        point = part.in_view(spot) if spot else Point(at.x, at.y)
        found = self._ask(partial(part.ask_probe, at=point), partial(part.probed_of, at=point))
        return replace(found, pixel=Point(*spot.pixel)) if found and spot else found

    def hit(self, spot: Spot) -> Future[Hit | None]:
        """What is there before whatever is sent next. It never fails: a click needs no name."""
        found, point, session = Future[Hit | None](), part.in_view(spot), self._session

        def settle(reply: Future[list[str]]) -> None:
            hit = None
            with suppress(Failure):
                hit = part.probed_of(reply.result(), point).hit
            found.set_result(hit)

        with suppress(NeverRan):
            if session:
                part.ask_probe(session, point).add_done_callback(settle)
                return found
        found.set_result(None)
        return found

    def _ask(self, question: Question, read: Callable[[list[str]], T]) -> T | None:
        if not (session := self._session):
            return None
        try:
            if wait([reply := question(session)], PATIENCE).done:
                return read(reply.result())
        except BadReply as error:
            session.give_up(part.TARGETS.name, str(error))
            return None
        except (NeverRan, OutcomeUnknown):
            return None
        raise Busy("Unity did not say what is in the picture. It may be busy, or showing a dialog.")

    def _survey_of(self, answer: list[str]) -> Survey:
        last = self._last
        if last is None or last[0] != answer:
            self._last = last = answer, part.reading_of(answer).survey()
        return last[1]

    def _follow(self, stopped: threading.Event) -> None:
        """Keeps the outlines up with the picture."""
        surveyed_at = -math.inf
        while not stopped.wait(REST_SECONDS):
            if self._frames.moved_at >= surveyed_at and any(viewer.overlay for viewer in self._frames.viewers):
                with surviving("Following the targets"), suppress(Busy):
                    asked_at = self._connection.clock.now()
                    self.survey()
                    # A frame is taken a little before it arrives.
                    surveyed_at = asked_at - REST_SECONDS
