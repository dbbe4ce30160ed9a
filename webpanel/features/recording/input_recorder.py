"""Records what is played through the panel."""

import time

from webpanel.bridges.input_settings import wheel_notch
from webpanel.bridges.model import Geometry
from webpanel.connection.connection import Connection
from webpanel.core.callers import Caller
from webpanel.features.input.journal import InputJournal
from webpanel.features.recording.take import Take, TakeProgress
from webpanel.outputs import recording
from webpanel.outputs.library import Library, stamped


class InputRecorder:
    def __init__(self, connection: Connection, journal: InputJournal, library: Library) -> None:
        self.take = Take(connection, "input recording")
        self._journal, self._library = journal, library
        self._unsaved: bytes | None = None

    def start(self, geometry: Geometry, caller: Caller) -> TakeProgress:
        self.take.require_idle()
        self._save()
        self._library.new_path("recording", "")

        def work() -> str:
            while (ending := self.take.wait(0.25, recording.MAX_SECONDS)) is None:
                pass
            start, end = self.take.began, time.monotonic()
            if not (inputs := self._journal.between(start, end, with_text=not caller.share)):
                return "No input was sent, so there was nothing to save."
            notch = wheel_notch(self._library.project)
            self._unsaved = recording.compose(inputs, end - start, geometry, notch).encode()
            self._save()
            return f"The input recording was saved{ending}."

        return self.take.start("Recording input", work, caller)

    def stop(self) -> TakeProgress:
        """After a full disk, stopping again saves the recording."""
        self.take.stop()
        if self._unsaved:
            self._save()
            self.take.update(message="The input recording was saved.", failed=False)
        return self.take.progress

    def _save(self) -> None:
        if content := self._unsaved:
            file = self._library.save("recording", stamped("input", ".json"), lambda stream: stream.write(content))
            self._unsaved = None
            self.take.caller.made(file.id)
            self.take.update(file=file.id)
