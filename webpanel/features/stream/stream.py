"""Runs the streamer while the owner allows it and someone wants it."""

from collections.abc import Sequence

from webpanel.connection.connection import Connection
from webpanel.core.signals import Changed
from webpanel.features.stream.user import StreamUser


class Stream:
    def __init__(self, connection: Connection, users: Sequence[StreamUser]) -> None:
        self.changed = Changed()
        self._connection, self._users = connection, users
