"""Save last 30 s."""

import io
import os
import subprocess
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from webpanel.bridges import project_files
from webpanel.bridges.input_settings import wheel_notch
from webpanel.core.errors import Failure, Refused
from webpanel.features.console.history import LogHistory
from webpanel.features.input.journal import InputJournal
from webpanel.features.recording.play_clock import LINGER_SECONDS, PlayClock
from webpanel.features.recording.recent_frames import SECONDS, UNWATCHED_SECONDS, Moment, RecentFrames
from webpanel.features.scene.reader import SceneReader
from webpanel.outputs import drawing, images, recording, report, video
from webpanel.outputs.folder import OutputFile
from webpanel.outputs.library import Library, stamped
from webpanel.outputs.trash import Trash
from webpanel.system import disk
from webpanel.system.paths import text_of

# The picture may have been still for a while. This much of that is kept.
AFTERMATH = 2.0
MAX_LOG_ROWS = 10_000
MAX_LOG_CHARACTERS = 8_000_000


class ReportPeriod(NamedTuple):
    """What a report covers, as readings of the clock."""

    clock: PlayClock
    start: float
    end: float

    @property
    def seconds(self) -> float:
        return self.end - self.start

    def time_of(self, moment: float) -> float:
        """In seconds into the video."""
        return max(0.0, round(self.clock.reading(moment) - self.start, 3))


@dataclass
class ReportWriter:
    recent_frames: RecentFrames
    journal: InputJournal
    log: LogHistory
    scene: SceneReader
    library: Library
    scrub: Callable[[str], str]

    def save(self, title: str, note: str, *, since: float) -> OutputFile:
        """`since` is by the monotonic clock."""
        recent_frames, journal, now = self.recent_frames, self.journal, time.monotonic()
        clock, moments = recent_frames.clock, [moment for moment in recent_frames.moments if moment.until >= since]
        if not moments:
            raise Refused("There are no frames to save yet. Watch the game play first.", code="nothing-to-save")
        last_frame, last_input = clock.reading(moments[-1].time), clock.reading(journal.last_at)
        was_watched = last_input < clock.reading(moments[-1].until) + SECONDS / 2
        last = max(last_frame, last_input) if was_watched else last_frame
        end = min(clock.reading(now), last + AFTERMATH)
        began = max(moments[0].time, clock.moment(end - SECONDS), since)
        span, ended = ReportPeriod(clock, clock.reading(began), end), min(now, clock.moment(end))
        if span.seconds <= 0:
            raise Refused("Nothing has happened in the game since your link was made.", code="nothing-to-save")
        # The last picture from before the start is the one that it opens with.
        moments = moments[max(0, sum(moment.time <= began for moment in moments) - 1) :]
        project, scrub, created = self.library.project, self.scrub, datetime.now(UTC)
        manifest = report.Manifest(
            version=1,
            title=scrub(title),
            note=scrub(note),
            created=created.isoformat(timespec="seconds"),
            began=created - timedelta(seconds=time.monotonic() - began),
            project=text_of(project.name or project),
            unity_version=project_files.unity_version(project),
            scenes=self._scenes(),
            git_commit=_git_commit(project),
            duration_seconds=round(span.seconds, 3),
        )
        inputs = [replace(timed, time=span.time_of(began + timed.time)) for timed in journal.between(began, ended)]
        played = recording.compose(inputs, span.seconds, moments[-1].frame.geometry, wheel_notch(project))
        cuts = [
            report.LogRow(span.time_of(at), "panel", f"Paused or stopped: {seconds:,.0f} s are left out here.", "")
            for at, seconds in clock.cuts(began, ended)
            if seconds >= 1
        ]
        logs = sorted(self._logs(span, began) + cuts, key=lambda row: row.time)
        content, (video, poster) = report.Report(manifest, logs, played), _video_and_poster(moments, span)
        name = report.file_name(manifest.title, stamped("report", ""))
        return self.library.save("report", name, lambda stream: report.write(stream, content, video, poster))

    def _logs(self, span: ReportPeriod, began: float) -> list[report.LogRow]:
        """All since it began, even past the video's end. A report is for passing on, so it holds no local path."""
        history, scrub = self.log, self.scrub
        rows: list[report.LogRow] = []
        characters = 0
        for entry in reversed(history.between(0, history.last_seq + 1)):
            if entry.at < began:
                break
            seconds = span.time_of(entry.at)
            if len(rows) >= MAX_LOG_ROWS or characters >= MAX_LOG_CHARACTERS:
                rows.append(report.LogRow(seconds, "panel", "Gap: earlier lines were too many to keep.", ""))
                break
            rows.append(report.LogRow(seconds, entry.level, scrub(entry.text), scrub(entry.stack)))
            characters += len(entry.text) + len(entry.stack)
        return rows[::-1]

    def _scenes(self) -> list[str]:
        with suppress(Failure):
            return [scene.name for scene in self.scene.tree().scenes]
        return []


def retitle(file: OutputFile, words: dict[str, str], trash: Trash) -> bool:
    """False if nothing changes. The report as it was goes to the trash. The caller holds the library's lock."""
    content = report.read(file.path)
    before, content.manifest = content.manifest, replace(content.manifest, **words)
    if content.manifest == before:
        return False
    video, poster = report.member(file.path, report.VIDEO), report.member(file.path, report.POSTER)
    with disk.written(file.path.parent, lambda stream: report.write(stream, content, video, poster)) as new:
        os.utime(new, (file.modified, file.modified))
        trash.put([file])
        disk.move(new, file.path)
    return True


def _video_and_poster(moments: list[Moment], span: ReportPeriod) -> tuple[bytes, bytes]:
    last = moments[-1].frame
    widest = max(moment.frame.width for moment in moments)
    size = video.size_for(replace(last.geometry, width=widest, height=widest * last.height / last.width), "medium")
    endings = [*(span.clock.reading(moment.time) for moment in moments[1:]), span.end]
    shown: list[tuple[bytes, float]] = []
    for moment, ending in zip(moments, endings, strict=True):
        seen = span.clock.reading(moment.until)
        is_unwatched, stale_at = ending - seen > UNWATCHED_SECONDS, seen + LINGER_SECONDS - span.start
        if not is_unwatched or stale_at > 0:
            shown.append((moment.frame.data, span.time_of(moment.time)))
        if is_unwatched:
            shown.append((drawing.notice(f"No picture was taken for {ending - seen:,.0f} s", size), max(0.0, stale_at)))
    encoded = io.BytesIO()
    with closing(video.Encoder(encoded, size, "medium")) as encoder:
        for picture, seconds in [*shown, (shown[-1][0], span.seconds)]:
            encoder.add(picture, seconds)
    return encoded.getvalue(), images.thumbnail(images.checked(io.BytesIO(last.data)))


def _git_commit(project: Path) -> str | None:
    with suppress(OSError, subprocess.SubprocessError):
        command = ["git", "-C", str(project), "rev-parse", "--verify", "HEAD"]
        return subprocess.run(command, capture_output=True, timeout=3, check=True).stdout.decode("ascii").strip()
    return None
