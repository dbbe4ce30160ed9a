"""How the stream stands, for the page and the API."""

from typing import Literal

from msgspec import Struct, field

# waiting: it is on, but there is no game, nobody looks, or something is in the way. failed: nothing of it can run.
StreamState = Literal["off", "waiting", "starting", "streaming", "failed"]


class StreamStatus(Struct, frozen=True):
    on: bool = False
    state: StreamState = "off"
    parts: tuple[str, ...] = ()  # those that run
    reasons: dict[str, str] = field(default_factory=dict)  # why a part does not; under `core`, why none does
    ticks_per_second: int | None = None  # the Editor's
    game_fps: int | None = None
