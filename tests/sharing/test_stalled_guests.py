"""Guests who ask for much and read nothing."""

import os
from contextlib import ExitStack

from tests.support import media
from tests.support.waiting import eventually


def test_stalled_downloads_on_many_links_hang_nobody(unity, editor, invite):
    guests, other = [invite("watch") for _ in range(9)], invite("watch")
    os.truncate(media.put(unity.project, "Videos/gameview_20270101_000000.webm", b"", age=0), 200 << 20)
    [file] = editor.get("files")["files"]
    editor.post("share-file", file=file["id"], shared=True)
    with ExitStack() as stack:
        replies = [stack.enter_context(guest.http.stream("GET", file["url"])) for guest in guests * 4]
        assert [reply.status_code for reply in replies] == [200] * 32 + [429] * 4
        assert other.editor.get()["name"] == unity.project.name
    eventually(lambda: other.http.head(file["url"]).status_code == 200)


def test_a_guest_gets_large_rows_in_small_pages_and_misses_none(unity, editor, invite):
    guest, lines = invite("watch").editor, [f"{number} {'x' * 15_000}" for number in range(100)]
    for line in lines:
        unity.log(line, stack="y" * 15_000)
    eventually(lambda: lines[-1] in editor.messages(), 30)
    entries, full = [], True
    while full:
        reply = guest.request("GET", "logs", after=entries[-1]["seq"] if entries else 0, limit=5000)
        assert len(reply.content) < 1_100_000
        entries, full = entries + reply.json()["entries"], reply.json()["full"]
    assert [entry["message"] for entry in entries if "xxx" in entry["message"]] == lines
    assert guest.request("GET", "log-file").text.count("x" * 15_000) == len(lines)
    with guest.viewer() as viewer:
        viewer.live.send('{"type": "console", "after": 0}')
        batch = viewer.receive("rows")
        assert batch["jump"] and len(batch["rows"]) < 50
