"""Sending the streamer's snippets through a bridge. Each function makes one attempt, and the caller has the turn."""

from pathlib import Path

from webpanel.bridges.scripting import CodeRunner
from webpanel.bridges.streamer.invitation import Invitation
from webpanel.bridges.streamer.session import StreamSession
from webpanel.bridges.streamer.source import CORE, NOT_PLAYING, STARTED, PartSource
from webpanel.core.errors import Refused

RUN_SECONDS, CONNECT_SECONDS = 30.0, 3.0
MAX_REASON = 300


class NotPlaying(Refused):
    """The game, or the core that a part would join, ended before the snippet ran."""


class NotConnected(Refused):
    """It may pass: two panels that start at once can take each other's invitation."""


def start_core(runner: CodeRunner, project: Path) -> StreamSession:
    """The session has yet to be started. If this fails, a core that did start finds nobody there, and stops."""
    with Invitation(project) as invitation:
        if (answer := _run(runner, CORE)) != STARTED:
            raise NotConnected(f"The streamer could not connect. {answer[:MAX_REASON]}")
        try:
            return invitation.accept(CONNECT_SECONDS)
        except Refused as error:
            raise NotConnected(str(error)) from error


def start_part(runner: CodeRunner, source: PartSource) -> None:
    if (answer := _run(runner, source)) != STARTED:
        raise Refused(answer[:MAX_REASON])


def _run(runner: CodeRunner, source: PartSource) -> str:
    outcome = runner.run(source.code, RUN_SECONDS)
    if outcome.state != "completed":
        error = next((it.message for it in outcome.diagnostics if it.level == "error"), outcome.note)
        verb = "compile" if outcome.state == "compile-error" else "run"
        raise Refused(f"Unity could not {verb} its C#: {error[:MAX_REASON]}")
    if outcome.value == NOT_PLAYING:
        raise NotPlaying("The game is not playing.")
    return str(outcome.value)
