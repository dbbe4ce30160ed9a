"""Logs one line."""

from ..editor import Editor

LINE = "webpanel doctor: this line should arrive once."


def answer(editor: Editor, code: str) -> list[str]:
    editor.console.log(LINE)
    return [LINE]
