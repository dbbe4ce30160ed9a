"""The library of outputs."""

from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from msgspec import Meta, Struct

from webpanel.actions.table import Arguments, Attachment, Reference, action
from webpanel.bridges.model import FileKind
from webpanel.core.callers import Role
from webpanel.core.errors import BadInput, Refused
from webpanel.editor import Editor
from webpanel.outputs import recording, report
from webpanel.outputs.bundle import zipped
from webpanel.outputs.contents import Condition, FileContents, facts_of, thumbnail_of, title_of
from webpanel.outputs.copies import copies_of
from webpanel.outputs.folder import OutputFile
from webpanel.outputs.library import is_own
from webpanel.outputs.timeline import timeline_of
from webpanel.sharing.rights import Rights, shared
from webpanel.system import disk
from webpanel.system.paths import text_of

# Anything else is sent as bytes. Nothing is ever sent as HTML, SVG or XML, which a browser would run.
MEDIA_TYPES = {
    ".mp4": "video/mp4",
    ".webm": "video/webm",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".json": "application/json",
    ".xml": "text/plain",
    ".zip": "application/zip",
}
ORDERS = {
    "newest": lambda file: -(file.deleted or file.modified),
    "oldest": lambda file: file.deleted or file.modified,
    "name": lambda file: (title_of(file) or file.name).casefold(),
    "largest": lambda file: -file.size,
}
PREVIEW_BYTES = 64_000


class Browse(Arguments, frozen=True):
    kind: FileKind | None = None
    q: Annotated[str, Meta(max_length=200)] = ""
    sort: Literal["newest", "oldest", "name", "largest"] = "newest"
    offset: Annotated[int, Meta(ge=0)] = 0
    limit: Annotated[int, Meta(ge=1, le=100_000)] = 200


class One(Arguments, frozen=True):
    file: Reference


class Several(Arguments, frozen=True):
    files: Annotated[list[Reference], Meta(min_length=1, max_length=1000)]


class Rename(One, frozen=True):
    name: str


class GuestChoice(One, frozen=True):
    shared: bool = True


class Upload(Arguments, frozen=True):
    name: str
    content: bytes


class ListedFile(Struct):
    id: str
    name: str
    path: str
    kind: FileKind
    size: int
    modified: float
    deleted: float | None  # when it went to the trash
    url: str
    condition: Condition | Literal["recording"]
    playable: bool | None
    problem: str | None
    seconds: float | None
    width: int | None
    height: int | None
    title: str | None
    side_files: list[str]
    keeps: int | None  # how many files its folder is pruned to
    kept_as: str | None  # the id of its copy, where nothing is pruned
    shared: bool | None  # whether guests get it; None for a file that they never can
    has_typed_text: bool


def listed(editor: Editor, file: OutputFile) -> ListedFile:
    return _all_listed(editor, [file], editor.library.files() if file.keeps else [])[0]


def _all_listed(editor: Editor, files: list[OutputFile], everything: list[OutputFile]) -> list[ListedFile]:
    pruned = [file for file in files if file.keeps]
    copies = copies_of(pruned, list(filter(is_own, everything))) if pruned else {}
    return [_listed(editor, file, copies.get(file.id)) for file in files]


def _listed(editor: Editor, file: OutputFile, copy: OutputFile | None) -> ListedFile:
    recording_now = file.id in editor.recorders.being_written
    facts = FileContents() if recording_now else facts_of(file)
    for_guests = shared(editor).files
    return ListedFile(
        id=file.id,
        name=file.name,
        path=text_of(file.path),
        kind=file.kind,
        size=file.size,
        modified=file.modified,
        deleted=file.deleted,
        url=media_url(editor, "file", file.id),
        condition="recording" if recording_now else facts.condition,
        playable=facts.condition == "ok" and not recording_now if file.kind == "video" else None,
        problem=facts.problem,
        seconds=facts.seconds,
        width=facts.width,
        height=facts.height,
        title=facts.title,
        side_files=[text_of(Path(side).name) for side in file.side_files],
        keeps=file.keeps,
        kept_as=copy.id if copy else None,
        shared=for_guests.is_shared(file) if for_guests.can_share(file) and not file.deleted else None,
        has_typed_text=facts.has_typed_text,
    )


def media_url(editor: Editor, name: str, id: str) -> str:
    return f"/editors/{editor.id}/media/{name}?{urlencode({'file': id})}"


def _at_rest(editor: Editor, id: str) -> OutputFile:
    if id in editor.recorders.being_written:
        raise Refused("This video is still being recorded. Stop it first.", code="being-written")
    return editor.library.get(id)


def _page(editor: Editor, everything: list[OutputFile], wanted: Browse) -> dict[str, Any]:
    words = wanted.q.casefold()

    def matches(file: OutputFile) -> bool:
        return words in file.name.casefold() or words in (title_of(file) or "").casefold()

    found = [file for file in everything if wanted.kind in (None, file.kind) and matches(file)]
    found.sort(key=ORDERS[wanted.sort])
    return {
        "files": _all_listed(editor, found[wanted.offset : wanted.offset + wanted.limit], everything),
        "offset": wanted.offset,
        "limit": wanted.limit,
        "total": len(found),
        "all": {"files": len(everything), "bytes": sum(file.size for file in everything)},
    }


@action("GET", "files", Role.WATCH)
def files(editor: Editor, arguments: Browse, rights: Rights) -> dict[str, Any]:
    """A page of the project's outputs. Works while Unity is closed."""
    return _page(editor, rights.files(), arguments)


