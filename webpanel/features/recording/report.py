from webpanel.editor import Editor
from webpanel.features.recording import reports
from webpanel.outputs.folder import OutputFile


def save(e: Editor, title: str, note: str, *, since: float) -> OutputFile:
    sources = e.recorders.recent_frames, e.input.journal, e.console.history, e.scene
    return reports.ReportWriter(*sources, e.library, e.scrub).save(title, note, since=since)


def retitle(editor: Editor, id: str, title: str | None, note: str | None) -> OutputFile:
    words = {name: editor.scrub(text) for name, text in (("title", title), ("note", note)) if text is not None}
    with editor.library.lock:
        file = editor.library.get(id)
        if reports.retitle(file, words, editor.trash):
            file = editor.guest_files.carry_over(file, editor.library.get(id))
        return file
