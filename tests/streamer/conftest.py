"""Here `unity` is opened twice for each test: with the acted streamer, and with the real one under Mono."""

from contextlib import closing
from functools import partial

import pytest

from tests.support.streaming import KINDS, Stream, open_with_streamer


def pytest_generate_tests(metafunc):
    if "open_streaming" in metafunc.fixturenames:
        only = metafunc.definition.get_closest_marker("only")
        metafunc.parametrize("open_streaming", only.args if only else KINDS, indirect=True)


@pytest.fixture
def open_streaming(request, open_unity):
    """Takes `bridges`, `playing` and any setting."""
    return partial(open_with_streamer, open_unity, request.param)


@pytest.fixture
def unity(open_streaming):
    return open_streaming()


@pytest.fixture
def stream(unity):
    with closing(Stream(unity)) as opened:
        yield opened
