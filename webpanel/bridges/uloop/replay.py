"""Replaying an input recording."""

from dataclasses import dataclass
from pathlib import Path

from webpanel.bridges.model import ReplayProgress
from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.client import UloopClient
from webpanel.bridges.uloop.inputs import call_device
from webpanel.system.paths import text_of

TOOL = "replay-input"


class ReplayResult(wire.UloopResult):
    is_replaying: bool = False
    current_frame: int = 0
    total_frames: int = 0


@dataclass
class UloopReplayer:
    client: UloopClient

    def start(self, path: Path, *, loop: bool) -> None:
        call_device(self.client, TOOL, {"Action": "Start", "InputPath": text_of(path), "Loop": loop}, ReplayResult)

    def stop(self) -> None:
        self.client.call(TOOL, {"Action": "Stop"}, ReplayResult)

    def progress(self) -> ReplayProgress:
        result = call_device(self.client, TOOL, {"Action": "Status"}, ReplayResult)
        fraction = min(1.0, result.current_frame / max(1, result.total_frames))
        return ReplayProgress(result.is_replaying, fraction)
