"""An Editor's recorders, together."""

from msgspec import Struct

from webpanel.bridges.errors import Unsupported
from webpanel.bridges.model import Quality
from webpanel.editors.input.driver import Driver
from webpanel.editors.link import Link
from webpanel.editors.picture import Picture
from webpanel.editors.sharing.links import OWNER
from webpanel.editors.studio.input_recorder import InputRecorder
from webpanel.editors.studio.live_video import LiveVideo
from webpanel.editors.studio.replay import Replay
from webpanel.editors.studio.rewind import Rewind
from webpanel.editors.studio.take import Progress
from webpanel.editors.studio.unity_video import UnityVideo
from webpanel.outputs.library import Library


class Takes(Struct, frozen=True):
    video: Progress
    input: Progress
    replay: Progress


class Studio:
    def __init__(self, link: Link, picture: Picture, driver: Driver, library: Library) -> None:
        self.unity_video = UnityVideo(link, library)
        self.live_video = LiveVideo(link, picture, library)
        self.input = InputRecorder(link, driver.journal, library)
        self.replay = Replay(link, driver)
        self.rewind = Rewind(link, picture)

    @property
    def takes(self) -> Takes:
        live, unitys = self.live_video.take, self.unity_video
        videos = ((live.progress, live.began), (unitys.progress, unitys.began))
        video, _ = max(videos, key=lambda pair: (pair[0].active, pair[0].active and pair[0].ours, pair[1]))
        return Takes(video, self.input.take.progress, self.replay.take.progress)

    @property
    def being_written(self) -> set[str | None]:
        return {video.file for video in (self.live_video.take.progress, self.unity_video.progress) if video.active}

    def start_video(self, source: str, fps: int, quality: Quality, seconds: int) -> Progress:
        self.live_video.take.require_idle()
        if source != "live":
            try:
                return self.unity_video.start(fps, quality, seconds)
            except Unsupported:
                if source == "unity":
                    raise
        return self.live_video.start(fps, quality, seconds, OWNER)

    def stop_video(self, *, theirs: bool) -> Progress:
        if self.live_video.take.progress.active:
            return self.live_video.take.stop()
        self.unity_video.stop(theirs=theirs)
        return self.takes.video

    def finish(self, deadline: float) -> None:
        """Saves what is being recorded. Unity's own recorder carries on to its time limit."""
        for part in (self.replay, self.input, self.live_video):
            part.take.finish(deadline)
