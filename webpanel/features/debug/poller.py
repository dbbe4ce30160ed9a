"""A chore that keeps something of Unity's up to date while a Debug page is in view."""

from abc import abstractmethod

from webpanel.connection.attention import Attention
from webpanel.connection.budget import Rank
from webpanel.connection.chore import Chore
from webpanel.connection.connection import Connection
from webpanel.connection.scheduler import Due


class DebugPoller(Chore):
    """What changes it runs inside a turn of the scheduler, so it needs no lock."""

    def __init__(self, connection: Connection, pages: Attention) -> None:
        super().__init__(connection)
        self._pages = pages
        self._read_in = (-1, False)

    @abstractmethod
    def interval(self) -> float: ...

    @abstractmethod
    def read(self) -> None: ...

    def plan(self) -> Due | None:
        if not self._pages.interest:
            return None
        # A pause or a reload is when there is most likely news.
        has_news = self._read_in != self._phase()
        return Due(Rank.PROMPT, 0 if has_news else self.after(max(self.interval(), 6 * self.cost)))

    def work(self) -> None:
        phase = self._phase()
        self.read()
        self._read_in = phase

    def _phase(self) -> tuple[int, bool]:
        now = self.connection.state
        return now.epoch, now.paused
