"""Reading the snippets' answers, and how often they are run."""

from contextlib import suppress
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webpanel.bridges.errors import BadReply, Busy
from webpanel.bridges.model import Bounds, Geometry, Spot, Survey
from webpanel.bridges.snippets import Facts, Grid, grid, snippet
from webpanel.bridges.uloop import code
from webpanel.bridges.uloop import targets as uloop
from webpanel.core.errors import Refused, Unsupported

PLAIN = (
    "survey 1\nview\t200\t100\nui\t0\t0\t100\t50\tdrag\tCanvas/Knob\ncollider\tProps\tLevel/Box\n"
    "grid\t2\t2\t01000001\nomitted\t3\nend"
)
NAMES = st.text(st.characters(exclude_characters="\t\n"), max_size=8)


class Unity:
    def __init__(self, answer):
        self.answer, self.runs = answer, 0

    def __call__(self, _):
        self.runs += 1
        if isinstance(self.answer, Exception):
            raise self.answer
        return self.answer


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(grid, "time", clock)
    monkeypatch.setattr(snippet, "time", clock)
    return clock


def spot(x, y):
    return Spot(x, y, Geometry(20, 10))


def test_the_ui_comes_first_and_hides_the_colliders_under_it():
    found = Grid(Unity(PLAIN))
    assert found.latest is None
    survey = found.survey(colliders=False)
    assert [(t.kind, t.name, t.layer, t.draggable, t.bounds) for t in survey.targets] == [
        ("ui", "Knob", "UI", True, Bounds(0, 0, 0.5, 0.5)),
        ("collider", "Box", "Props", False, Bounds(0.5, 0.5, 0.5, 0.5)),
    ]
    assert (found.latest, survey.geometry, found.recent().omitted) == (survey, Geometry(200, 100), 3)


def test_hovering_runs_the_snippet_only_when_the_grid_is_old(clock):
    found = Grid(unity := Unity(PLAIN))
    assert found.cast(spot(1, 1)).path == "Level/Box"
    assert (found.cast(spot(0.9, 0.1)), unity.runs) == (None, 1)
    clock.now += grid.FRESH_SECONDS
    assert (found.cast(spot(0.9, 0.1)), unity.runs) == (None, 2)


@given(st.data(), st.integers(1, 12), st.integers(1, 12), st.lists(NAMES, max_size=4, unique=True))
def test_every_cell_is_outlined_and_every_point_hits_its_target(data, columns, rows, paths):
    cells = data.draw(st.lists(st.integers(0, len(paths)), min_size=columns * rows, max_size=columns * rows))
    width, height = data.draw(st.tuples(st.integers(24, 4000), st.integers(24, 4000)))
    lines = ["survey 1", f"view\t{width}\t{height}", *(f"collider\tDefault\t{path}" for path in paths)]
    found = Grid(Unity("\n".join([*lines, f"grid\t{columns}\t{rows}\t{bytes(cells).hex()}", "omitted\t0", "end"])))
    targets = found.survey(colliders=True).targets
    for target in targets:
        assert found.cast(spot(target.point.x, target.point.y)).path == target.path
    for index, number in enumerate(cells):
        x, y = (index % columns + 0.5) / columns, (index // columns + 0.5) / rows
        if number:
            assert any(target.path == paths[number - 1] and target.bounds.holds(x, y) for target in targets)
        else:
            assert found.cast(spot(x, y)) is None


@given(st.integers(0, len(PLAIN) - 1))
def test_an_answer_that_is_cut_short_is_a_bad_reply(length):
    with pytest.raises(BadReply):
        Grid(Unity(PLAIN[:length])).survey(colliders=True)


@given(st.integers(0, len(PLAIN)), st.integers(0, 4), st.text("\t\n0129-.fe²", max_size=4))
def test_a_damaged_answer_is_a_bad_reply_or_still_usable(start, removed, added):
    found = Grid(Unity(PLAIN[:start] + added + PLAIN[start + removed :]))
    with suppress(BadReply):
        assert all(t.bounds.holds(t.point.x, t.point.y) for t in found.survey(colliders=True).targets)


@pytest.mark.parametrize(
    ("error", "runs"),
    [(Refused("Compilation failed: no Physics2D"), 1), (Refused("Runtime error"), 2), (Unsupported("Disabled"), 2)],
)
def test_a_refusal_says_why_and_only_a_compile_failure_is_remembered(clock, error, runs):
    found = Grid(unity := Unity(error))
    for _ in range(2):
        with pytest.raises(type(error), match=f"^Targets cannot be found: {error}$"):
            found.survey(colliders=True)
    assert unity.runs == runs
    clock.now, unity.answer = snippet.COMPILE_PAUSE, PLAIN
    assert found.survey(colliders=True).targets


def test_other_failures_pass_unchanged():
    with pytest.raises(Busy, match=r"^Compiling$"):
        Grid(Unity(Busy("Compiling"))).survey(colliders=True)


@given(st.lists(NAMES, max_size=5))
def test_facts_keep_any_name(paths):
    lines = ["facts 1", "platform\tAndroid", *(f"selected\t{path}" for path in paths), "omitted\t0", "end"]
    facts = Facts(Unity("\n".join(lines)))
    assert (facts.platform(), facts.selection()) == ("Android", paths)


@pytest.mark.parametrize("answer", [None, PLAIN, "facts 1\nend", "facts 1\nplatform\tiOS\nselected\nomitted\t0\nend"])
def test_unreadable_facts_are_a_bad_reply(answer):
    with pytest.raises(BadReply):
        Facts(Unity(answer)).platform()


def test_uloop_rests_after_finding_no_collider_and_reads_the_platform(clock, monkeypatch):
    monkeypatch.setattr(uloop, "time", clock)
    unity = Unity("survey 1\nview\t200\t100\ngrid\t1\t1\t00\nomitted\t0\nend")
    client = SimpleNamespace(read=lambda tool, params, shape: shape(result=unity(params["Code"])))
    empty = Survey([], Geometry(200, 100))
    targets = uloop.UloopTargets(client, SimpleNamespace(survey=lambda colliders: empty), None)
    assert ([targets.survey(colliders=True) for _ in range(3)], unity.runs) == ([empty] * 3, 1)
    clock.now, unity.answer = uloop.REST_SECONDS, PLAIN
    assert [target.name for target in targets.survey(colliders=True).targets] == ["Box"]
    unity.answer = "facts 1\nplatform\tiOS\nomitted\t0\nend"
    assert code.facts(client).platform() == "iOS"
