"""Targets and hovering over the stream."""

import pytest

from webpanel.bridges.model import Geometry, Point, Spot
from webpanel.bridges.streamer import targets as part

WAIT = 15


@pytest.fixture
def session(unity, stream):
    unity.order("targets.build")
    opened = stream.open()
    opened.start()
    stream.run(part.TARGETS)
    return opened


def survey_of(session):
    return part.reading_of(part.ask_survey(session).result(WAIT)).survey()


def probe(session, point):
    return part.probed_of(part.ask_probe(session, point).result(WAIT), point)


def test_twins_have_their_own_identities_and_text_is_read(session):
    survey = survey_of(session)
    trees = [target for target in survey.targets if target.path == "Level/Tree"]
    assert len({tree.ref for tree in trees}) == 2
    for tree in trees:
        hit = probe(session, tree.point).hit
        assert (hit.kind, hit.ref) == ("collider", tree.ref) and hit.distance > 1

    button = next(target for target in survey.targets if target.name == "RestartButton")
    assert button.text == "Restart" and probe(session, button.point).hit == button.as_hit()
    score = next(label for label in survey.labels if label.name == "Score")
    found = probe(session, score.point)
    assert (found.hit, found.label.text) == (None, "Score 0")
    assert probe(session, Point(1, 1)).pixel == Point(survey.geometry.width - 0.5, survey.geometry.height - 0.5)


@pytest.mark.only("mono")
def test_hovering_finds_what_falls_between_the_grids_rays(session):
    survey = survey_of(session)
    assert "Needle" not in [target.name for target in survey.targets]
    picture = Geometry(survey.geometry.width, survey.geometry.height - 40, top=40)
    for x, expected in [(640, None), (641, "Level/Needle"), (642, "Level/Needle"), (643, None)]:
        spot = Spot(*picture.fraction(x + 0.5, survey.geometry.height - 650), picture)
        hit = probe(session, part.in_view(spot)).hit
        assert (hit and hit.path) == expected


@pytest.mark.only("mono")
def test_a_long_survey_is_spread_over_ticks_and_answers_all_who_asked(unity, session):
    session.keep_awake(True)
    unity.order("targets.crowd", 60)
    for reply in [part.ask_survey(session) for _ in range(3)]:
        assert sum(label.text == "slow" for label in part.reading_of(reply.result(WAIT)).labels) == 60
    assert unity.order("targets.most_in_one_tick") <= 10
