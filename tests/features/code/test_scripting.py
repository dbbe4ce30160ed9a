from unittest.mock import Mock

import pytest

from webpanel.bridges.errors import Busy
from webpanel.core.clock import CLOCK
from webpanel.core.errors import Cancelled
from webpanel.core.signals import Changed
from webpanel.features.code import running
from webpanel.features.jobs.jobs import Job


def test_cancelling_a_snippet_that_was_turned_away_spares_the_one_that_runs():
    def ask_twice(label, call):
        with pytest.raises(Busy):
            call()
        job.cancel()
        return call()

    job, connection = Job("run-code", "C# snippet", Changed(), CLOCK), Mock()
    connection.ask, connection.lacks.return_value = ask_twice, None
    unity = connection.get()
    unity.run.side_effect = Busy("Unity is running another client's snippet.")
    with pytest.raises(Cancelled):
        running.run_code(connection, Mock(), Mock(), job, "Spawn();", 1)
    assert (unity.run.call_count, unity.stop.call_count) == (1, 0)
