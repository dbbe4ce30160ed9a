"""Targets and hovering, from survey.cs."""

import time

from webpanel.bridges.model import Hit, Spot, Survey
from webpanel.bridges.snippets.reading import SurveyReading, read
from webpanel.bridges.snippets.snippet import Run, Snippet

FRESH_SECONDS = 3.0


class Grid:
    def __init__(self, run: Run) -> None:
        self.latest: Survey | None = None
        self._snippet = Snippet("survey", run, "Targets cannot be found")
        self._reading: SurveyReading | None = None
        self._read_at = 0.0

    def survey(self, *, colliders: bool) -> Survey:
        """One constant snippet finds both kinds, so colliders come whether or not they were asked for."""
        self.look()
        assert self.latest
        return self.latest

    def cast(self, at: Spot) -> Hit | None:
        """Like a physics ray, it passes through the UI."""
        found = self.recent()
        return found.collider_at(*found.view.pixel(at.x, at.y))

    def recent(self) -> SurveyReading:
        if self._reading and time.monotonic() - self._read_at < FRESH_SECONDS:
            return self._reading
        return self.look()

    def look(self) -> SurveyReading:
        found = read(self._snippet.rows())
        self._reading, self._read_at = found, time.monotonic()
        self.latest = Survey(found.ui_targets(found.view) + found.collider_targets(found.view), found.view)
        return found
