"""Making screenshots, videos, input recordings and reports, and replaying input."""

import math
from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta

from webpanel.bridges.capabilities import Camera
from webpanel.bridges.errors import Failure, Forbidden
from webpanel.bridges.model import Quality
from webpanel.editors.actions.files import Listed, One, listed
from webpanel.editors.actions.game import require_playing
from webpanel.editors.actions.table import Arguments, action
from webpanel.editors.editor import Editor
from webpanel.editors.sharing.links import Caller, Role
from webpanel.editors.studio import reporter
from webpanel.editors.studio.studio import Takes
from webpanel.editors.studio.take import Progress
from webpanel.outputs.library import stamped
from webpanel.outputs.report import Note, Title


class Shot(Arguments, frozen=True):
    overlay: bool = False


class Video(Arguments, frozen=True):
    source: Literal["auto", "unity", "live"] = "auto"
    fps: Annotated[int, Meta(ge=1, le=60)] = 30
    quality: Quality = "medium"
    seconds: Annotated[int, Meta(ge=1, le=600)] = 600


class Whose(Arguments, frozen=True):
    theirs: bool = False


class Replaying(One, frozen=True):
    loop: bool = False


class Words(Arguments, frozen=True):
    title: Title = ""
    note: Note = ""


class NewWords(One, frozen=True):
    title: Title | None = None
    note: Note | None = None


@action("POST", "save-screenshot", Role.PLAY, Camera, only_reads=True)
def save_screenshot(editor: Editor, arguments: Shot, caller: Caller) -> Listed:
    """Saves the game at full size, with or without the grid and targets."""
    require_playing(editor)
    with editor.showcase.making(caller):
        capture = editor.picture.screenshot()
        png = capture.png
        if arguments.overlay:
            from webpanel.outputs.drawing import with_overlay

            png = with_overlay(capture, editor.overlay.survey().targets)
        file = editor.library.save("screenshot", stamped("screenshot", ".png"), lambda stream: stream.write(png))
        caller.made(file.id)
    return listed(editor, file)


@action("POST", "start-video", Role.PLAY, Camera, only_reads=True)
def start_video(editor: Editor, arguments: Video, caller: Caller) -> Progress:
    """Starts a video: with Unity's recorder where the bridge has one, or else, and for guests, from the live frames."""
    require_playing(editor)
    settings = arguments.fps, arguments.quality, arguments.seconds
    with editor.showcase.making(caller):
        if (share := caller.share) is None:
            return editor.studio.start_video(arguments.source, *settings)
        # Only our own encoder can be stopped at a number of bytes.
        started = editor.studio.live_video.start(*settings, caller, has_room=lambda: editor.showcase.has_room(share))
        caller.made(started.file)
        return started


@action("POST", "stop-video", Role.PLAY)
def stop_video(editor: Editor, arguments: Whose, caller: Caller) -> Progress:
    """Stops the video. One that another client started needs `theirs`, and the owner."""
    video = editor.studio.takes.video
    if caller.share and (arguments.theirs or (video.active and video.file not in caller.share.made)):
        raise Forbidden("This video was not started through your link. Ask the owner to stop it.")
    return editor.studio.live_video.take.stop() if caller.share else editor.studio.stop_video(theirs=arguments.theirs)


@action("POST", "start-recording", Role.PLAY, Camera, only_reads=True)
def start_recording(editor: Editor, caller: Caller) -> Progress:
    """Starts recording the input that goes through the panel, for up to 300 s."""
    require_playing(editor)
    with editor.showcase.making(caller):
        return editor.studio.input.start(editor.picture.screenshot().geometry, caller)


@action("POST", "stop-recording", Role.PLAY)
def stop_recording(editor: Editor, caller: Caller) -> Progress:
    """Saves the input recording."""
    take = editor.studio.input.take
    if caller.share and take.progress.active and take.caller.share is not caller.share:
        raise Forbidden("This recording was not started through your link. Ask the owner to stop it.")
    return editor.studio.input.stop()


@action("POST", "start-replay", Role.PLAY)
def start_replay(editor: Editor, arguments: Replaying, caller: Caller) -> Progress:
    """Replays an input recording, or a report's input. All of it is checked first."""
    file = editor.showcase.get(caller, arguments.file)

    def take_controls() -> None:
        if caller.share and caller.share.ending:
            raise Forbidden(caller.share.ending)
        editor.room.take(caller)

    return editor.studio.replay.start(file, caller, take_controls, loop=arguments.loop)


@action("POST", "stop-replay", Role.PLAY)
def stop_replay(editor: Editor, caller: Caller) -> Progress:
    """Stops the replay and releases what it holds."""
    if caller.share and editor.studio.takes.replay.active:
        editor.room.take(caller)
    return editor.studio.replay.take.stop()


@action("GET", "takes", Role.WATCH)
def takes(editor: Editor) -> Takes:
    """How the video, the input recording and the replay stand, or how each last ended."""
    if editor.link.snapshot(1.5).calm:
        with suppress(Failure):
            editor.studio.unity_video.refresh()
    return editor.studio.takes


@action("POST", "save-report", Role.PLAY, only_reads=True)
def save_report(editor: Editor, arguments: Words, caller: Caller) -> Listed:
    """Saves the last 30 s of play that were watched: video, log and input."""
    with editor.showcase.making(caller):
        editor.console.catch_up_if_calm()
        since = editor.showcase.admitted_at(caller.share) if caller.share else -math.inf
        file = reporter.save(editor, arguments.title, arguments.note, since=since)
        caller.made(file.id)
    return listed(editor, file)


@action("POST", "retitle-report", Role.OWNER)
def retitle_report(editor: Editor, arguments: NewWords) -> Listed:
    """Changes a report's title, its note or both, under the same name. The old one goes to the trash."""
    return listed(editor, reporter.retitle(editor, arguments.file, arguments.title, arguments.note))
