"""An Editor's state, and how it is put to people."""

from typing import Literal

from msgspec import Struct

from webpanel.bridges.errors import Busy, NeverRan, Stalled
from webpanel.bridges.model import Dialog

State = Literal["ready", "compiling", "reloading", "busy", "blocked", "not-responding", "no-bridge", "not-running"]

HEADLINES: dict[State, str] = {
    "compiling": "Compiling",
    "reloading": "Reloading scripts",
    "blocked": "Blocked",
    "not-responding": "Not responding",
    "no-bridge": "No bridge",
    "not-running": "Not running",
}


class Snapshot(Struct, frozen=True):
    state: State
    detail: str = ""  # what is happening, and what to do about it
    playing: bool = False
    paused: bool = False
    ticking: bool = False  # the main thread was alive a moment ago
    since: float = 0.0  # when this state began, in Unix time
    epoch: int = 0  # rises when the Editor comes back, when Play Mode starts or ends, and with another bridge
    bridge: str = ""
    dialog: Dialog | None = None
    as_of: float | None = None  # while `playing` and `paused` are not followed: when they were read, in Unix time
    rival: str | None = None  # the tool that another client is running

    @property
    def calm(self) -> bool:
        return self.state == "ready" and self.ticking

    @property
    def answering(self) -> bool:
        return self.state in ("ready", "busy")

    @property
    def headline(self) -> str:
        return HEADLINES.get(self.state) or ("Paused" if self.paused else "Playing" if self.playing else "Stopped")


def obstacle(snapshot: Snapshot) -> NeverRan:
    """Why a call was not sent."""
    if snapshot.state == "ready":
        return Stalled("Unity is not responding just now. Look for a dialog in its window, then try again.")
    if snapshot.state == "busy":
        return Busy(f"Unity is busy. {snapshot.detail} Try again when it has finished.")
    return NeverRan(f"{snapshot.headline}. {snapshot.detail}", code=snapshot.state)
