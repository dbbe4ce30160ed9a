"""The two streamers that the contract tests run against: the demo's acted one, and the real C# under Mono."""

from contextlib import suppress

import pytest

from tests.streamer import mono
from tests.support import csharp
from webpanel.bridges.streamer.invitation import Invitation
from webpanel.bridges.streamer.source import CORE, STARTED

KINDS = {"acted": "webpanel.demo.streamer.acted", "mono": "tests.streamer.mono"}


def open_with_streamer(open_unity, kind, name="Sky Garden", *, bridges=("uloop",), playing=True, **settings):
    if kind == "mono":
        _compile_ahead(bridges[0], mono.packages(**settings))
    unity = open_unity(name, bridges=bridges, playing=playing)
    unity.configure(**settings)
    unity.use_streamer(KINDS[kind])
    unity.kind = kind
    return unity


def _compile_ahead(bridge, packages):
    """On a busy machine, Roslyn's first run takes longer than the panel waits for a bridge."""
    if not csharp.CSC:
        pytest.skip("It needs Linux, and Mono with Roslyn's csc.")
    mono.program()
    mono.assemblies(packages)
    for source in csharp.streamer_sources():
        with suppress(csharp.CompileFailed):
            csharp.snippet(bridge, source.code, packages)


class Stream:
    """The panel's end of the connection, with neither a panel nor a bridge."""

    def __init__(self, unity):
        self._unity, self._sessions = unity, []

    def open(self):
        """The session has yet to be started."""
        with Invitation(self._unity.project) as invitation:
            self.run(CORE)
            self._sessions.append(invitation.accept(15))
        return self._sessions[-1]

    def run(self, source):
        assert (answer := self._unity.run_snippet(source.code)) == STARTED, answer

    def close(self):
        for session in self._sessions:
            session.hang_up()
