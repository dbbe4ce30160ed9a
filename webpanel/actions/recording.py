"""Making screenshots, videos, input recordings and reports, and replaying input."""

import math
from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta

from webpanel.actions.files import ListedFile, One, listed
from webpanel.actions.game import require_playing
from webpanel.actions.table import Arguments, action
from webpanel.bridges.capabilities import Camera
from webpanel.bridges.model import Quality
from webpanel.core.callers import Caller, Role
from webpanel.core.errors import Failure, Forbidden
from webpanel.editor import Editor
from webpanel.features.recording import report
from webpanel.features.recording.recorders import Takes
from webpanel.features.recording.take import TakeProgress
from webpanel.outputs.library import stamped
from webpanel.outputs.report import Note, Title


class ScreenshotOptions(Arguments, frozen=True):
    overlay: bool = False


class VideoOptions(Arguments, frozen=True):
    source: Literal["auto", "unity", "live"] = "auto"
    fps: Annotated[int, Meta(ge=1, le=60)] = 30
    quality: Quality = "medium"
    seconds: Annotated[int, Meta(ge=1, le=600)] = 600


class Whose(Arguments, frozen=True):
    theirs: bool = False


class Replaying(One, frozen=True):
    loop: bool = False


class ReportWords(Arguments, frozen=True):
    title: Title = ""
    note: Note = ""


class NewReportWords(One, frozen=True):
    title: Title | None = None
    note: Note | None = None


@action("POST", "save-screenshot", Role.PLAY, Camera, only_reads=True)
def save_screenshot(editor: Editor, arguments: ScreenshotOptions, caller: Caller) -> ListedFile:
    """Saves the game at full size, with or without the grid and targets."""
    require_playing(editor)
    with editor.guest_files.making(caller):
        capture = editor.picture.screenshot()
        png = capture.png
        if arguments.overlay:
            from webpanel.outputs.drawing import with_overlay

            png = with_overlay(capture, editor.targets.survey().targets)
        file = editor.library.save("screenshot", stamped("screenshot", ".png"), lambda stream: stream.write(png))
        caller.made(file.id)
    return listed(editor, file)


@action("POST", "start-video", Role.PLAY, Camera, only_reads=True)
def start_video(editor: Editor, arguments: VideoOptions, caller: Caller) -> TakeProgress:
    """Starts a video: with Unity's recorder where the bridge has one, or else, and for guests, from the live frames."""
    require_playing(editor)
    settings = arguments.fps, arguments.quality, arguments.seconds
    with editor.guest_files.making(caller):
        if (share := caller.share) is None:
            return editor.recorders.start_video(arguments.source, *settings)
        # Only our own encoder can be stopped at a number of bytes.
        started = editor.recorders.live_video.start(
            *settings, caller, has_room=lambda: editor.guest_files.has_room(share)
        )
        caller.made(started.file)
        return started


@action("POST", "stop-video", Role.PLAY)
def stop_video(editor: Editor, arguments: Whose, caller: Caller) -> TakeProgress:
    """Stops the video. One that another client started needs `theirs`, and the owner."""
    video = editor.recorders.takes.video
    if caller.share and (arguments.theirs or (video.active and video.file not in caller.share.made)):
        raise Forbidden("This video was not started through your link. Ask the owner to stop it.")
    return (
        editor.recorders.live_video.take.stop()
        if caller.share
        else editor.recorders.stop_video(theirs=arguments.theirs)
    )


@action("POST", "start-recording", Role.PLAY, Camera, only_reads=True)
def start_recording(editor: Editor, caller: Caller) -> TakeProgress:
    """Starts recording the input that goes through the panel, for up to 300 s."""
    require_playing(editor)
    with editor.guest_files.making(caller):
        return editor.recorders.input.start(editor.picture.screenshot().geometry, caller)


@action("POST", "stop-recording", Role.PLAY)
def stop_recording(editor: Editor, caller: Caller) -> TakeProgress:
    """Saves the input recording."""
    take = editor.recorders.input.take
    if caller.share and take.progress.active and take.caller.share is not caller.share:
        raise Forbidden("This recording was not started through your link. Ask the owner to stop it.")
    return editor.recorders.input.stop()


@action("POST", "start-replay", Role.PLAY)
def start_replay(editor: Editor, arguments: Replaying, caller: Caller) -> TakeProgress:
    """Replays an input recording, or a report's input. All of it is checked first."""
    file = editor.guest_files.get(caller, arguments.file)

    def take_controls() -> None:
        if caller.share and caller.share.ending:
            raise Forbidden(caller.share.ending)
        editor.presence.take(caller)

    return editor.recorders.replay.start(file, caller, take_controls, loop=arguments.loop)


@action("POST", "stop-replay", Role.PLAY)
def stop_replay(editor: Editor, caller: Caller) -> TakeProgress:
    """Stops the replay and releases what it holds."""
    if caller.share and editor.recorders.takes.replay.active:
        editor.presence.take(caller)
    return editor.recorders.replay.take.stop()


@action("GET", "takes", Role.WATCH)
def takes(editor: Editor) -> Takes:
    """How the video, the input recording and the replay stand, or how each last ended."""
    if editor.connection.recent(1.5).calm:
        with suppress(Failure):
            editor.recorders.unity_video.refresh()
    return editor.recorders.takes


@action("POST", "save-report", Role.PLAY, only_reads=True)
def save_report(editor: Editor, arguments: ReportWords, caller: Caller) -> ListedFile:
    """Saves the last 30 s of play that were watched: video, log and input."""
    with editor.guest_files.making(caller):
        editor.console.catch_up_if_calm()
        since = editor.guest_files.admitted_at(caller.share) if caller.share else -math.inf
        file = report.save(editor, arguments.title, arguments.note, since=since)
        caller.made(file.id)
    return listed(editor, file)


@action("POST", "retitle-report", Role.OWNER)
def retitle_report(editor: Editor, arguments: NewReportWords) -> ListedFile:
    """Changes a report's title, its note or both, under the same name. The old one goes to the trash."""
    return listed(editor, report.retitle(editor, arguments.file, arguments.title, arguments.note))
