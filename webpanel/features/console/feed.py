"""The log under its old name, while callers move to it."""

from typing import Any

from webpanel.features.console.log import ConsoleLog


class ConsoleFeed(ConsoleLog):
    def __getattr__(self, name: str) -> Any:
        return getattr(self.poller, name)
