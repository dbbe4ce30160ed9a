"""The targets part. Both requests are answered with one field: the text that snippets/survey/answer.cs describes.

survey id      the whole view, a little in each tick
probe id x y   one pixel, at once. The point is in fractions of the Game view, from its top left
"""

from concurrent.futures import Future

from webpanel.bridges.model import Hit, Point, Probed, Spot
from webpanel.bridges.snippets.grid import SURVEY_FILES
from webpanel.bridges.snippets.reading import SurveyReading, read
from webpanel.bridges.snippets.snippet import split
from webpanel.bridges.streamer.session import StreamSession
from webpanel.bridges.streamer.source import PartSource

TARGETS = PartSource(
    "targets",
    (*(f"../../snippets/{name}.cs" for name in SURVEY_FILES), "targets/requests.cs"),
    "Targets and hovering go through the bridge",
)


def ask_survey(session: StreamSession) -> Future[list[str]]:
    return session.request(TARGETS.name, "survey")


def ask_probe(session: StreamSession, at: Point) -> Future[list[str]]:
    return session.request(TARGETS.name, "probe", at.x, at.y)


def in_view(spot: Spot) -> Point:
    """A polled picture can start below the top of the view."""
    x, y = spot.pixel
    return Point(x / spot.geometry.width, y / (spot.geometry.top + spot.geometry.height))


def reading_of(answer: list[str]) -> SurveyReading:
    return read(split("survey", answer[0] if answer else None))


def probed_of(answer: list[str], at: Point) -> Probed:
    found = reading_of(answer)
    hits = [widget.target(found.view).as_hit() for widget in found.widgets]
    hits += [Hit("collider", it.path, it.layer, it.distance, it.identity.ref) for it in found.colliders]
    labels = [label.as_hit() for label in found.label_targets(found.view)]
    return Probed(Point(*found.view.pixel(at.x, at.y)), next(iter(hits), None), next(iter(labels), None))
