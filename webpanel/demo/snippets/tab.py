"""Whether the Game tab is in front, and where textures start."""

from ..editor import Editor
from .lines import line


def answer(editor: Editor, code: str) -> list[str]:
    return [line("tab", editor.settings.game_tab), line("origin", "bottom" if editor.settings.opengl else "top")]
