"""A test run is told from a game."""

from functools import partial

from mono import WRAPPERS, run

from webpanel.bridges.snippets.play_tests import plays_tests


def check() -> None:
    for bridge in WRAPPERS:
        assert plays_tests(partial(run, "OneObject", bridge, "Code-based tests runner"))
    assert not plays_tests(partial(run, "OneObject", "uloop", "Player"))
