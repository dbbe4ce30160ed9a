"""Any order of lines, polls, starts and stops, against a Console and a stream that the test moves by hand."""

from collections import Counter
from itertools import count
from types import SimpleNamespace
from unittest.mock import Mock

from hypothesis import example, given
from hypothesis import strategies as st

from webpanel.bridges.console_window import ConsoleState, Repeat, head_of
from webpanel.bridges.model import LogLine, LogPage
from webpanel.bridges.streamer.wire import StreamMessage
from webpanel.core.clock import CLOCK
from webpanel.features.console.log import ConsoleLog
from webpanel.features.console.streamed import StreamedLog

STARTS_AND_STOPS = ["start", "stop", "lose", "poll", "poll", "tick", "deliver"]
lines = st.tuples(st.sampled_from(["log", "log", "during_read"]), st.sampled_from("ab"), st.sampled_from([1, 2, 50]))


def steps(*more):
    return st.lists(lines | st.tuples(st.sampled_from([*STARTS_AND_STOPS, *more])), max_size=40)


class World:
    """Plays Unity, its bridge and the streamer's session."""

    blank_rows = 0

    def __init__(self, *, collapses=False):
        self.collapses, self.console, self.written, self.arriving, self.rows_read = collapses, [], [], [], 0
        self.in_flight, self.handlers, self.is_streaming, self.is_listening = [], {}, False, False
        self.numbers = count()
        connection = Mock(get=lambda _: self, clock=CLOCK, ask=lambda _, call, deadline: call())
        self.panel_log = ConsoleLog(connection)
        self.user = StreamedLog(connection, self.panel_log)
        self.poll()

    def run(self, script):
        for name, *arguments in script:
            getattr(self, name)(*arguments)
        self.stop()
        self.arriving = []
        self.poll()
        entries = self.panel_log.history.between(0, self.panel_log.history.last_seq + 1)
        self.gaps = [entry.message for entry in entries if entry.is_gap]
        return [entry.message for entry in entries if entry.level != "panel"]

    # The bridge

    @property
    def rows(self):
        return list(dict.fromkeys(self.console)) if self.collapses else self.console

    def newest(self, count):
        while self.arriving:
            self.log(*self.arriving.pop())
            self.deliver()
        self.rows_read += len(self.rows[-count:])
        return LogPage(len(self.rows), [LogLine("log", row, "its own wording") for row in self.rows[-count:]])

    def state(self):
        counts = Counter(self.console if self.collapses else ())
        repeats = [Repeat(head_of(row), 0, count) for row, count in counts.items() if count > 1]
        return ConsoleState("", "", "", "", True, False, self.collapses, False, repeats, 0)

    def is_noise(self, level, message):
        return False

    # The session

    def on(self, verb, handler):
        self.handlers[verb] = handler

    def request(self, *_):
        self.is_listening = True
        self.tick()
        self.deliver()
        return SimpleNamespace(result=lambda _: [])

    # The steps

    def log(self, message, times):
        self.console += [message] * times
        self.written += [message] * times
        self.in_flight += [("log", "log", 1, 1, 1, message, 0, "a stack", 0)] * times * self.is_listening

    def during_read(self, *line):
        self.arriving.append(line)

    def unheard(self):
        self.console.append(message := f"compiler {next(self.numbers)}")
        self.written.append(message)

    def clear_while_streaming(self):
        if self.is_listening:
            self.poll()
            self.console = []
            self.tick()
            self.deliver()

    def tick(self):
        self.in_flight += [("log-size", len(self.rows), len(self.rows))] * self.is_listening

    def deliver(self):
        while self.in_flight:
            verb, *fields = self.in_flight.pop(0)
            self.handlers[verb](StreamMessage(verb, list(map(str, fields))))

    def poll(self):
        self.panel_log.catch_up(on_request=True)

    def start(self):
        if not self.is_streaming:
            self.is_streaming = True
            self.user.attach(self)
            self.user.started("log")

    def stop(self):
        self.tick()
        self.deliver()
        self.lose()

    def lose(self):
        if self.is_streaming:
            self.in_flight, self.is_streaming, self.is_listening = [], False, False
            self.user.stopped("log")


@given(steps("clear_while_streaming"))
@example([("start",), ("log", "a", 2), ("during_read", "a", 1), ("poll",), ("log", "a", 2), ("lose",)])
def test_every_line_is_shown_once_and_in_order(script):
    world = World()
    assert world.run(script) == world.written and not world.gaps


@given(steps("unheard"))
def test_rows_that_the_stream_cannot_hear_are_shown_once_too(script):
    world = World()
    assert Counter(world.run(script)) == Counter(world.written) and not world.gaps


@given(steps("unheard"))
def test_collapse_changes_no_count(script):
    world = World(collapses=True)
    # Repeats are counted only now and then, but always at a start.
    shown = Counter(world.run([*script, ("start",), ("poll",)]))
    assert shown == Counter(world.written) and not world.gaps


def test_a_long_stream_is_not_read_again():
    world = World()
    assert len(world.run([("start",), ("poll",), *[("log", "a", 10), ("tick",), ("deliver",)] * 500])) == 5000
    assert world.rows_read < 500


def test_an_unseen_clear_repeats_lines_with_a_marker_and_hides_none():
    world = World()
    for step in (world.start, world.poll, lambda: world.log("a", 2), lambda: world.log("b", 1), world.stop):
        step()
    world.console = []
    assert world.run([("log", "a", 4)]) == [*"aab", *"aaaa"] and world.gaps
