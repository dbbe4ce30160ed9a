"""The steps themselves. Each gives a sentence on what it found, or raises one."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from statistics import median

from PIL import Image

from webpanel.bridges.game_tab import GameTab
from webpanel.bridges.snippets.conditions import Conditions
from webpanel.bridges.streamer.session import StreamSession
from webpanel.bridges.streamer.source import CORE
from webpanel.core.errors import Failure
from webpanel.discovery.play_check import likeness
from webpanel.discovery.play_check.game import CheckedGame
from webpanel.discovery.play_check.steps import Skipped, Unclear
from webpanel.editor import Editor
from webpanel.features.jobs.jobs import Job
from webpanel.features.picture.game_tab import ADVICE, PROBLEMS
from webpanel.features.picture.hub import Viewer

BOX = (1280, 720)
SETTLE_SECONDS = 0.5  # for pictures that were on their way when the game paused
START_SECONDS, ANSWER_SECONDS, LOOK_SECONDS = 60.0, 15.0, 0.05


class Measures:
    def __init__(self, editor: Editor, game: CheckedGame, job: Job, seconds: float) -> None:
        self.session: StreamSession | None = None
        self._editor, self._game, self._job, self._seconds = editor, game, job, seconds
        self._connection, self._frames, self._stream = editor.connection, editor.frames, editor.stream
        self._before_stream: Conditions | None = None
        self._faults: list[str | None] = []  # one for the stream's end
        self._paused_frame: bytes | None = None
        self._pair: tuple[Image.Image, Image.Image] | None = None
        self._line_after, self._line = 0, ""

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._frames.show(self, Viewer(*BOX))
        try:
            yield
        finally:
            self._frames.show(self, None)

    def editor(self) -> str:
        now = self._game.conditions()
        background = "on" if now.runs_in_background else "off"
        drawing = f"{now.graphics}, {now.colour_space} colour"
        return f"{drawing}, Run In Background {background}. Input System: {now.input_settings}."

    def game_tab(self) -> str:
        if (state := self._connection.ask("finding the Game tab", self._connection.get(GameTab).state)) in PROBLEMS:
            raise Failure(f"{PROBLEMS[state]}. {ADVICE[state]}")
        return "In front of the tabs that it is docked with."

    def polled_rates(self) -> str:
        if not self._sees_picture():
            raise Failure(" ".join(["No picture arrived.", *self._editor.notices]))
        before = self._conditions_if_known()
        picture = self._picture_rate()
        self._before_stream = after = self._conditions_if_known()
        game = ""
        if before and after and after.milliseconds > before.milliseconds:
            game = f", game {1000 * (after.frame - before.frame) / (after.milliseconds - before.milliseconds):.0f} fps"
        return f"{picture}{game}, at the {self._connection.pace.title()} pace. {_focus(before, after)}"

    def start_stream(self, undo: ExitStack) -> str:
        stream = self._stream
        undo.enter_context(stream.overridden(True))
        self._wait(lambda: stream.status.state in ("streaming", "failed") or self._game.not_playing, START_SECONDS)
        if not (session := stream.session):
            raise self._why_not(CORE.name)
        self.session = session
        session.ended.connect(self._faults.append)
        return "Compiled, and connected to the panel."

    @property
    def parts(self) -> list[str]:
        status = self._stream.status
        return [name for name in (*status.parts, *status.reasons) if name != CORE.name]

    def part(self, name: str) -> str:
        if name not in self._stream.status.parts:
            raise self._why_not(name)
        return "Started."

    def streamed_rates(self) -> str:
        self._require("picture")
        if not self._wait(self._is_streamed, ANSWER_SECONDS):
            raise Failure(" ".join(["No frame was streamed.", *self._editor.notices, *self._reasons]))
        self._wait(lambda: self._stream.status.ticks_per_second, ANSWER_SECONDS)
        before, samples = self._conditions_if_known(), [self._stream.status]
        picture = self._picture_rate(lambda: samples.append(self._stream.status))
        if not self._is_streamed():
            raise Failure(" ".join(["The stream gave way to polling.", *self._reasons]))
        ticks, game = median(it.ticks_per_second or 0 for it in samples), median(it.game_fps or 0 for it in samples)
        found = f"{picture}, game {game:.0f} fps, {ticks:.0f} Editor ticks a second."
        found += f" {_focus(before, self._conditions_if_known())}"
        if not game:
            raise Failure(f"The game does not advance. {found}")
        return found

    def input(self) -> str:
        self._require("devices")
        if not self._editor.input.streamed.probe():
            raise Failure(f"The game's Input System did not get a mouse move. {_focus(self._conditions_if_known())}")
        return f"The game's Input System got a mouse move. {_focus(self._conditions_if_known())}"

    def log_line(self) -> str:
        console = self._editor.console
        console.catch_up()
        way = "polled" if console.source is console.poller else "streamed"
        self._line_after = console.history.last_seq
        self._line = self._game.log_line()
        console.source.hurry()
        self._wait(self._count_line, ANSWER_SECONDS)
        console.catch_up()
        if (count := self._count_line()) != 1:
            raise Failure(" ".join([f"One line was logged, and {count} arrived, {way}.", *console.lasting_gaps]))
        return f"Arrived once, {way}."

    def paused_picture(self) -> str:
        self._game.pause()
        if not self._is_streamed():
            capture = self._editor.picture.screenshot()
            return f"{capture.width}x{capture.height}, polled."
        self._job.rest(SETTLE_SECONDS)
        if not self._sees_picture():
            raise Failure("Unity streamed no picture while the game was paused.")
        if not (self._is_streamed() and (frame := self._frames.latest)):
            raise Failure(" ".join(["The stream gave way to polling.", *self._reasons]))
        self._paused_frame = frame.data
        return f"{frame.width}x{frame.height}, streamed."

    def orientation(self) -> str:
        return likeness.orientation(*self._both_pictures())

    def colour(self) -> str:
        return likeness.colour(*self._both_pictures())

    def clean_stop(self) -> str:
        if not self._wait(lambda: self._faults, ANSWER_SECONDS):
            raise Failure("The stream did not end.")
        if fault := self._faults[0]:
            raise Failure(f"The streamer did not sign off. {fault}")
        before, after = self._before_stream, self._game.conditions()
        if after.has_streamer:
            raise Failure("The streamer is still in Unity's memory.")
        if after.streamer_devices:
            raise Failure(f"The Input System still has {after.streamer_devices} of the streamer's devices.")
        if not before or self._game.not_playing:
            raise Unclear("The streamer has gone, but there are no earlier settings of this game to compare with.")
        if after.runs_in_background != before.runs_in_background:
            raise Failure("The streamer has gone, but Run In Background is not as it was.")
        if after.input_settings != before.input_settings:
            raise Failure(f"The Input System's settings were {before.input_settings}, and are {after.input_settings}.")
        self._editor.console.catch_up()
        if self._line and (count := self._count_line()) > 1:
            raise Failure(f"Back on the polled Console, the log shows one line {count} times.")
        return "The streamer and its devices have gone. Run In Background and the input settings are as they were."

    @property
    def _reasons(self) -> list[str]:
        return list(self._stream.status.reasons.values())

    def _why_not(self, part: str) -> Failure:
        reason = self._stream.status.reasons.get(part) or " ".join(self._reasons) or "It did not start."
        return Skipped(reason) if part in self._stream.switched_off else Failure(reason)

    def _require(self, part: str) -> None:
        if part not in self._stream.status.parts:
            raise Skipped(f"The streamer's {part} part is not running.")

    def _is_streamed(self) -> bool:
        frames = self._frames
        return frames.source is not None and frames.latest is not None and frames.latest.media_type == "image/jpeg"

    def _count_line(self) -> int:
        history = self._editor.console.history
        return sum(entry.message == self._line for entry in history.between(self._line_after, history.last_seq + 1))

    def _both_pictures(self) -> tuple[Image.Image, Image.Image]:
        if not (self._paused_frame and self._connection.state.paused):
            raise Skipped("There is no streamed picture of the paused game.")
        if not self._pair:
            try:
                captured = self._editor.picture.screenshot().png
            except Failure as failure:
                raise Unclear(f"The bridge gave no capture to compare with. {failure}") from failure
            self._pair = likeness.small(self._paused_frame), likeness.small(captured)
        return self._pair

    def _sees_picture(self) -> bool:
        """Waits for a new frame, or for word that the last one still holds."""
        seen = threading.Event()
        with self._frames.seen.listening(seen.set):
            self._editor.picture.hurry()
            self._wait(lambda: seen.is_set() or self._editor.picture.tab.stops_picture, ANSWER_SECONDS)
        return seen.is_set()

    def _picture_rate(self, sample: Callable[[], None] = lambda: None) -> str:
        frames, clock = self._frames, self._connection.clock
        seen: list[None] = []
        first, started = frames.latest, clock.now()
        with frames.seen.listening(lambda: seen.append(None)):
            self._wait(sample, self._seconds)
            # The slowest pictures are further apart than that.
            if not self._wait(lambda: seen, ANSWER_SECONDS) or not (first and (last := frames.latest)):
                raise Failure(" ".join(["The picture stopped.", *self._editor.notices]))
        seconds, new = clock.now() - started, last.id - first.id
        still = f" (it stood still {len(seen) - new} times)" if len(seen) > new + 1 or not new else ""
        return f"Picture {new / seconds:.1f} fps{still} at {last.width}x{last.height}"

    def _conditions_if_known(self) -> Conditions | None:
        try:
            return self._game.conditions()
        except Failure:  # The Editor step says why.
            return None

    def _wait(self, found: Callable[[], object], seconds: float) -> bool:
        deadline = self._connection.clock.now() + seconds
        while not found():
            if self._connection.clock.now() >= deadline:
                return False
            self._job.rest(LOOK_SECONDS)
        return True


def _focus(*readings: Conditions | None) -> str:
    found = {it.focused if it else None for it in readings}
    if None in found:
        return "Unity's focus is unknown."
    if len(found) > 1:
        return "Unity was focused for part of the time."
    return "Unity was focused, so this says nothing of when it is not." if True in found else "Unity was not focused."
