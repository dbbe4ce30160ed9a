"""An Editor's recorders, together."""

from msgspec import Struct

from webpanel.bridges.model import Quality
from webpanel.connection.connection import Connection
from webpanel.core.callers import OWNER
from webpanel.core.errors import Unsupported
from webpanel.features.input.queue import InputQueue
from webpanel.features.picture.picture import Picture
from webpanel.features.recording.input_recorder import InputRecorder
from webpanel.features.recording.live_video import LiveVideo
from webpanel.features.recording.recent_frames import RecentFrames
from webpanel.features.recording.replay import Replay
from webpanel.features.recording.take import TakeProgress
from webpanel.features.recording.unity_video import UnityVideo
from webpanel.outputs.library import Library


class Takes(Struct, frozen=True):
    video: TakeProgress
    input: TakeProgress
    replay: TakeProgress


class Recorders:
    def __init__(self, connection: Connection, picture: Picture, input_queue: InputQueue, library: Library) -> None:
        self.unity_video = UnityVideo(connection, library)
        self.live_video = LiveVideo(connection, picture, library)
        self.input = InputRecorder(connection, input_queue.journal, library)
        self.replay = Replay(connection, input_queue)
        self.recent_frames = RecentFrames(connection, picture)

    @property
    def takes(self) -> Takes:
        live, unitys = self.live_video.take, self.unity_video
        videos = ((live.progress, live.began), (unitys.progress, unitys.began))
        video, _ = max(videos, key=lambda pair: (pair[0].active, pair[0].active and pair[0].ours, pair[1]))
        return Takes(video, self.input.take.progress, self.replay.take.progress)

    @property
    def being_written(self) -> set[str | None]:
        return {video.file for video in (self.live_video.take.progress, self.unity_video.progress) if video.active}

    def start_video(self, source: str, fps: int, quality: Quality, seconds: int) -> TakeProgress:
        self.live_video.take.require_idle()
        if source != "live":
            try:
                return self.unity_video.start(fps, quality, seconds)
            except Unsupported:
                if source == "unity":
                    raise
        return self.live_video.start(fps, quality, seconds, OWNER)

    def stop_video(self, *, theirs: bool) -> TakeProgress:
        if self.live_video.take.progress.active:
            return self.live_video.take.stop()
        self.unity_video.stop(theirs=theirs)
        return self.takes.video

    def finish(self, deadline: float) -> None:
        """Saves what is being recorded. Unity's own recorder carries on to its time limit."""
        for part in (self.replay, self.input, self.live_video):
            part.take.finish(deadline)
