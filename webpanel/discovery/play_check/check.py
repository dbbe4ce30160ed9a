"""The order of the steps, what is changed for them, and the table for a bug report."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from msgspec import Struct

from webpanel.connection.attention import Interest
from webpanel.core.errors import Failure, Refused
from webpanel.discovery.diagnose import Step, describe_system
from webpanel.discovery.play_check.game import CheckedGame
from webpanel.discovery.play_check.measures import Measures
from webpanel.discovery.play_check.steps import Steps
from webpanel.editor import Editor
from webpanel.features.jobs.jobs import Job


class PlayReport(Struct):
    steps: list[Step]
    ok: bool  # it ran to its end, and no step failed
    summary: str
    text: str  # all of it, with no token and no path


class PlayCheck:
    def __init__(self, editor: Editor, job: Job, seconds: float, *, may_use_running_game: bool) -> None:
        self._editor, self._job, self._may_use_running_game = editor, job, may_use_running_game
        self._steps, self._game = Steps(job, editor.scrub), CheckedGame(editor)
        self._measures = Measures(editor, self._game, job, seconds)

    def run(self) -> PlayReport:
        editor, game = self._editor, self._game
        game.refuse_to_disturb(may_use_running_game=self._may_use_running_game)
        with ExitStack() as undo:
            undo.enter_context(editor.closing.listening(self._end_by))
            undo.enter_context(editor.connection.changing.listening(game.follow))
            # So that the first steps measure the bridge alone.
            undo.enter_context(editor.stream.overridden(False))
            undo.enter_context(self._as_an_open_page())
            undo.callback(self._steps.put_back, "Stop", game.put_back)
            undo.enter_context(self._measures.watching())
            self._go_through()
        return self._report()

    def _go_through(self) -> None:
        step, game, measure = self._steps.run, self._game, self._measures
        step("Play", game.play)
        step("Editor", measure.editor, unless=game.not_playing)
        step("Game tab", measure.game_tab, unless=game.not_playing)
        step("Polled picture", measure.polled_rates, unless=game.not_running)
        with ExitStack() as streaming:
            step("Stream", lambda: measure.start_stream(streaming), unless=game.not_playing)
            no_stream = None if measure.session else "There is no stream."
            for part in measure.parts if measure.session else []:
                step(f"Part: {part}", partial(measure.part, part))
            step("Streamed picture", measure.streamed_rates, unless=game.not_running or no_stream)
            step("Input", measure.input, unless=game.not_running or no_stream)
            step("Log line", measure.log_line, unless=game.not_playing)
            step("Paused picture", measure.paused_picture, unless=game.not_playing)
            step("Orientation", measure.orientation, unless=no_stream)
            step("Colour", measure.colour, unless=no_stream)
            with suppress(Failure):  # The last step tries again, and reports it.
                game.resume()
        step("Clean stop", measure.clean_stop, unless=no_stream)

    @contextmanager
    def _as_an_open_page(self) -> Iterator[None]:
        connection, attention = self._editor.connection, self._editor.attention
        was_hands_off = connection.pace == "hands-off"
        if was_hands_off:
            connection.pace = "polite"
        attention.set(self, Interest.CLOSE)
        try:
            yield
        finally:
            attention.set(self, Interest.NONE)
            if was_hands_off and connection.pace == "polite":
                connection.pace = "hands-off"

    def _end_by(self, deadline: float) -> None:
        """The panel is stopping."""
        with suppress(Refused):
            self._job.cancel()
        self._job.wait(max(0.0, deadline - self._editor.connection.clock.now()))

    def _report(self) -> PlayReport:
        editor, steps, bridge = self._editor, self._steps.done, self._editor.connection.bridge
        counts = Counter(step.outcome for step in steps)
        summary = "Cancelled. " * self._steps.is_cancelled + ", ".join(
            f"{counts[outcome]} {outcome}" for outcome in ("ok", "failed", "unclear", "skipped") if counts[outcome]
        )
        heading = f"Unity {editor.unity_version or 'unknown'}, {bridge.label} {bridge.version() or '(version unknown)'}"
        lines = [
            describe_system(),
            heading + ", simulated" * editor.simulated,
            "",
            *(f"{it.name:<18}{it.outcome:<8}{it.ms / 1000:>5.1f} s  {it.detail}" for it in steps),
            "",
            f"{summary}.\n",
        ]
        ok = not (counts["failed"] or self._steps.is_cancelled)
        return PlayReport(steps, ok, summary, editor.scrub("\n".join(lines)))
