"""Editors that leave the list leave nothing behind."""

import shutil

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.waiting import eventually


def test_remove_closes_the_editors_sockets(panel, unity, editor):
    with editor.viewer() as viewer, panel.socket(f"{editor.path}/debug") as debug:
        viewer.input(kind="key", code="KeyW")
        unity.crash()
        editor.reaches("not-running")
        assert panel.http.delete(f"/api{editor.path}").status_code == 204
        for socket in (viewer.live, viewer.picture, debug):
            with pytest.raises(ConnectionClosed):
                while True:
                    socket.recv(15)


def test_a_discovered_editor_goes_with_its_folder_and_an_added_one_stays(panel, open_unity):
    added, closed = open_unity("Added"), open_unity("Closed")
    panel.add(added.project)
    eventually(lambda: len(panel.editors()) == 2)
    found = open_unity("Found")
    eventually(lambda: [summary["state"] for summary in panel.editors()] == ["ready"] * 3)
    threads = psutil.Process(panel.process.pid).num_threads
    before = threads()
    for unity in (added, closed, found):
        unity.crash()
    for unity in (added, found):
        shutil.rmtree(unity.project)
    eventually(lambda: [summary["name"] for summary in panel.editors()] == ["Added", "Closed"])
    eventually(lambda: threads() < before)


def test_remove_hangs_up_on_the_bridge(panel, open_unity):
    def connections():
        return [it for it in psutil.Process(panel.process.pid).net_connections() if it.laddr.port != panel.port]

    before, unity = len(connections()), open_unity(bridges=["unity-cli"])
    editor = panel.add(unity.project)
    editor.reaches("ready")
    editor.post("pause")
    unity.crash()
    editor.reaches("not-running")
    assert panel.http.delete(f"/api{editor.path}").status_code == 204
    assert len(connections()) == before
