"""The core's contract: it connects once, ticks only while asked, and one stop puts everything back."""

import queue
import socket
from contextlib import contextmanager

import pytest

from tests.support.waiting import eventually
from webpanel.bridges.streamer import wire
from webpanel.bridges.streamer.invitation import Invitation
from webpanel.bridges.streamer.source import CORE, NOT_PLAYING, STARTED, PartSource
from webpanel.core.errors import Refused


@pytest.fixture
def unity(open_streaming):
    return open_streaming(tick=0.1, focused=False, run_in_background=False)


def address_file(unity):
    return unity.project / "Temp" / "webpanel-streamer"


def is_put_back(unity):
    return eventually(lambda: not unity.order("held"))


def signals_over_three_ticks(unity):
    before = unity.order("ticks")
    after = eventually(lambda: (now := unity.order("ticks"))["ticks"] >= before["ticks"] + 3 and now)
    return after["signals"] - before["signals"]


class BarePanel:
    """A panel's socket, which sends what it is told to and never pings."""

    def __init__(self, connection, stream):
        self.connection, self.stream = connection, stream

    def send(self, *fields):
        self.connection.sendall(wire.encode(*fields))

    def next(self, verb):
        return eventually(lambda: (message := wire.read(self.stream)).verb == verb and message, interval=0).fields

    def hang_up(self):
        self.connection.shutdown(socket.SHUT_RDWR)


@contextmanager
def bare_panel(unity):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(15)
        address_file(unity).write_text(f"{listener.getsockname()[1]} secret")
        assert unity.run_snippet(CORE.code) == STARTED
        with listener.accept()[0] as connection, connection.makefile("rb") as stream:
            connection.settimeout(15)
            assert wire.read(stream) == ("hello", ["1", "secret"], b"")
            yield BarePanel(connection, stream)


ENDINGS = {
    "reload": lambda unity, panel: unity.reload(0.01),
    "stop": lambda unity, panel: unity.set_playing(False),
    "quit": lambda unity, panel: unity.order("quit"),
    "asked": lambda unity, panel: panel.send("stop"),
    "The panel fell silent.": lambda unity, panel: None,
    None: lambda unity, panel: panel.hang_up(),
}


@pytest.mark.parametrize("reason", ENDINGS, ids=["reload", "stop", "quit", "asked", "silent panel", "lost panel"])
def test_each_ending_puts_everything_back(unity, reason):
    with bare_panel(unity) as panel:
        panel.send("awake", 1)
        eventually(lambda: signals_over_three_ticks(unity) >= 3)
        eventually(lambda: unity.order("held")["thread"] == 3)
        ENDINGS[reason](unity, panel)
        assert reason is None or panel.next("bye") == [reason]
        assert is_put_back(unity)


def test_closing_the_editor_says_bye(unity):
    with bare_panel(unity) as panel:
        unity.close()
        assert panel.next("bye") == ["quit"]


def test_unity_is_woken_only_while_the_panel_asks(unity, stream):
    session = stream.open()
    session.start()
    assert signals_over_three_ticks(unity) == 0
    assert eventually(lambda: session.ticks_per_second) and session.frames_per_second == 0
    session.keep_awake(True)
    assert eventually(lambda: session.frames_per_second)
    assert signals_over_three_ticks(unity) > 0
    session.keep_awake(False)
    eventually(lambda: signals_over_three_ticks(unity) == 0)
    assert "runInBackground" not in unity.order("held")


def test_the_file_is_deleted_and_works_once(unity):
    with bare_panel(unity) as panel:
        assert not address_file(unity).exists()
        assert "FileNotFound" in unity.run_snippet(CORE.code)
        assert panel.next("bye") == ["replaced"]
    assert is_put_back(unity)


@pytest.mark.parametrize("text", ["", "port token"])
def test_an_unreadable_file_leaves_nothing_behind(unity, text):
    address_file(unity).write_text(text)
    unity.run_snippet(CORE.code)
    assert is_put_back(unity) and not address_file(unity).exists()


def test_a_wrong_token_is_hung_up_on(unity):
    with Invitation(unity.project) as invitation:
        port, token = address_file(unity).read_text().split(" ")
        address_file(unity).write_text(f"{port} {'x' * len(token)}")
        assert unity.run_snippet(CORE.code) == STARTED
        with pytest.raises(Refused):
            invitation.accept(0.5)
    assert is_put_back(unity)


