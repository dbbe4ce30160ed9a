import json
import os

import psutil
import pytest

from webpanel.system.state_folder import StateFolder


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WEBPANEL_HOME", str(tmp_path))
    home = StateFolder()
    home.set_running(8770)
    return home


@pytest.mark.parametrize("step", [-3600, 3600])
def test_the_running_panel_is_found_after_the_clock_is_set(home, monkeypatch, step):
    file = home.folder / "panel.json"
    os.utime(file, (file.stat().st_mtime + step,) * 2)
    if psutil.LINUX:
        # The kernel's time of the boot moves with the clock.
        boot = psutil.boot_time()
        monkeypatch.setattr("psutil._pslinux.boot_time", lambda: boot + step)
    assert home.running().port == 8770


def test_another_process_with_a_killed_panels_pid_is_no_panel(home):
    file = home.folder / "panel.json"
    left = json.loads(file.read_bytes())
    file.write_text(json.dumps({**left, "pid": os.getppid()}))
    assert home.running() is None
