"""Records what is played through the panel."""

from webpanel.bridges.input_settings import wheel_notch
from webpanel.bridges.model import Geometry
from webpanel.connection.connection import Connection
from webpanel.core.callers import Caller
from webpanel.features.input.journal import InputJournal
from webpanel.features.recording.job_slot import JobSlot, RecorderStatus
from webpanel.outputs import recording
from webpanel.outputs.library import Library, stamped


class InputRecorder(JobSlot):
    def __init__(self, connection: Connection, journal: InputJournal, library: Library) -> None:
        super().__init__(connection, "input recording")
        self._journal, self._library = journal, library
        self._unsaved: bytes | None = None

    def start(self, geometry: Geometry, caller: Caller, *, with_text: bool) -> RecorderStatus:
        self.require_idle()
        self._save()
        self._library.new_path("recording", "")

        def work() -> str:
            while (ending := self._rest(0.25, recording.MAX_SECONDS)) is None:
                pass
            start, end = self.began, self._clock.now()
            if not (inputs := self._journal.between(start, end, with_text=with_text)):
                return "No input was sent, so there was nothing to save."
            notch = wheel_notch(self._library.project)
            self._unsaved = recording.compose(inputs, end - start, geometry, notch).encode()
            return self._save(ending)

        self._start("Recording input", work, caller)
        return self.status

    def stop(self) -> RecorderStatus:
        """After a full disk, stopping again saves the recording."""
        if super().stop().failed and self._unsaved:
            self._start("Saving the input recording", self._save, self.caller).outcome.result()
        return self.status

    def _save(self, ending: str = "") -> str:
        if content := self._unsaved:
            file = self._library.save("recording", stamped("input", ".json"), lambda stream: stream.write(content))
            self._unsaved = None
            self.caller.made(file.id)
            self._show(file.id)
        return f"The input recording was saved{ending}."
