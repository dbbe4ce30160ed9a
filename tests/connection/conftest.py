"""A connection to a bridge that is only an object, on a clock that the test moves."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clock import ManualClock
from webpanel.bridges.capabilities import PlayControl
from webpanel.bridges.model import Status
from webpanel.connection.attention import Attention
from webpanel.connection.bridge_selector import BridgeSelector
from webpanel.connection.connection import Connection
from webpanel.core.errors import Unsupported


class ScriptedBridge:
    """`answer` is its status, and `flags` the main thread's. Each may be an error, or a function that gives one."""

    id = label = install_hint = "scripted"
    turns_clients_away = False

    def __init__(self):
        self.answer = self.flags = Status()
        self.polls = self.reports = 0

    def installed(self):
        return True

    def close(self):
        pass

    def get(self, capability):
        if capability is not PlayControl:
            raise Unsupported("The bridge cannot.")
        return self

    def status(self):
        self.polls += 1
        return _given(self.answer)

    def report(self):
        self.reports += 1
        return _given(self.flags)


def _given(outcome):
    if isinstance(outcome, Exception):
        raise outcome
    return outcome() if callable(outcome) else outcome


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def scripted():
    return ScriptedBridge()


@pytest.fixture
def attention():
    return Attention()


@pytest.fixture
def connection(tmp_path, scripted, attention, clock):
    made = Connection(tmp_path, BridgeSelector([scripted]), attention, clock)
    yield made
    made.close(0)


@pytest.fixture
def threads(clock):
    with ThreadPoolExecutor(8) as pool:
        yield pool
        clock.advance(1000)
