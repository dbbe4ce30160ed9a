"""Making screenshots, videos, input recordings and reports, and replaying input."""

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
from webpanel.features.recording import reports
from webpanel.features.recording.job_slot import RecorderStatus
from webpanel.features.recording.recorders import RecorderStatuses
from webpanel.outputs.drawing import with_overlay
from webpanel.outputs.library import stamped
from webpanel.outputs.report import Note, Title
from webpanel.sharing.rights import Rights, shared


class ScreenshotOptions(Arguments, frozen=True):
    overlay: bool = False
    hidden_layers: Annotated[tuple[str, ...], Meta(max_length=64)] = ()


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
def save_screenshot(editor: Editor, arguments: ScreenshotOptions, caller: Caller, rights: Rights) -> ListedFile:
    """Saves the game at full size, with or without the grid and the targets outside `hidden_layers`."""
    require_playing(editor)
    with rights.making_file():
        capture = editor.picture.screenshot(rights.ask)
        png = capture.png
        if arguments.overlay:
            targets = editor.targets.survey(rights.ask).targets
            png = with_overlay(capture, [target for target in targets if target.layer not in arguments.hidden_layers])
        file = editor.library.save("screenshot", stamped("screenshot", ".png"), lambda stream: stream.write(png))
        caller.made(file.id)
    return listed(editor, file)


@action("POST", "start-video", Role.PLAY, Camera, only_reads=True)
def start_video(editor: Editor, arguments: VideoOptions, caller: Caller, rights: Rights) -> RecorderStatus:
    """Starts a video: with Unity's recorder where the bridge has one, or else, and for guests, from the live frames."""
    require_playing(editor)
    settings = arguments.fps, arguments.quality, arguments.seconds
    with rights.making_file():
        if rights.may_use_unitys_recorder:
            return editor.recorders.start_video(arguments.source, *settings)
        started = editor.recorders.live_video.start(*settings, caller, has_room=rights.has_room, ask=rights.ask)
        caller.made(started.file)
        return started


@action("POST", "stop-video", Role.PLAY)
def stop_video(editor: Editor, arguments: Whose, rights: Rights) -> RecorderStatus:
    """Stops the video. One that another client started needs `theirs`, and the owner."""
    if rights.may_stop(None):
        return editor.recorders.stop_video(theirs=arguments.theirs)
    recorder = editor.recorders.live_video
    is_theirs = not (recorder.status.active and rights.may_stop(recorder.caller))
    if arguments.theirs or (editor.recorders.status.video.active and is_theirs):
        raise Forbidden("This video was not started through your link. Ask the owner to stop it.")
    return recorder.stop()


@action("POST", "start-recording", Role.PLAY, Camera, only_reads=True)
def start_recording(editor: Editor, caller: Caller, rights: Rights) -> RecorderStatus:
    """Starts recording the input that goes through the panel, for up to 300 s."""
    require_playing(editor)
    with rights.making_file():
        return editor.recorders.input.start(
            editor.picture.screenshot(rights.ask).geometry, caller, with_text=rights.may_record_text
        )


@action("POST", "stop-recording", Role.PLAY)
def stop_recording(editor: Editor, rights: Rights) -> RecorderStatus:
    """Saves the input recording."""
    recorder = editor.recorders.input
    if recorder.status.active and not rights.may_stop(recorder.caller):
        raise Forbidden("This recording was not started through your link. Ask the owner to stop it.")
    return recorder.stop()


@action("POST", "start-replay", Role.PLAY)
def start_replay(editor: Editor, arguments: Replaying, caller: Caller, rights: Rights) -> RecorderStatus:
    """Replays an input recording, or a report's input. All of it is checked first."""
    file = rights.file(arguments.file)

    def take_controls() -> None:
        if caller.ending:
            raise Forbidden(caller.ending)
        rights.presence.take(caller)

    return editor.recorders.replay.start(file, caller, take_controls, loop=arguments.loop)


@action("POST", "stop-replay", Role.PLAY)
def stop_replay(editor: Editor, caller: Caller, rights: Rights) -> RecorderStatus:
    """Stops the replay and releases what it holds."""
    if not rights.may_stop(None) and editor.recorders.status.replay.active:
        rights.presence.take(caller)
    return editor.recorders.replay.stop()


@action("GET", "takes", Role.WATCH)
def recorder_statuses(editor: Editor, rights: Rights) -> RecorderStatuses:
    """How the video, the input recording and the replay stand, or how each last ended."""
    if editor.connection.recent(1.5).calm:
        with suppress(Failure):
            editor.recorders.unity_video.refresh(rights.ask)
    return editor.recorders.status


@action("POST", "save-report", Role.PLAY, only_reads=True)
def save_report(editor: Editor, arguments: ReportWords, caller: Caller, rights: Rights) -> ListedFile:
    """Saves the last 30 s of play that were watched: video, log and input."""
    with rights.making_file():
        editor.console.catch_up_if_calm(ask=rights.ask)
        sources = editor.recorders.recent_frames, editor.input.journal, editor.console.history, rights.scene
        writer = reports.ReportWriter(*sources, editor.library, editor.scrub)
        file = writer.save(arguments.title, arguments.note, since=rights.history_since)
        caller.made(file.id)
    return listed(editor, file)


@action("POST", "retitle-report", Role.OWNER)
def retitle_report(editor: Editor, arguments: NewReportWords) -> ListedFile:
    """Changes a report's title, its note or both, under the same name. The old one goes to the trash."""
    given = {"title": arguments.title, "note": arguments.note}
    words = {name: editor.scrub(text) for name, text in given.items() if text is not None}
    with editor.library.lock:
        file = editor.library.get(arguments.file)
        if reports.retitle(file, words, editor.trash):
            file = shared(editor).files.carry_over(file, editor.library.get(file.id))
    return listed(editor, file)
