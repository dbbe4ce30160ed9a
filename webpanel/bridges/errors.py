"""How a call to Unity fails. The class says whether the call may be sent again.

Failure
├── NeverRan            safe to resend
│   ├── Unreachable
│   ├── Busy
│   └── Stalled
├── OutcomeUnknown      may have run: resend only what changes nothing
│   └── NoAnswer
├── Refused             the Editor answered no
│   ├── Rejected        ... and logged an error in the user's Console
│   ├── NeedsConsent    the user must agree first; nothing was sent
│   └── Unsupported     this bridge cannot; nothing was sent
└── BadReply            may have run too
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from webpanel.bridges.model import Status
from webpanel.core.errors import Failure, Refused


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


class Rejected(Refused):
    code = "rejected"


class NeedsConsent(Refused):
    """Nothing was sent, since it would do more than was asked. `proceed` sends it all the same."""

    def __init__(self, message: str, *, code: str, proceed: Callable[[], None]) -> None:
        super().__init__(message, code=code)
        self.proceed = proceed


class BadReply(Failure):
    code = "bad-reply"


@contextmanager
def before_sending(message: str) -> Iterator[None]:
    """Around reads that come before an action. If their reply is lost, the action has still never been sent."""
    try:
        yield
    except (OutcomeUnknown, BadReply) as error:
        raise Unreachable(message if isinstance(error, OutcomeUnknown) else f"{message} {error}") from error
