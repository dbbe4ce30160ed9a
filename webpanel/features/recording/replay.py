"""Replays a recording: ours by the clock, and the Editor's own through the bridge."""

from collections.abc import Callable
from contextlib import suppress

from webpanel.bridges.capabilities import Replayer
from webpanel.bridges.errors import BadReply, NeverRan, OutcomeUnknown
from webpanel.bridges.inputs import Release
from webpanel.connection.budget import Rank, jitter
from webpanel.connection.connection import Connection
from webpanel.core.callers import Caller
from webpanel.core.errors import BadInput, Failure, Refused
from webpanel.features.input.queue import InputQueue
from webpanel.features.recording.job_slot import JobSlot, RecorderStatus
from webpanel.outputs import recording, report
from webpanel.outputs.folder import OutputFile

PROGRESS_SECONDS = 0.25
SHORTEST_LOOP = 0.25
ASK_SECONDS = 0.7


class Replay(JobSlot):
    def __init__(self, connection: Connection, input_queue: InputQueue) -> None:
        super().__init__(connection, "replay")
        self._input_queue = input_queue

    @property
    def person(self) -> str:
        """Who started it."""
        return self.caller.person

    def stop_for(self, person: str) -> None:
        if person == self.person:
            self.finish()

    def start(
        self, file: OutputFile, caller: Caller, take_controls: Callable[[], None], *, loop: bool
    ) -> RecorderStatus:
        """The controls can change hands during each wait in here, so they are asked for again after each."""
        take_controls()
        if file.kind not in ("recording", "report"):
            raise BadInput(f"{file.name} is not an input recording or a report.")
        loaded = report.read(file.path).input if file.kind == "report" else recording.read(file.path)
        self.require_idle()
        self._input_queue.require_running()
        if ours := loaded.metadata.webpanel:
            self._input_queue.streamed.prepare_for(timed.input for timed in ours.inputs)
        take_controls()
        message = f"Replaying {file.name}{', looping' if loop else ''}"

        def begin(play: Callable[[], str]) -> RecorderStatus:
            def work() -> str:
                # A hand-over stops only a replay that is active, as this one now is.
                try:
                    take_controls()
                except Failure:
                    self.finish()
                return play()

            self._start(message, work, caller, file.id)
            return self.status

        def start_in_unity() -> None:
            take_controls()
            replayer.start(file.path, loop=loop)

        if ours:
            seconds = max(SHORTEST_LOOP, loaded.metadata.duration_seconds)
            return begin(lambda: self._by_clock(ours.inputs, seconds, loop))
        replayer = self._connection.get(Replayer)
        if self._connection.ask("asking about replays", replayer.progress).active:
            raise Refused("Someone else is replaying input in Unity. Wait for that.", code="already-running")
        self._connection.ask("starting a replay", start_in_unity)
        return begin(lambda: self._follow(replayer))

    def _by_clock(self, inputs: list[recording.Timed], seconds: float, loop: bool) -> str:
        while True:
            try:
                ending = self._once(inputs, seconds)
            finally:
                self._input_queue.submit(f"{self.person}/replay", Release()).result()
            if ending is not None:
                return f"The replay was stopped{ending}."
            if not loop:
                return "The replay has finished."

    def _once(self, inputs: list[recording.Timed], seconds: float) -> str | None:
        origin = self._clock.now()
        for number, timed in enumerate(inputs, 1):
            if (ending := self._wait_until(origin, timed.time, seconds)) is not None:
                return ending
            try:
                self._input_queue.submit(f"{self.person}/replay", timed.input).result()
            except Failure as failure:
                raise Refused(f"The replay stopped at input {number} of {len(inputs)}. {failure}") from None
            # An input that went late delays the rest, so that keys are held for as long as they were.
            origin = max(origin, self._input_queue.journal.last_at - timed.time - 0.02)
        return self._wait_until(origin, seconds, seconds)

    def _wait_until(self, origin: float, moment: float, seconds: float) -> str | None:
        while True:
            elapsed = self._clock.now() - origin
            self._show(self._file, round(min(1.0, elapsed / seconds), 2))
            ending = self._rest(min(PROGRESS_SECONDS, moment - elapsed))
            if ending is not None or moment - elapsed <= PROGRESS_SECONDS:
                return ending

    def _follow(self, replayer: Replayer) -> str:
        while (ending := self._rest(ASK_SECONDS * jitter(ASK_SECONDS))) is None:
            with suppress(NeverRan, OutcomeUnknown, BadReply):
                progress = self._connection.ask("asking about the replay", replayer.progress, rank=Rank.PROMPT)
                if not progress.active:
                    return "The replay has ended."
                self._show(self._file, progress.fraction)
        # Like any release, the stop waits for a busy Editor.
        while self._connection.state.playing:
            with suppress(NeverRan, OutcomeUnknown, BadReply):
                if self._connection.ask("asking about the replay", replayer.progress, rank=Rank.RELEASE).active:
                    self._connection.ask("stopping the replay", replayer.stop, rank=Rank.RELEASE)
                break
            self._clock.sleep(PROGRESS_SECONDS)
        return f"The replay was stopped{ending}."
