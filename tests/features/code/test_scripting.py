from unittest.mock import Mock

import pytest

from webpanel.bridges.errors import Busy
from webpanel.core.errors import Cancelled
from webpanel.core.signals import Changed
from webpanel.features.code import running
from webpanel.features.jobs.jobs import Job


def test_cancelling_a_snippet_that_was_turned_away_spares_the_one_that_runs(monkeypatch):
    def ask_twice(label, call):
        with pytest.raises(Busy):
            call()
        job.cancel()
        return call()

    job, editor = Job("run-code", "C# snippet", None, Changed()), Mock()
    editor.connection.ask, editor.connection.lacks.return_value = ask_twice, None
    unity = editor.connection.get()
    unity.run.side_effect = Busy("Unity is running another client's snippet.")
    monkeypatch.setattr(running, "CodeHistory", Mock())
    with pytest.raises(Cancelled):
        running.run_code(editor, job, "Spawn();", 1)
    assert (unity.run.call_count, unity.stop.call_count) == (1, 0)
