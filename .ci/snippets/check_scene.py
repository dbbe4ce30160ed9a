"""The survey and the facts, on a flat scene, read as the panel reads them."""

from functools import partial

from mono import WRAPPERS, run

from webpanel.bridges.model import Bounds, Spot
from webpanel.bridges.snippets import Facts, Grid


def check_plain(bridge: str) -> None:
    grid = Grid(partial(run, "Scene", bridge, "plain"))
    survey = grid.survey(colliders=True)
    assert [(target.kind, target.path, target.draggable) for target in survey.targets] == [
        ("ui", "Hud/List/Volume", True),
        ("ui", "Hud/Play now", False),
        ("ui", "Menu/Back", False),
        ("collider", "Level/Coin", False),
        ("collider", "Level/Wall", False),
    ], survey
    areas = [(250, 620, 49, 50), (0, 0, 100, 100), (1000, 620, 100, 100), (500, 320, 100, 100), (400, 120, 400, 400)]
    for target, (x, y, width, height) in zip(survey.targets, areas, strict=True):
        assert target.bounds == Bounds(x / 1280, y / 720, width / 1280, height / 720), target
    hit = grid.cast(Spot(550 / 1280, 370 / 720, survey.geometry))
    assert hit and (hit.path, hit.layer) == ("Level/Coin", "Default"), hit

    facts = Facts(partial(run, "Scene", bridge, "plain"))
    assert (facts.platform(), facts.selection()) == ("StandaloneLinux64", ["Hud/Play now", "Level"])


def check_extremes(bridge: str) -> None:
    crowded = Grid(partial(run, "Scene", bridge, "crowded")).look()
    assert crowded.omitted == 805 - len(crowded.widgets) - len(crowded.colliders) > 0
    assert crowded.widgets[0].path.endswith("399") and crowded.colliders[0].path == "Level/Coin"
    assert 100 < len(Facts(partial(run, "Scene", bridge, "crowded")).selection()) < 800
    blind = Grid(partial(run, "Scene", bridge, "no camera")).look()
    assert blind.widgets and not blind.colliders


def check_text_and_world_canvases(bridge: str) -> None:
    found = Grid(partial(run, "Scene", bridge, "text")).look()
    assert [(widget.path, widget.text) for widget in found.widgets[1:]] == [
        ("Hud/Play now", "Play List<int>"),
        ("Menu/Back", ""),
        ("Near/Open", "攻撃 <b>"),
        ("Far/Open", "攻撃 <b>"),
    ], found.widgets
    assert found.widgets[-1].area == Bounds(500, 520, 100, 100)
    labels = [(label.path, label.text) for label in found.labels]
    assert labels == [("Hud/Story", "a" * 199 + "…"), ("Sign", "攻撃 <b>")], labels


def check_panels(bridge: str) -> None:
    found = Grid(partial(run, "Scene", bridge, "panels")).look()
    assert [(widget.path, widget.element, widget.use, widget.text) for widget in found.widgets[:-3]] == [
        ("Shop", "Slider", "drag", ""),
        ("Shop", "password", "click", ""),
        ("Shop", "Button (2)", "click", "Sell"),
        ("Shop", "Button", "click", "Buy"),
    ], found.widgets
    assert [widget.area for widget in found.widgets[:2]] == [Bounds(200, 200, 50, 40), Bounds(200, 200, 100, 40)]
    assert [label.text for label in found.labels] == ["Steal"]


def check() -> None:
    for bridge in WRAPPERS:
        check_plain(bridge)
    check_extremes("unity-cli")
    check_text_and_world_canvases("uloop")
    check_panels("unity-mcp")
