"""The failures that the panel reports. Those of a call to Unity are in `bridges/errors.py`."""

from typing import Any


class Failure(Exception):
    """Its message is shown to people, and says what to do next."""

    code = "failed"

    def __init__(self, message: str, *, code: str | None = None, details: Any = None) -> None:
        super().__init__(message)
        self.code = code or self.code
        self.details = details


class BadInput(Failure):
    code = "bad-input"


class NotFound(Failure):
    code = "not-found"


class Forbidden(Failure):
    code = "forbidden"


class Overloaded(Failure):
    code = "too-many-requests"


class StorageError(Failure):
    code = "cannot-write"


class Cancelled(Failure):
    code = "cancelled"


class Refused(Failure):
    code = "refused"


class Unsupported(Refused):
    code = "unsupported"


class Outdated(Unsupported):
    """The bridge lacks something that its newer versions have."""

    def __init__(self, lack: str) -> None:
        super().__init__(f"{lack} Update the package.")


def unexpected(error: Exception) -> Failure:
    """What people are told of an error that nothing handled."""
    if isinstance(error, OSError):
        return Failure(f"The panel's computer reported an error: {error.strerror or error}.", code="internal")
    return Failure("The panel has a bug here. Its terminal shows the details.", code="internal")
