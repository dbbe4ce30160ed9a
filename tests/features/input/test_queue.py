"""The input queue by itself, with a sink that is only an object and a clock that the test moves."""

import math
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from tests.support.clock import Gate, ManualClock
from tests.support.waiting import eventually
from webpanel.bridges.errors import Busy, OutcomeUnknown
from webpanel.bridges.inputs import Click, Drag, Key, Look, Receipt, Release
from webpanel.connection.state import Snapshot
from webpanel.core.errors import Refused
from webpanel.core.signals import Signal
from webpanel.core.threads import start_thread
from webpanel.features.input.journal import InputJournal
from webpanel.features.input.queue import DROP_SECONDS, InputQueue
from webpanel.features.input.streamed import REST_SECONDS

TAB = "owner/a"


class FakeConnection:
    def __init__(self):
        self.clock, self.changing, self.get = ManualClock(), Signal(), Mock()
        self.project, self.add_provider = Mock(), Mock()
        self.state = Snapshot("ready", playing=True, ticking=True)

    def fresh(self, *_, **__):
        return self.state

    recent = fresh

    def change(self, **fields):
        after = replace(self.state, **fields)
        self.changing.fire(self.state, after)
        self.state = after


class FakeSink:
    """While set, `gate` holds up presses, `send_error` loses their replies, and `release_error` fails releases."""

    def __init__(self, connection):
        self.connection, self.sent, self.down = connection, [], set()
        self.gate = self.send_error = self.release_error = None
        self.opens = -math.inf

    def opens_at(self):
        return self.opens

    def send(self, given, deadline, on_sent):
        if self.gate:
            self.gate.wait()
        if self.connection.clock.now() > deadline:
            raise Busy("Too late.")
        self.sent.append(given)
        if isinstance(given, Drag) or getattr(given, "action", None) == "down":
            self.down.add(getattr(given, "code", "drag"))
        if self.send_error:
            raise self.send_error
        on_sent(self.connection.clock.now(), given)
        return Receipt()

    def release(self, ending, *, force):
        if self.release_error:
            raise self.release_error
        if self.connection.state.paused and not force:
            raise Refused("The game is paused.")
        self.sent.append(ending)
        self.down.discard(getattr(ending, "code", "drag"))


class Game:
    def __init__(self):
        self.connection = FakeConnection()
        self.clock = self.connection.clock
        self.queue = InputQueue(self.connection, Mock(), Mock(), Mock())
        self.queue.sink = self.sink = FakeSink(self.connection)

    def until(self, check):
        """Time passes only while a thread waits for it."""
        return eventually(lambda: check() or self.clock.advance(0.05 * bool(self.clock.waiting)), interval=0.001)

    def send(self, given, holder=TAB):
        # With the clock standing still, a press cannot go stale however slow the machine is.
        return self.queue.submit(holder, given).result(15)

    def release(self, code):
        self.until((receipt := self.queue.submit(TAB, Key(code, "up"))).done)
        return receipt.result()

    def close(self):
        closing = start_thread("closing", lambda: self.queue.close(self.clock.now() + 15))
        self.until(lambda: not closing.is_alive())


@pytest.fixture
def game():
    yield (made := Game())
    made.close()


@pytest.mark.parametrize("error", [OSError("Too many open files"), Busy("Busy."), OutcomeUnknown("No reply.")])
def test_a_release_that_fails_is_tried_until_it_works_and_no_press_passes_it(game, error, caplog):
    game.send(Key("KeyW", "down"))
    game.sink.release_error = error
    assert game.release("KeyW").pending
    game.until((click := game.queue.submit(TAB, Click(x=0.5, y=0.5))).done)
    assert click.exception().code == "dropped"
    game.sink.release_error = None
    game.until(lambda: not game.sink.down)
    game.send(Key("KeyA", "down"))
    assert game.sink.sent == [Key("KeyW", "down"), Key("KeyW", "up"), Key("KeyA", "down")]
    assert len(caplog.records) == isinstance(error, OSError)


