"""The Editor's own video recorder. There is one, and anyone may be using it."""

import math
import time
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from webpanel.bridges.capabilities import PlayControl, Recorder
from webpanel.bridges.errors import BadReply, OutcomeUnknown
from webpanel.bridges.model import Quality, VideoState
from webpanel.connection.attention import Interest
from webpanel.connection.budget import Rank
from webpanel.connection.chore import Chore
from webpanel.connection.connection import Ask, Connection
from webpanel.connection.scheduler import Due
from webpanel.connection.state import Snapshot
from webpanel.core.errors import Failure, Refused, Unsupported
from webpanel.features.recording.job_slot import RecorderStatus
from webpanel.outputs.library import OWN, Library, stamped
from webpanel.system import disk

ACTIVE_INTERVAL, IDLE_INTERVAL = 1.0, 8.0
# Unity's clock for a video starts a little before its reply arrives.
LIMIT_SLACK = 0.5
LIMIT, PLAY_END, RELOAD = "its time limit", "the end of Play Mode", "a script reload"


class UnityVideo(Chore):
    def __init__(self, connection: Connection, library: Library) -> None:
        super().__init__(connection)
        self.status = RecorderStatus()
        self.began = 0.0  # by the connection's clock
        self._library = library
        self._has_recorder = True
        self._started_here: Path | None = None
        self._path: Path | None = None
        self._limit_at = math.inf  # known only for a video that was started here
        self._interruptions: dict[str, float] = {}  # what has happened during this video, and when
        self._in_play_mode = False
        connection.changing.connect(self._on_transition)

    def start(self, fps: int, quality: Quality, seconds: int) -> RecorderStatus:
        recorder = self.connection.get(Recorder)
        wanted = self._library.new_path("video", stamped("video", recorder.extension))
        # Unity would fail in its Console, or not at all, where the panel can say why.
        check = disk.create(wanted.with_name(f".check{disk.PARTIAL}"), lambda stream: stream.write(b"\0"))
        disk.patiently(check.unlink)
        path = next(path for path in disk.numbered(wanted) if not path.exists())
        self.refresh()
        if self.status.active:
            raise Refused(f"{self.status.message}. Stop that first.", code="already-running")
        try:
            video = self.connection.ask("starting a video", lambda: recorder.start(path, fps, quality, seconds))
            self._started_here = video.path
            self._show(video)
        except (OutcomeUnknown, BadReply):
            if not self.refresh().active:
                raise
        self._limit_at = self.began + seconds - LIMIT_SLACK
        return self.status

    def stop(self, *, theirs: bool) -> RecorderStatus:
        if self.refresh().active:
            if not self.status.ours and not theirs:
                raise Refused("Someone else started this video. Stop it with theirs: true.", code="not-yours")
            self._show(self.connection.ask("finishing the video", self.connection.get(Recorder).stop), asked=True)
        return self.status

    def refresh(self, ask: Ask | None = None) -> RecorderStatus:
        with suppress(Unsupported):
            (ask or self.connection.ask)("asking about the video", self.work)
        return self.status

    def plan(self) -> Due | None:
        if self.status.active:
            return Due(Rank.SPARE, self.after(max(ACTIVE_INTERVAL, self.cost * 20)))
        watched = self.connection.interest == Interest.CLOSE and self.connection.state.playing
        return Due(Rank.SPARE, self.after(IDLE_INTERVAL)) if watched and self._has_recorder else None

    def work(self) -> None:
        self._has_recorder = not self.connection.lacks(Recorder)
        self._show(self.connection.get(Recorder).status())

    def _show(self, video: VideoState, *, asked: bool = False) -> None:
        before = self.status
        file = self._library.id_of(video.path) if video.path else None
        if video.active and not (before.active and before.file == file):
            ours = video.path == self._started_here or bool(file and file.startswith(f"{OWN}/"))
            message = "Unity is recording a video" if ours else "Someone else is recording a video in Unity"
            self.began = self.connection.clock.now() - video.seconds
            self._limit_at, self._interruptions, self._in_play_mode = math.inf, {}, self.connection.state.playing
            self._set(RecorderStatus(True, time.time() - video.seconds, message, file=file, ours=ours))
        elif before.active and not video.active:
            # The Editor remembers the last video that ended by itself, which may be an older one.
            cause = video.ended_by if file == before.file else None
            message = "The video was stopped." if asked else _ending(cause or self._seen_cause())
            ended = RecorderStatus(False, before.started, message, file=before.file, ours=before.ours)
            # The file itself may come a moment after the stop.
            if self._path and not self._path.parent.is_dir():
                ended = replace(ended, message="The video is lost: its folder was deleted.", failed=True, file=None)
            self._set(ended)
        self._path = video.path

    def _seen_cause(self) -> str | None:
        """For a bridge that does not say why a video ended."""
        now = self.connection.clock.now()
        # The video can be seen to end before the game is.
        with suppress(Failure):
            if self._in_play_mode and not self.connection.get(PlayControl).report().playing:
                self._interruptions.setdefault(PLAY_END, now)
        if self._limit_at <= min(self._interruptions.values(), default=now):
            return LIMIT
        return next((cause for cause in (PLAY_END, RELOAD) if cause in self._interruptions), None)

    def _on_transition(self, before: Snapshot, after: Snapshot) -> None:
        if before.playing and not after.playing:
            self._interruptions.setdefault(PLAY_END, self.connection.clock.now())
        if after.state == "reloading":
            self._interruptions.setdefault(RELOAD, self.connection.clock.now())
        self._has_recorder |= before.epoch != after.epoch
        if self.status.active and after.state == "not-running":
            self._set(
                RecorderStatus(
                    False, self.status.started, "The video was ended by Unity closing.", True, self.status.file
                )
            )

    def _set(self, status: RecorderStatus) -> None:
        self.status = status
        self.notice_changed.fire()


def _ending(cause: str | None) -> str:
    return f"The video was ended by {cause}." if cause else "The video has ended. Unity does not say why."
