"""Brings the Game tab to the front."""

from ..editor import Editor
from . import tab


def answer(editor: Editor, code: str) -> list[str]:
    editor.show_game_tab()
    return tab.answer(editor, code)
