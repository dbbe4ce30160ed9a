import gc
import os
import sys
import zlib
from contextlib import ExitStack

import pytest
from hypothesis import settings

from tests.support.command import Shell
from tests.support.panel import Guest, Panel, sandbox_folder, share_host
from tests.support.simulated import SimulatedEditor

# Each test starts several processes, which would otherwise compile the whole package.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# At the default, much of the time that loading the tests takes goes to collecting garbage.
gc.set_threshold(50_000, 20, 20)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes ten seconds or more, so a parallel run starts it first")
    config.addinivalue_line("markers", "only(kind): a streamer test that is for acted or mono alone")


def pytest_collection_modifyitems(config, items):
    """A parallel run mixes the folders, always in the same way, so that tests that wait overlap those that compute."""
    if hasattr(config, "workerinput"):
        items.sort(key=lambda item: (not item.get_closest_marker("slow"), zlib.crc32(item.nodeid.encode())))


@pytest.fixture
def sandbox():
    """Stands in for the machine: the panel discovers no Editor outside it."""
    with sandbox_folder() as folder:
        yield folder


@pytest.fixture
def open_unity(sandbox):
    """Starts simulated Editors. A test fails if the panel did anything to one that a good guest would not."""
    started = []
    with ExitStack() as stack:

        def start(name="Sky Garden", **options):
            started.append(stack.enter_context(SimulatedEditor(sandbox / name, sandbox, **options)))
            return started[-1]

        yield start
        assert [violation for unity in started for violation in unity.violations()] == []


@pytest.fixture
def unity(open_unity):
    return open_unity()


@pytest.fixture
def panel(sandbox, open_unity):
    # It depends on open_unity so that it stops first, while the Editors can still take its releases.
    sharing = ("--share-host", share_host(), "--share-port", 0, "--allow-host", "game.test")
    with Panel(sandbox, *sharing, forked=True) as running:
        yield running
        running.stop()
        assert not running.stderr(), running.stderr()


@pytest.fixture
def webpanel(sandbox):
    return Shell(sandbox)


@pytest.fixture
def editor(panel, unity):
    return panel.add(unity.project)


@pytest.fixture
def invite(panel, editor):
    guests = []

    def make_link(role, **options):
        guests.append(Guest(panel, editor, role, **options))
        return guests[-1]

    yield make_link
    for guest in guests:
        guest.http.close()
