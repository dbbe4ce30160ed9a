"""Stopping, compiling or a second run would each wreck someone else's test run."""

from contextlib import suppress
from functools import partial

from webpanel.bridges.errors import BadReply
from webpanel.bridges.scripting import CodeRunner
from webpanel.bridges.snippets.play_tests import plays_tests
from webpanel.bridges.verifying import TestRunner, run_under_way
from webpanel.connection.state import Snapshot
from webpanel.core.errors import Failure, Refused, Unsupported
from webpanel.editor import Editor

# Unity's Test Framework saves one for each Play Mode run, whoever starts it, and deletes it afterwards.
TEST_SCENES = "Assets/InitTestScene*.unity"
TIMEOUT = 30.0


def refuse_during_another_run(editor: Editor, snapshot: Snapshot) -> None:
    if _bridge_knows_of_one(editor, snapshot) or (snapshot.playing and _game_is_one(editor)):
        raise run_under_way()


def _bridge_knows_of_one(editor: Editor, snapshot: Snapshot) -> bool:
    with suppress(Failure):
        return editor.connection.get(TestRunner).is_testing(playing=snapshot.playing, tool=snapshot.rival)
    return False


def _game_is_one(editor: Editor) -> bool:
    if not (scene := next(editor.project.glob(TEST_SCENES), None)):
        return False
    # A crash leaves the scene behind, so Unity has the last word.
    try:
        run = partial(_value_of, editor.connection.get(CodeRunner))
        return editor.connection.ask("looking for a test run", lambda: plays_tests(run))
    except (Unsupported, Refused, BadReply) as failure:
        message = (
            f"The game seems to be a test run, since Assets/{scene.name} exists. Let the run finish. "
            "If it has died, delete that scene or choose to take over."
        )
        raise Refused(message, code=run_under_way().code) from failure


def _value_of(runner: CodeRunner, code: str) -> str:
    return str(runner.run(code, TIMEOUT).value)
