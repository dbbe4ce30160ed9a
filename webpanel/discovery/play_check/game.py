"""The game that the check runs on. It ends only the Play Mode and the pause that it began itself."""

from webpanel.bridges.capabilities import PlayControl
from webpanel.bridges.errors import OutcomeUnknown
from webpanel.bridges.model import PlayCommand
from webpanel.bridges.scripting import CodeRunner
from webpanel.bridges.snippets.conditions import Conditions, log_line, read_conditions
from webpanel.connection.state import Snapshot
from webpanel.core.errors import Refused
from webpanel.discovery.play_check.steps import Skipped
from webpanel.editor import Editor
from webpanel.features.jobs.waiting import Timing
from webpanel.features.verify.other_runs import refuse_during_another_run

SNIPPET_SECONDS = 30.0


class CheckedGame:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._connection = editor, editor.connection
        self._started_here = self._paused_here = False

    def follow(self, before: Snapshot, after: Snapshot) -> None:
        if after.answering:
            self._started_here &= after.playing or not before.playing
            self._paused_here &= after.paused or not before.paused

    def refuse_to_disturb(self, *, may_use_running_game: bool) -> None:
        connection = self._connection
        # Status alone can take another client's long call for the panel's own.
        now = connection.ask("the play check", connection.get(PlayControl).report)
        refuse_during_another_run(connection, self._editor.project, connection.fresh(patience=3))
        if now.playing and now.paused:
            raise Refused("The game is paused, perhaps at a pause point. Resume or stop it first.", code="paused")
        if now.playing and not may_use_running_game:
            message = "The game is already playing, and the check would pause it and send it a mouse move."
            raise Refused(f"{message} Stop it first, or add --use-running-game.", code="game-running")

    @property
    def not_playing(self) -> str | None:
        return None if self._connection.state.playing else "The game is not playing."

    @property
    def not_running(self) -> str | None:
        if self._connection.state.paused:
            return "The game has been paused, perhaps by Error Pause or a pause point."
        return self.not_playing

    def play(self) -> str:
        try:
            self._started_here = self._command("play")
        except OutcomeUnknown:
            self._started_here = True
            raise
        if not self._started_here:
            raise Skipped("The game was already playing.")
        return "Entered Play Mode."

    def pause(self) -> None:
        try:
            self._paused_here = self._command("pause")
        except OutcomeUnknown:
            self._paused_here = True
            raise

    def resume(self) -> None:
        if self._paused_here:
            self._command("resume")

    def put_back(self) -> str:
        if self._started_here:
            self._command("stop")
            return "Left Play Mode."
        self.resume()
        raise Skipped(self.not_playing or "The check did not start this game, so it stays in Play Mode.")

    def conditions(self) -> Conditions:
        return self._connection.ask("the play check", lambda: read_conditions(self._run))

    def log_line(self) -> str:
        return self._connection.ask("the play check", lambda: log_line(self._run))

    def _command(self, command: PlayCommand) -> bool:
        self._editor.stop_reason.commanded(command, "The play check")
        return self._editor.play_mode.command(command, Timing())

    def _run(self, code: str) -> str:
        outcome = self._connection.get(CodeRunner).run(code, SNIPPET_SECONDS)
        if outcome.state != "completed":
            raise Refused(" ".join([f"{outcome.state}.", *(it.message for it in outcome.diagnostics[:3])]))
        return str(outcome.value)
