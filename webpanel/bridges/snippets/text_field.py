"""Typing into the focused uGUI or TextMeshPro field, with text_field.cs. Neither hears the Input System's text."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from webpanel.bridges.errors import Busy, OutcomeUnknown
from webpanel.bridges.model import Delivery
from webpanel.bridges.snippets.snippet import Run, Snippet, source_of, unreadable
from webpanel.core.errors import Refused, StorageError

FILE = "Temp/webpanel-text.txt"
THREW = "The game threw an exception, and may have only a part of the text."


def delivery(text: str, taken: int) -> Delivery:
    """From what typing.cs gave."""
    if taken < 0:
        raise Refused("No uGUI or TextMeshPro field has the focus. Click one first.", code="no-field")
    lost = f"The field took {'only a part' if taken else 'none'} of the text. Look at what it allows."
    return Delivery(warning=None if taken == len(text.encode("utf-16-le")) // 2 else lost)


class TextField:
    def __init__(self, project: Path, run: Run) -> None:
        self._file = project / FILE
        code = source_of("text_field", "typing")
        self._snippet = Snippet("text_field", run, "Text cannot be typed into a field", code)

    def type_text(self, text: str) -> Delivery:
        """Raises `Refused` only when nothing was typed."""
        with self._offering(text):
            try:
                rows = self._snippet.rows()
            except Refused as error:
                if self._file.exists():
                    raise
                raise OutcomeUnknown(THREW) from error
        match rows:
            case []:
                return delivery(text, -1)
            case [["taken", taken]] if taken.isdecimal():
                return delivery(text, int(taken))
        raise unreadable("text_field", "its rows are not the expected ones")

    @contextmanager
    def _offering(self, text: str) -> Iterator[None]:
        """In a file, so that the snippet stays constant and Unity stores no password. A late snippet finds none."""
        with ExitStack() as stack:
            try:
                stack.enter_context(FileLock(self._file.with_suffix(".lock"), timeout=0))
                stack.callback(self._file.unlink, missing_ok=True)
                with open(self._file, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
                    stream.write(text.encode())
            except Timeout:
                raise Busy("Another agent is typing. Try again in a moment.") from None
            except OSError as error:
                raise StorageError(f"The text was not sent: {FILE} cannot be written ({error.strerror}).") from error
            yield
