"""Targets and hovering, from one run of the survey through a bridge."""

import time

from webpanel.bridges.model import Hit, Spot, Survey
from webpanel.bridges.snippets.reading import SurveyReading, read
from webpanel.bridges.snippets.snippet import VERSION, Run, Snippet, source_of

FRESH_SECONDS = 3.0
# The streamer's targets part is made of these too.
SURVEY_FILES = tuple(
    f"survey/{name}" for name in ("members", "naming", "widgets", "canvases", "panels", "colliders", "answer")
)
LONGEST_ANSWER = 16_384  # unity-cli's
# uloop takes a block for one statement, and leaves literals alone in text that holds $".
CODE = f"""// webpanel survey {VERSION}
{{
var plain = System.Globalization.CultureInfo.InvariantCulture;
{source_of(*SURVEY_FILES)}
return $"{{AllAtOnce(Survey({LONGEST_ANSWER}, null))}}";
}}"""


class Grid:
    def __init__(self, run: Run) -> None:
        self.latest: Survey | None = None
        self._snippet = Snippet("survey", run, "Targets cannot be found", CODE)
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
        self.latest = found.survey()
        return found
