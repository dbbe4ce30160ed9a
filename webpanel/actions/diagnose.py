"""Checking the main job on an Editor."""

from typing import Annotated

from msgspec import Meta

from webpanel.actions.table import Arguments, action
from webpanel.bridges.capabilities import PlayControl
from webpanel.core.callers import Role
from webpanel.discovery.play_check.check import PlayCheck, PlayReport
from webpanel.editor import Editor
from webpanel.features.jobs.jobs import Job


class PlayCheckOptions(Arguments, frozen=True):
    use_running_game: bool = False
    seconds: Annotated[float, Meta(ge=0.1, le=600)] = 5  # for each rate


@action("POST", "play-check", Role.OWNER, PlayControl)
def play_check(editor: Editor, arguments: PlayCheckOptions) -> Job:
    """Plays the game, measures the picture, the stream, input and the log, and puts everything back. A job."""

    def work(job: Job) -> PlayReport:
        return PlayCheck(editor, job, arguments.seconds, may_use_running_game=arguments.use_running_game).run()

    return editor.jobs.start("play-check", "Play check", work, request=arguments, is_ok=lambda report: report.ok)
