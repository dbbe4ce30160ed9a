"""Where Windows and macOS differ from Linux."""

import errno
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.panel import COMMAND
from webpanel.cli.commands.agents import join_for_windows
from webpanel.core.errors import BadInput, StorageError
from webpanel.system import disk, processes
from webpanel.system.state_folder import StateFolder

windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows does this")


def printed_by(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.strip()


@contextmanager
def read_for_a_moment(file):
    closing = threading.Timer(0.1, file.open("rb").close)
    closing.start()
    yield
    closing.join()


def test_the_clock_can_time_a_short_call():
    def step():
        before = time.monotonic()
        while (now := time.monotonic()) == before:
            pass
        return now - before

    assert min(step() for _ in range(20)) < 0.001


def test_arguments_arrive_as_typed(tmp_path):
    (tmp_path / "health").touch()
    ran = subprocess.run([*COMMAND, "heal[t]h"], cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert "No such command 'heal[t]h'" in ran.stderr


@pytest.mark.parametrize("name", ["NUL .png", "conin$", "CONOUT$.json", "com¹.png", "lpt9"])
def test_names_of_devices_are_refused(name):
    with pytest.raises(BadInput):
        disk.check_name(name)
    disk.check_name(f"my {name}")


def test_a_reader_does_not_stop_a_change(tmp_path, monkeypatch):
    monkeypatch.setenv("WEBPANEL_HOME", str(tmp_path))
    home = StateFolder()
    home.set_running(1)
    with read_for_a_moment(tmp_path / "panel.json"):
        home.set_running(2)
    assert home.running().port == 2
    with read_for_a_moment(tmp_path / "panel.json"):
        home.set_running(None)
    assert home.running() is None

    (file := tmp_path / "shot.png").touch()
    with read_for_a_moment(file):
        disk.move(file, tmp_path / "kept.png")
    assert [path.name for path in tmp_path.glob("*.png")] == ["kept.png"]


def test_unity_is_found_under_a_reused_pid_and_beside_an_unreadable_process(tmp_path, monkeypatch):
    def process(pid):
        if pid == 1:
            raise SystemError
        return SimpleNamespace(cmdline=lambda: command)

    now, command, found = 0, ["notepad.exe"], processes.ProcessList()
    monkeypatch.setattr(processes, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(processes, "psutil", SimpleNamespace(pids=lambda: [1, 2], Process=process, Error=OSError))
    assert found.editors() == {}
    now = 10
    assert found.editors() == {}
    now, command = 60, ["Unity.exe", "-projectPath", str(tmp_path)]
    assert found.editors() == {tmp_path.resolve(): 2}


def test_a_registration_survives_both_of_windows_shells():
    words = ["add", "--", "C:\\Py\\python.exe", "-P", "D:\\R&D(2)", "D:\\It's"]
    assert join_for_windows(words) == 'add "--" C:\\Py\\python.exe -P "D:\\R&D(2)" "D:\\It\'s"'


@windows
def test_an_over_long_path_is_named_as_such():
    with pytest.raises(StorageError, match="too long"), disk.explained(Path("Videos")):
        raise OSError(errno.ENOENT, "The system cannot find the path specified", "a", 3, "b" * 260)


@windows
def test_closing_the_terminal_leaves_time_to_tidy_up():
    code = """
import threading, time
from webpanel.cli import system
try:
    threading.Thread(target=system.HANDLER, args=(system.CTRL_CLOSE_EVENT,), daemon=True).start()
    time.sleep(30)
except KeyboardInterrupt:
    print("tidied")
"""
    assert printed_by(code) == "tidied"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits")
@pytest.mark.parametrize(("hard", "raised"), [(2048, "1024"), (512, "512")])
def test_there_are_descriptors_for_every_connection(hard, raised):
    code = f"""
from resource import *
from webpanel.cli import system
setrlimit(RLIMIT_NOFILE, (256, {hard}))
system.prepare()
print(getrlimit(RLIMIT_NOFILE)[0])
"""
    assert printed_by(code) == raised