@action("GET", "file", Role.WATCH)
def file_content(arguments: One, rights: Rights) -> Attachment:
    """A file's content, with support for ranges."""
    file = rights.file(arguments.file)
    return Attachment(file.path, MEDIA_TYPES.get(file.path.suffix.lower(), "application/octet-stream"), file.name)


@action("GET", "thumbnail", Role.WATCH)
def thumbnail(arguments: One, rights: Rights) -> Attachment:
    """A small JPEG of a video, screenshot or report."""
    return Attachment(thumbnail_of(rights.file(arguments.file)), "image/jpeg")


@action("GET", "preview", Role.WATCH)
def preview(editor: Editor, arguments: One, rights: Rights) -> dict[str, Any]:
    """A file's facts, with a recording's timeline, a report's note or the start of a text."""
    file = rights.file(arguments.file)
    found: dict[str, Any] = {"file": (facts := listed(editor, file)), "timeline": None, "text": None, "cut": False}
    if facts.condition == "ok" and file.kind == "recording":
        found["timeline"] = timeline_of(recording.read(file.path))
    elif facts.condition == "ok" and file.kind == "report":
        found["note"] = report.manifest_of(file.path).note
    elif facts.condition == "ok" and file.path.suffix.lower() in (".json", ".xml", ".txt"):
        with file.path.open("rb") as stream:
            found.update(text=stream.read(PREVIEW_BYTES).decode("utf-8-sig", "replace"), cut=file.size > PREVIEW_BYTES)
    return found


@action("GET", "report", Role.WATCH)
def report_content(editor: Editor, arguments: One, rights: Rights) -> dict[str, Any]:
    """A report's manifest, log and input."""
    file = rights.file(arguments.file)
    return report.read(file.path).for_viewer(media_url(editor, "report-video", file.id))


@action("GET", "report-video", Role.WATCH)
def report_video(arguments: One, rights: Rights) -> Attachment:
    """A report's video."""
    return Attachment(report.member(rights.file(arguments.file).path, report.VIDEO), "video/webm")


@action("GET", "zip", Role.WATCH)
def zip_files(arguments: Several, rights: Rights) -> Attachment:
    """Several files, with their side files, as one zip."""
    chosen = [rights.file(id) for id in dict.fromkeys(arguments.files)]
    return Attachment(zipped(chosen), "application/zip", "outputs.zip")


@action("POST", "rename", Role.OWNER)
def rename(editor: Editor, arguments: Rename) -> ListedFile:
    """Renames a file and its side files. It keeps its extension, and never overwrites."""
    if not arguments.name.strip():
        raise BadInput("Give the file a name.", code="bad-name")
    file = _at_rest(editor, arguments.file)
    return listed(editor, shared(editor).files.carry_over(file, editor.library.rename(file, arguments.name.strip())))


@action("POST", "keep", Role.OWNER)
def keep(editor: Editor, arguments: One) -> ListedFile:
    """Copies a file that the bridge would prune to the panel's own folder, once."""
    file = _at_rest(editor, arguments.file)
    return listed(editor, shared(editor).files.carry_over(file, editor.library.keep(file)))


@action("POST", "share-file", Role.OWNER)
def share_file(editor: Editor, arguments: GuestChoice) -> ListedFile:
    """Shows a file to all guests, or hides it from all, until the panel exits."""
    file = _at_rest(editor, arguments.file) if arguments.shared else editor.library.get(arguments.file)
    shared(editor).files.mark(file, shared=arguments.shared)
    return listed(editor, file)


@action("POST", "upload-recording", Role.OWNER)
def upload_recording(editor: Editor, arguments: Upload) -> ListedFile:
    """Checks and stores an input recording. `content` is the file in base64."""
    name = arguments.name if arguments.name.lower().endswith(".json") else f"{arguments.name}.json"
    disk.check_name(name)
    recording.parse(arguments.content, arguments.name)
    return listed(editor, editor.library.save("recording", name, lambda stream: stream.write(arguments.content)))


@action("POST", "delete", Role.OWNER)
def delete(editor: Editor, arguments: Several) -> dict[str, list[str]]:
    """Moves files to the trash, and gives the ids that `restore` takes."""
    return {"files": editor.trash.put([_at_rest(editor, id) for id in dict.fromkeys(arguments.files)])}


@action("GET", "trash", Role.OWNER)
def trash(editor: Editor, arguments: Browse) -> dict[str, Any]:
    """A page of the deleted files."""
    return _page(editor, editor.trash.files(), arguments)


@action("GET", "trash-thumbnail", Role.OWNER)
def trash_thumbnail(editor: Editor, arguments: One) -> Attachment:
    """A small JPEG of a deleted video, screenshot or report."""
    return Attachment(thumbnail_of(editor.trash.get(arguments.file)), "image/jpeg")


@action("POST", "restore", Role.OWNER)
def restore(editor: Editor, arguments: Several) -> dict[str, list[str]]:
    """Puts deleted files back."""
    return {"files": editor.trash.restore(arguments.files)}


@action("POST", "empty-trash", Role.OWNER)
def empty_trash(editor: Editor) -> dict[str, list[str]]:
    """Deletes what is in the trash for good. Nothing else ever does."""
    gone = [file.id for file in editor.trash.files()]
    editor.trash.empty()
    return {"files": gone}
