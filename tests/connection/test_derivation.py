"""The state that follows from a status and the panel's own work."""

import pytest

from webpanel.bridges.errors import NoAnswer
from webpanel.bridges.model import Dialog, Status
from webpanel.connection.budget import Rank
from webpanel.connection.derivation import Absent, Answered, Silent, completed, state_of
from webpanel.connection.scheduler import BACKGROUND, Turn, Workload
from webpanel.connection.state import Snapshot

NOW = 100.0
PLAYING = Snapshot("ready", playing=True)
IDLE, JOB = Workload(), Workload(job="Verify")
ASKED = Workload(Turn(Rank.ACTION, "a snippet", 0, started=NOW - 1))
POLLING = Workload(Turn(Rank.SPARE, BACKGROUND, 0, started=NOW - 2))
DIALOG = Dialog("Save?", "", ("Yes",))


@pytest.mark.parametrize(
    ("seen", "work", "state", "words", "playing"),
    [
        (Answered(Status(paused=True), False), IDLE, "ready", "", False),
        (Answered(Status(tool="compile"), True), IDLE, "busy", "Another client is running compile", False),
        (Answered(Status(tool="eval"), False), ASKED, "busy", "Running a snippet", False),
        (Answered(Status(tool="screenshot", playing=True), False), POLLING, "ready", "", True),
        (Answered(Status(compiling=True, tool="compile"), True), JOB, "compiling", "Running Verify", False),
        (Answered(Status(stalled_seconds=9), False, stuck_for=2), IDLE, "blocked", "dialog", False),
        (Answered(Status(stalled_seconds=9), False, stuck_for=2), JOB, "busy", "Running Verify", False),
        (Answered(Status(dialog=DIALOG), False), JOB, "blocked", "Save?", False),
        (Answered(Status(starting=True), False), IDLE, "reloading", "starting up", True),
        (Absent(1, is_open=True), IDLE, "reloading", "reconnects", True),
        (Absent(1, is_open=True, install_hint="Add one."), IDLE, "no-bridge", "Add one.", False),
        (Absent(1), JOB, "not-running", "Open this project", False),
        (Silent(), IDLE, "not-responding", "dialog", True),
    ],
)
def test_each_state(seen, work, state, words, playing):
    found = state_of(seen, work, PLAYING, NOW)
    assert (found.state, found.playing, found.paused) == (state, playing, False) and words in found.detail


def test_a_partial_status_shows_a_stall_by_our_own_unanswered_call():
    partial = Status(partial=True)
    assert not state_of(completed(partial, Status(), POLLING, False, NOW), POLLING, PLAYING, NOW).calm
    assert state_of(completed(partial, Status(), ASKED, False, NOW), ASKED, PLAYING, NOW).ticking
    assert state_of(completed(partial, NoAnswer("No."), IDLE, False, NOW), IDLE, PLAYING, NOW).state == "blocked"
