"""Every failure that the panel reports. The class says whether the call may be sent again.

Failure
├── BadInput, NotFound, Forbidden, Overloaded, StorageError, Cancelled
├── NeverRan            safe to resend
│   ├── Unreachable
│   ├── Busy
│   └── Stalled
├── OutcomeUnknown      may have run: resend only what changes nothing
│   └── NoAnswer
├── Refused             the Editor answered no
│   ├── Rejected        ... and logged an error in the user's Console
│   └── Unsupported     this bridge cannot; nothing was sent
└── BadReply            may have run too
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from webpanel.bridges.model import Status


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


class NeverRan(Failure):
    code = "not-sent"


class Unreachable(NeverRan):
    code = "unreachable"


class Busy(NeverRan):
    code = "busy"

    def __init__(self, message: str, status: Status | None = None) -> None:
        super().__init__(message)
        # What the Editor said of itself. None when the panel's own work is in the way.
        self.status = status


class Stalled(NeverRan):
    code = "blocked"


class OutcomeUnknown(Failure):
    code = "outcome-unknown"


class NoAnswer(OutcomeUnknown):
    pass


class Refused(Failure):
    code = "refused"


class Rejected(Refused):
    code = "rejected"


class Unsupported(Refused):
    code = "unsupported"


class BadReply(Failure):
    code = "bad-reply"


def unexpected(error: Exception) -> Failure:
    """What people are told of an error that nothing handled."""
    if isinstance(error, OSError):
        return Failure(f"The panel's computer reported an error: {error.strerror or error}.", code="internal")
    return Failure("The panel has a bug here. Its terminal shows the details.", code="internal")


@contextmanager
def before_sending(message: str) -> Iterator[None]:
    """Around reads that come before an action. If their reply is lost, the action has still never been sent."""
    try:
        yield
    except (OutcomeUnknown, BadReply) as error:
        raise Unreachable(message if isinstance(error, OutcomeUnknown) else f"{message} {error}") from error
