"""Recording the Game view."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from webpanel.bridges.model import Quality, VideoState
from webpanel.bridges.uloop import wire
from webpanel.bridges.uloop.client import UloopClient
from webpanel.system.paths import path_of, text_of

TOOL = "record-video"
ENDINGS = {
    "cli": "a request to stop",
    "max-duration": "its time limit",
    "play-mode-exit": "the end of Play Mode",
    "window-closed": "its window closing",
    "assembly-reload": "a script reload",
    "editor-quit": "Unity closing",
}


class VideoResult(wire.UloopResult):
    is_recording: bool = False
    output_path: str = ""
    elapsed_seconds: float = 0.0
    stopped_by: str = ""


@dataclass
class UloopRecorder:
    client: UloopClient
    # Unity has no H.264 encoder on Linux.
    extension: str = ".webm" if sys.platform == "linux" else ".mp4"

    def start(self, path: Path, fps: int, quality: Quality, seconds: int) -> VideoState:
        settings = {"FrameRate": fps, "MaxDurationSeconds": seconds} | self.client.optional(TOOL, {"Quality": quality})
        return self._call({"Action": "start", "OutputPath": text_of(path), **settings})

    def stop(self) -> VideoState:
        return self._call({"Action": "stop"})

    def status(self) -> VideoState:
        return self._call({"Action": "status"})

    def _call(self, params: dict[str, Any]) -> VideoState:
        result = self.client.call(TOOL, params, VideoResult)
        path = path_of(result.output_path) if result.output_path else None
        ended_by = ENDINGS.get(result.stopped_by, result.stopped_by or None)
        return VideoState(result.is_recording, path, result.elapsed_seconds, ended_by)
