"""An Editor's recorders, together."""

from msgspec import Struct

from webpanel.bridges.model import Quality
from webpanel.connection.connection import Connection
from webpanel.core.callers import OWNER
from webpanel.core.errors import Unsupported
from webpanel.core.signals import Changed
from webpanel.features.input.queue import InputQueue
from webpanel.features.picture.poller import PicturePoller
from webpanel.features.recording.input_recorder import InputRecorder
from webpanel.features.recording.job_slot import RecorderStatus
from webpanel.features.recording.live_video import LiveVideo
from webpanel.features.recording.recent_frames import RecentFrames
from webpanel.features.recording.replay import Replay
from webpanel.features.recording.unity_video import UnityVideo
from webpanel.outputs.library import Library


class RecorderStatuses(Struct, frozen=True):
    video: RecorderStatus
    input: RecorderStatus
    replay: RecorderStatus


class Recorders:
    def __init__(
        self, connection: Connection, picture: PicturePoller, input_queue: InputQueue, library: Library
    ) -> None:
        self.unity_video = UnityVideo(connection, library)
        self.live_video = LiveVideo(connection, picture, library)
        self.input = InputRecorder(connection, input_queue.journal, library)
        self.replay = Replay(connection, input_queue)
        self.recent_frames = RecentFrames(connection, picture.frames)
        self.changed = Changed()
        self._clock, self._slots = connection.clock, (self.replay, self.input, self.live_video)
        for slot in self._slots:
            slot.changed.connect(self.changed.fire)

    @property
    def status(self) -> RecorderStatuses:
        live, unitys = self.live_video, self.unity_video
        videos = ((live.status, live.began), (unitys.status, unitys.began))
        video, _ = max(videos, key=lambda pair: (pair[0].active, pair[0].active and pair[0].ours, pair[1]))
        return RecorderStatuses(video, self.input.status, self.replay.status)

    @property
    def being_written(self) -> set[str | None]:
        return {video.file for video in (self.live_video.status, self.unity_video.status) if video.active}

    def start_video(self, source: str, fps: int, quality: Quality, seconds: int) -> RecorderStatus:
        self.live_video.require_idle()
        if source != "live":
            try:
                return self.unity_video.start(fps, quality, seconds)
            except Unsupported:
                if source == "unity":
                    raise
        return self.live_video.start(fps, quality, seconds, OWNER)

    def stop_video(self, *, theirs: bool) -> RecorderStatus:
        if self.live_video.status.active:
            return self.live_video.stop()
        self.unity_video.stop(theirs=theirs)
        return self.status.video

    def finish(self, deadline: float) -> None:
        """Saves what is being recorded. Unity's own recorder carries on to its time limit."""
        for slot in self._slots:
            slot.finish(max(0.0, deadline - self._clock.now()))
