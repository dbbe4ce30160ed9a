"""Stopping, compiling or a second run would each wreck someone else's test run."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from webpanel.bridges.errors import BadReply
from webpanel.bridges.scripting import CodeRunner
from webpanel.bridges.snippets.play_tests import plays_tests, scene_of_run, value_of
from webpanel.bridges.verifying import TestRunner, run_under_way
from webpanel.connection.connection import Connection
from webpanel.connection.state import Snapshot
from webpanel.core.errors import Failure, Refused, Unsupported


def refuse_during_another_run(connection: Connection, project: Path, snapshot: Snapshot) -> None:
    if _bridge_knows_of_one(connection, snapshot) or (snapshot.playing and _game_is_one(connection, project)):
        raise run_under_way()


def _bridge_knows_of_one(connection: Connection, snapshot: Snapshot) -> bool:
    with suppress(Failure):
        return connection.get(TestRunner).is_testing(playing=snapshot.playing, tool=snapshot.rival)
    return False


def _game_is_one(connection: Connection, project: Path) -> bool:
    if not (scene := scene_of_run(project)):
        return False
    # A crash leaves the scene behind, so Unity has the last word.
    try:
        run = partial(value_of, connection.get(CodeRunner))
        return connection.ask("looking for a test run", lambda: plays_tests(run))
    except (Unsupported, Refused, BadReply) as failure:
        message = (
            f"The game seems to be a test run, since Assets/{scene.name} exists. Let the run finish. "
            "If it has died, delete that scene or choose to take over."
        )
        raise Refused(message, code=run_under_way().code) from failure
