"""Video through Unity's Recorder package."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from webpanel.bridges.model import Geometry, Quality, VideoState
from webpanel.bridges.unity_cli import wire
from webpanel.bridges.unity_cli.client import CliClient
from webpanel.core.errors import Failure, Refused
from webpanel.system.paths import path_of

START, STOP = "capture_video_start", "capture_video_stop"


class CliVideo(wire.CliShape):
    is_recording: bool = False
    output_path: str | None = None
    elapsed_sec: float = 0.0
    duration_sec: float = 0.0

    def filming(self) -> VideoState:
        path = path_of(self.output_path) if self.output_path else None
        return VideoState(self.is_recording, path, self.elapsed_sec or self.duration_sec, None)


@dataclass
class CliRecorder:
    client: CliClient
    game_size: Callable[[], Geometry | None]
    # Other formats are accepted, but never reach the encoder.
    extension: str = ".mp4"

    def start(self, path: Path, fps: int, quality: Quality, seconds: int) -> VideoState:
        params = {"captureMode": "game", "fps": fps, "maxDurationSec": seconds}
        # The Recorder resizes the Game view, to 1280 by 720 unless told. Its encoder takes only even sides.
        if size := self.game_size():
            params |= {"width": int(size.width) // 2 * 2, "height": int(size.height) // 2 * 2}
        video = self.client.call(START, params, CliVideo)
        if not video.is_recording:
            # A failed start still takes the Editor's one slot.
            with suppress(Failure):
                self.stop()
            raise Refused("Unity's Recorder did not start. Look in the Console for the reason.")
        return video.filming()

    def stop(self) -> VideoState:
        return self.client.call(STOP, {}, CliVideo).filming()

    def status(self) -> VideoState:
        return self.client.call("capture_video_status", {}, CliVideo).filming()
