"""What a feature gives the stream, to be served by the streamer while that runs."""

from typing import Protocol

from webpanel.bridges.streamer.session import StreamSession
from webpanel.bridges.streamer.source import PartSource
from webpanel.core.signals import Changed


class StreamUser(Protocol):
    """Its methods are called one at a time, on any thread, and must not block or ask for a turn."""

    @property
    def sources(self) -> tuple[PartSource, ...]:
        """The snippets that it wants, in order. One that fails does not keep the next from being sent."""

    @property
    def replaces(self) -> tuple[type, ...]:
        """Capabilities. While the user has switched off the tool of any, none of its snippets run."""

    @property
    def wants_ticks(self) -> bool:
        """Someone watches, or is giving input. That starts the stream, and keeps Unity awake."""

    @property
    def wants_changed(self) -> Changed: ...

    def attach(self, session: StreamSession) -> None:
        """Registers handlers, before the session starts. None of its parts may ever start on this session."""

    def started(self, part: str) -> None:
        """The snippet has run. What it sent at once may have reached the handlers already."""

    def stopped(self, part: str) -> None:
        """Once for each `started`, after the part's last message: go back to the bridge."""
