from hypothesis import given
from hypothesis import strategies as st

from webpanel.bridges.model import LogLine, LogPage
from webpanel.features.console import tail
from webpanel.features.console.tail import Tail

bursts = st.lists(st.lists(st.sampled_from("ab"), max_size=80), max_size=12)


class Console:
    def __init__(self, *messages):
        self.lines, self.arriving, self.tail = [], [], Tail()
        self.log(*messages)

    def log(self, *messages):
        self.lines += [LogLine("log", message) for message in messages]

    def newest(self, count):
        if self.arriving:
            self.log(*self.arriving.pop(0))
        return LogPage(len(self.lines), self.lines[-count:])

    def read(self):
        self.update = self.tail.read(self.newest)
        return [line.message for line in self.update.lines]


@given(bursts)
def test_a_growing_console_is_read_exactly_even_as_lines_arrive_between_requests(arriving):
    console, seen = Console(), []
    console.arriving = list(arriving)
    while console.arriving:
        seen += console.read()
        assert not console.update.restarted and not console.update.skipped
    assert seen == [message for burst in arriving for message in burst]


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 60)), max_size=12))
def test_each_clear_is_reported_and_no_line_is_repeated(steps):
    console, number = Console(), 0
    for clear, count in steps:
        had_lines = bool(console.lines)
        if clear:
            console.lines = []
        new = [str(number := number + 1) for _ in range(count)]
        console.log(*new)
        assert console.read() == new
        assert console.update.restarted == (clear and had_lines)


def test_compiler_messages_that_unity_drops_cause_no_repeats():
    error = "Assets/A.cs(3,1): error CS1002: ; expected"
    console = Console("one", error, "two")
    console.read()
    console.lines = [line for line in console.lines if line.message != error]
    console.log("three")
    assert (console.read(), console.update.restarted) == (["three"], False)


def test_a_shorter_rerun_of_the_same_lines_is_new():
    console = Console("start", "ready", "hit")
    console.read()
    console.lines = console.lines[:2]
    assert (console.read(), console.update.restarted) == (["start", "ready"], True)


def test_more_than_can_be_read_at_once_is_a_counted_gap(monkeypatch):
    monkeypatch.setattr(tail, "MAX_READ_LINES", 100)
    console = Console("first")
    console.read()
    console.log(*map(str, range(250)))
    assert (console.read(), console.update.skipped) == (list(map(str, range(150, 250))), 150)
    console.log("next")
    assert (console.read(), console.update.restarted) == (["next"], False)
