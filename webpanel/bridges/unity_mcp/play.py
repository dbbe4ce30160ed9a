"""Play Mode."""

import time

from webpanel.bridges.model import PlayCommand, Status
from webpanel.bridges.unity_mcp import wire
from webpanel.bridges.unity_mcp.client import McpClient, preparing
from webpanel.bridges.unity_mcp.compiling import compile_status
from webpanel.bridges.verifying import cannot_play

TOOLS: dict[PlayCommand, str] = {
    "play": "play_mode_play",
    "pause": "play_mode_pause",
    "resume": "play_mode_unpause",
    "step": "play_mode_step",
    "stop": "play_mode_stop",
}
FROZEN_SECONDS = 1.5
FROZEN = (
    "The game is playing but not advancing, probably because Unity is not focused. "
    "Turn on Run In Background in Player Settings, or use Step."
)


class PlayRefusal(wire.McpShape):
    action: str = ""
    reason: str = ""


class PlayStatus(wire.McpShape):
    is_playing: bool
    is_paused: bool = False
    is_compiling: bool = False
    frame_count: int | None = None
    refused: PlayRefusal | None = None


class McpPlay:
    can_step = True

    def __init__(self, client: McpClient) -> None:
        self._client = client
        self._asked_to_play = False
        self._frame: int | None = None
        self._frame_since = 0.0

    def send(self, command: PlayCommand) -> None:
        if command == "play":
            with preparing():
                # Sent to a game that is playing, it would release the agent's pause.
                if self._status().is_playing:
                    return
                self._check_compiles()
        self._asked_to_play = command == "play"
        self._client.act(TOOLS[command], {})

    def report(self) -> Status:
        found = self._status()
        # The server keeps a refusal until the next request, long after its cause has been put right.
        self._asked_to_play &= not (found.is_playing or found.is_compiling)
        warning = FROZEN if self._is_frozen(found) else None
        if self._asked_to_play and found.refused and found.refused.action == "play":
            warning = f"Unity did not start playing. {found.refused.reason}"
        return Status(playing=found.is_playing, paused=found.is_paused, compiling=found.is_compiling, warning=warning)

    def _status(self) -> PlayStatus:
        return self._client.read("play_mode_status", {}, PlayStatus)

    def _check_compiles(self) -> None:
        """The server accepts the request whatever the scripts' state, and gives up on it only later."""
        found = compile_status(self._client)
        if found.succeeded is False:
            raise cannot_play(found.messages)

    def _is_frozen(self, found: PlayStatus) -> bool:
        frame = found.frame_count if found.is_playing and not found.is_paused else None
        if frame != self._frame:
            self._frame, self._frame_since = frame, time.monotonic()
        return frame is not None and time.monotonic() - self._frame_since >= FROZEN_SECONDS
