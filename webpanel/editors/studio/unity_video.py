"""The Editor's own video recorder. There is one, and anyone may be using it."""

import time
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from webpanel.bridges import errors
from webpanel.bridges.capabilities import Recorder
from webpanel.bridges.model import Filming, Quality
from webpanel.editors.attention import Interest
from webpanel.editors.budget import Rank
from webpanel.editors.chore import Chore
from webpanel.editors.link import Link
from webpanel.editors.scheduler import Due
from webpanel.editors.state import Snapshot
from webpanel.editors.studio.take import Progress
from webpanel.outputs import disk
from webpanel.outputs.library import OWN, Library, stamped

ACTIVE_INTERVAL, IDLE_INTERVAL = 1.0, 8.0


class UnityVideo(Chore):
    def __init__(self, link: Link, library: Library) -> None:
        super().__init__(link)
        self.progress = Progress()
        self.began = 0.0  # by the monotonic clock
        self._library = library
        self._has_recorder = True
        self._started_here: Path | None = None
        self._path: Path | None = None
        link.monitor.on_transition.append(self._on_transition)

    def start(self, fps: int, quality: Quality, seconds: int) -> Progress:
        recorder = self.link.bridge.get(Recorder)
        wanted = self._library.new_path("video", stamped("video", recorder.extension))
        # Unity would fail in its Console, or not at all, where the panel can say why.
        check = disk.create(wanted.with_name(f".check{disk.PARTIAL}"), lambda stream: stream.write(b"\0"))
        disk.patiently(check.unlink)
        path = next(path for path in disk.numbered(wanted) if not path.exists())
        self.refresh()
        if self.progress.active:
            raise errors.Refused(f"{self.progress.message}. Stop that first.", code="already-running")
        try:
            filming = self.link.ask("starting a video", lambda: recorder.start(path, fps, quality, seconds))
            self._started_here = filming.path
            self._show(filming)
        except (errors.OutcomeUnknown, errors.BadReply):
            if not self.refresh().active:
                raise
        return self.progress

    def stop(self, *, theirs: bool) -> Progress:
        if self.refresh().active:
            if not self.progress.ours and not theirs:
                raise errors.Refused("Someone else started this video. Stop it with theirs: true.", code="not-yours")
            self._show(self.link.ask("finishing the video", self.link.bridge.get(Recorder).stop), asked=True)
        return self.progress

    def refresh(self) -> Progress:
        with suppress(errors.Unsupported):
            self.link.ask("asking about the video", self.work)
        return self.progress

    def plan(self) -> Due | None:
        if self.progress.active:
            return Due(Rank.SPARE, self.after(max(ACTIVE_INTERVAL, self.cost * 20)))
        watched = self.link.attention.interest == Interest.CLOSE and self.link.monitor.snapshot.playing
        return Due(Rank.SPARE, self.after(IDLE_INTERVAL)) if watched and self._has_recorder else None

    def work(self) -> None:
        self._has_recorder = not self.link.lacks(Recorder)
        self._show(self.link.bridge.get(Recorder).status())

    def _show(self, filming: Filming, *, asked: bool = False) -> None:
        before = self.progress
        file = self._library.id_of(filming.path) if filming.path else None
        if filming.active and not (before.active and before.file == file):
            ours = filming.path == self._started_here or bool(file and file.startswith(f"{OWN}/"))
            message = "Unity is recording a video" if ours else "Someone else is recording a video in Unity"
            self.began = time.monotonic() - filming.seconds
            self._set(Progress(True, time.time() - filming.seconds, message, file=file, ours=ours))
        elif before.active and not filming.active:
            # The Editor remembers the last video that ended by itself, which may be an older one.
            cause = filming.ended_by if file == before.file else None
            message = (
                "The video was stopped." if asked else f"The video was ended by {cause or 'Unity or another client'}."
            )
            ended = Progress(False, before.started, message, file=before.file, ours=before.ours)
            # The file itself may come a moment after the stop.
            if self._path and not self._path.parent.is_dir():
                ended = replace(ended, message="The video is lost: its folder was deleted.", failed=True, file=None)
            self._set(ended)
        self._path = filming.path

    def _on_transition(self, before: Snapshot, after: Snapshot) -> None:
        self._has_recorder |= before.epoch != after.epoch
        if self.progress.active and after.state == "not-running":
            self._set(
                Progress(
                    False, self.progress.started, "The video was ended by Unity closing.", True, self.progress.file
                )
            )

    def _set(self, progress: Progress) -> None:
        self.progress = progress
        self.link.monitor.changed.fire()
