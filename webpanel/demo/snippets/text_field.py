"""Typing into the focused field."""

from ..editor import Editor
from .lines import line

CHARACTER_LIMIT = 20


def answer(editor: Editor, code: str) -> list[str]:
    file, game = editor.root / "Temp/webpanel-text.txt", editor.game
    try:
        text = file.read_bytes().decode()
    except FileNotFoundError:
        return []
    file.unlink()
    if game.focused_field is None:
        return []
    # A single-line uGUI field drops control characters, and those that need two UTF-16 units.
    taken = "".join(each for each in text if " " <= each <= "\uffff")[: CHARACTER_LIMIT - len(game.focused_field)]
    game.focused_field += taken
    return [line("taken", len(taken))]
