"""The survey tells twins apart by their instance ids."""

from functools import partial

from mono import WRAPPERS, run

from webpanel.bridges.model import Spot
from webpanel.bridges.snippets import Grid


def check() -> None:
    for bridge in WRAPPERS:
        grid = Grid(partial(run, "Twins", bridge, "survey"))
        survey = grid.survey(colliders=True)
        assert [target.name for target in survey.targets] == ["HP / MP"] * 2, survey
        for x in (100, 700):
            hit = grid.cast(Spot((x + 100) / 1280, 520 / 720, survey.geometry))
            assert hit and hit.ref == str(2**59 + x), hit
