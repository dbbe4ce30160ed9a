"""Nothing unexpected ends the input thread."""

import time

import pytest

from tests.support.waiting import eventually
from webpanel.bridges.finders import finders
from webpanel.bridges.inputs import Key
from webpanel.bridges.places import Places
from webpanel.bridges.uloop.keyboard import UloopKeyboard
from webpanel.editor import Editor
from webpanel.features.input.journal import InputJournal
from webpanel.features.input.queue import InputQueue


@pytest.mark.parametrize(("owner", "name"), [(UloopKeyboard, "key"), (InputJournal, "note"), (InputQueue, "_ready")])
def test_a_key_is_released_and_input_goes_on_after_an_error(sandbox, unity, monkeypatch, owner, name):
    found_by = finders(Places.of(sandbox, {})).values()
    editor = Editor(unity.project, found_by, sandbox / "scratch", "token")

    def fail_once(*_):
        monkeypatch.undo()
        raise OSError("Too many open files")

    try:
        eventually(lambda: editor.connection.fresh().calm)
        editor.input.submit("owner/a", Key("KeyW", "down")).result(30)
        monkeypatch.setattr(owner, name, fail_once)
        editor.input.submit("owner/a", Key("KeyW", "up")).exception(30)
        eventually(lambda: not unity.state()["held_keys"])
        editor.input.submit("owner/a", Key("KeyA", "down")).result(30)
        assert unity.state()["held_keys"] == ["A"]
    finally:
        editor.close(time.monotonic() + 5)
