"""Unity's Game tab. Unity draws the game only while it is in front of the tabs that it is docked with."""

from typing import Literal, Protocol

from webpanel.core.errors import Refused

TabState = Literal["shown", "hidden", "closed"]


class NotDrawn(Refused):
    """A capture got no new picture, since Unity is not drawing its Game view."""

    code = "not-drawn"


class GameTab(Protocol):
    def state(self) -> TabState: ...

    def show(self) -> TabState:
        """Takes no focus. When Play Mode ends, the tab that it covered comes back."""