@pytest.mark.parametrize(("owner", "name"), [(InputJournal, "note"), (InputQueue, "_ready")])
def test_nothing_unexpected_ends_the_thread(game, monkeypatch, owner, name):
    def fail_once(*_):
        monkeypatch.undo()
        raise OSError("Too many open files")

    game.send(Key("KeyW", "down"))
    monkeypatch.setattr(owner, name, fail_once)
    game.until(game.queue.submit(TAB, Key("KeyW", "up")).done)
    game.send(Key("KeyA", "down"))
    assert game.sink.down == {"KeyA"}


def test_input_behind_a_stuck_one_is_merged_and_dropped_once_it_is_stale(game):
    game.sink.gate = gate = Gate()
    game.queue.submit(TAB, Key("KeyQ"))
    assert gate.reached.wait(15)
    stale = game.queue.submit(TAB, Key("KeyW"))
    game.clock.advance(DROP_SECONDS + 0.1)
    moves = [game.queue.submit(TAB, Look(dx=1)) for _ in range(3)]
    gate.opened.set()
    assert stale.exception(15).code == "dropped" and moves[0].result(15) == Receipt()
    assert game.sink.sent == [Look(dx=3)]


def test_a_release_passes_presses_that_the_sink_holds_back_unless_it_is_a_modifier(game):
    for code in ("KeyW", "ShiftLeft"):
        game.send(Key(code, "down"))
    game.clock.advance(1)
    game.sink.opens = game.clock.now() + 1
    _, shift, w = (game.queue.submit(TAB, given) for given in (Key("KeyA"), Key("ShiftLeft", "up"), Key("KeyW", "up")))
    w.result(15)
    game.until(shift.done)
    assert game.sink.sent[2:] == [Key("KeyW", "up"), Key("KeyA"), Key("ShiftLeft", "up")]


def test_stop_and_play_during_a_press_releases_it_before_the_next_run_gets_input(game):
    game.sink.gate = gate = Gate()
    game.queue.submit(TAB, Key("KeyW", "down"))
    assert gate.reached.wait(15)
    game.connection.change(playing=False)
    game.connection.change(playing=True)
    again = game.queue.submit(TAB, Key("KeyW", "down"))
    gate.opened.set()
    game.until(again.done)
    assert [key.action for key in game.sink.sent] == ["down", "up", "down"] and game.queue.holds_for("owner")


def test_a_release_waits_out_a_pause(game):
    game.send(Key("KeyW", "down"))
    game.connection.change(paused=True)
    assert game.release("KeyW").pending
    later = game.clock.now() + 1
    game.until(lambda: game.clock.now() > later)
    assert game.sink.down == {"KeyW"}
    game.connection.change(paused=False)
    game.until(lambda: not game.sink.down)


def test_closing_during_a_pause_forces_keys_up_though_a_drag_cannot_end(game):
    for given in (Drag(x=0.5, y=0.5, phase="start"), Key("KeyW", "down"), Key("KeyA", "down")):
        game.send(given)
    game.connection.change(paused=True)
    game.close()
    assert game.sink.down == {"drag"}


def test_a_press_with_no_reply_is_released_by_the_sink_that_took_it(game):
    game.sink.send_error = OutcomeUnknown("No reply.")
    with pytest.raises(OutcomeUnknown):
        game.send(Key("KeyW", "down"))
    game.queue.sink = other = FakeSink(game.connection)
    game.send(Key("KeyA", "down"))
    game.until(game.queue.submit(TAB, Release()).done)
    assert (game.sink.sent, other.sent) == tuple([Key(code, "down"), Key(code, "up")] for code in ("KeyW", "KeyA"))


def test_unity_is_kept_ready_for_input_while_something_is_held_and_for_a_while_after(game):
    streamed = game.queue.streamed
    assert not streamed.wants_ticks
    game.send(Key("KeyW", "down"))
    pressed_at = game.clock.now()
    game.until(lambda: game.clock.now() > pressed_at + REST_SECONDS + 1)
    assert streamed.wants_ticks
    game.send(Key("KeyW", "up"))
    game.until(lambda: not streamed.wants_ticks)
