from webpanel.editor import Editor
from webpanel.features.recording.reports import Reports
from webpanel.outputs.folder import OutputFile


def _reports(e: Editor) -> Reports:
    return Reports(e.recorders.recent_frames, e.input.journal, e.console.history, e.scene, e.library, e.trash, e.scrub)


def save(editor: Editor, title: str, note: str, *, since: float) -> OutputFile:
    return _reports(editor).save(title, note, since=since)


def retitle(editor: Editor, id: str, title: str | None, note: str | None) -> OutputFile:
    return _reports(editor).retitle(id, title, note, editor.guest_files.carry_over)
