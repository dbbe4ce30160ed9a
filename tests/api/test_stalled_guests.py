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