def test_a_message_over_the_limit_stops_it(unity):
    for lengths in ((wire.MAX_OUTGOING + 1, 0), (2**32 - 1, 0), (0, 0), (4, 1)):
        with bare_panel(unity) as panel:
            panel.send("unknown", "x" * (wire.MAX_OUTGOING - len("unknown\t")))
            panel.send("ping")
            assert panel.next("pong") == []
            panel.connection.sendall(wire.LENGTHS.pack(*lengths))
            assert "too much" in panel.next("bye")[0]
        assert is_put_back(unity)


def test_a_stuck_editor_answers_pings_and_keeps_no_endless_queue(unity):
    with bare_panel(unity) as panel:
        unity.block()
        unity.order("ticks")
        panel.send("ping")
        assert panel.next("pong") == []
        panel.connection.sendall(wire.encode("unknown") * 1025)
        eventually(lambda: unity.order("held")["thread"] == 2)
        unity.unblock()
        assert "too much" in panel.next("bye")[0]
    assert is_put_back(unity)


@pytest.mark.parametrize("reload_seconds", [0, 0.01], ids=["no reload", "reload"])
def test_it_runs_only_in_play_mode_and_again_in_the_next(unity, reload_seconds):
    unity.configure(reload_seconds=reload_seconds)
    for _ in range(2):
        unity.set_playing(False)
        assert unity.run_snippet(CORE.code) == NOT_PLAYING and is_put_back(unity)
        unity.set_playing(True)
        with bare_panel(unity) as panel:
            panel.send("ping")
            assert panel.next("pong") == []


def part(folder, name, start):
    (folder / f"{name}.cs").write_text(f"void Start() {{ {start} }}")
    return PartSource(name, (str(folder / f"{name}.cs"),), "")


@pytest.mark.only("mono")
def test_a_part_that_throws_is_stopped_alone_and_cleaned_up(unity, stream, sandbox):
    session, failures = stream.open(), queue.Queue()
    session.failed.connect(lambda *failure: failures.put(failure))
    session.start()
    stream.run(part(sandbox, "echo", 'On("echo", (fields, waited) => Send("answer", fields[1], fields[2], 0.5));'))
    faulty = """
        FakeEditor.Made("texture");
        OnStop(() => FakeEditor.Freed("texture"));
        OnStop(() => throw new System.Exception("second"));
        EveryTick(() => throw new System.Exception("first"));"""
    stream.run(part(sandbox, "faulty", faulty))
    assert {failures.get(timeout=15) for _ in range(2)} == {
        ("faulty", "Cleaning up: Exception: second"),
        ("faulty", "Exception: first"),
    }
    assert "texture" not in unity.order("held")
    text = "攻撃\t\\t\\\n🎮"
    assert session.request("echo", "echo", text).result(15) == [text, "0.5"]


@pytest.mark.only("mono")
def test_a_panel_that_reads_nothing_holds_up_neither_unity_nor_the_stop(unity, sandbox):
    flood = """EveryTick(() => {
        for (int count = 0; count < 100; count++)
            if (!Send("line", new string('x', 100000))) FakeGame.Clicks = 1;
    });"""
    code = part(sandbox, "flood", flood).code
    # Compiled first, since that can take longer than the core waits for a silent panel.
    assert unity.run_snippet(code) == NOT_PLAYING
    with bare_panel(unity):
        assert unity.run_snippet(code) == STARTED
        eventually(lambda: unity.order("clicks"))
        unity.reload(0.01)
        assert is_put_back(unity)


@pytest.mark.only("mono")
def test_the_host_notices_what_a_streamer_must_not_do(unity, stream, sandbox):
    stream.open().start()
    careless = """
        FakeEditor.Made("texture");
        UnityEditor.EditorApplication.update += () => throw new System.Exception("escaped");
        var thread = new System.Threading.Thread(() => Guarded(() => Send(UnityEngine.Time.frameCount)));
        thread.Start();
        thread.Join();"""
    stream.run(part(sandbox, "careless", careless))
    unity.order("reload_in_frame")
    noticed = "\n".join(unity.violations())
    for fault in ("escaped into Unity", "frameCount was called from", "[handler, 1]", "[texture, 1]"):
        assert fault in noticed
    unity.crash()
    unity.forgive()


def test_a_panel_that_is_killed_leaves_nothing_in_unity(unity, panel, editor):
    editor.post("stream", on=True)
    with editor.viewer() as viewer:
        eventually(lambda: viewer.keep_up() or editor.get()["stream"]["state"] == "streaming", 30)
        assert signals_over_three_ticks(unity) > 0
        panel.process.kill()
    assert is_put_back(unity)
