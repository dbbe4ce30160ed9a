"""The owner's token. Its file is the truth, so deleting that signs everyone out of a panel that is running."""

import threading
from contextlib import suppress

from webpanel.core.errors import Failure
from webpanel.core.signals import Changed
from webpanel.system.privacy import keep_secret
from webpanel.system.state_folder import StateFolder


class OwnerToken:
    def __init__(self, home: StateFolder) -> None:
        self.replaced = Changed()
        self.last = home.token()
        keep_secret(self.last)
        self._home = home
        self._lock = threading.Lock()

    def current(self) -> str | None:
        """None while the file holds no token."""
        with suppress(Failure):
            with self._lock:
                token = self._home.token()
                if is_new := token != self.last:
                    keep_secret(token)
                    self.last = token
            if is_new:
                self.replaced.fire()
            return token
        return None
