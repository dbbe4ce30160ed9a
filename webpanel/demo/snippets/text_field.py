"""Typing into the focused field."""

from ..editor import Editor
from ..game.rules import Game
from .lines import line

CHARACTER_LIMIT = 20


def answer(editor: Editor, code: str) -> list[str]:
    file = editor.root / "Temp/webpanel-text.txt"
    try:
        text = file.read_bytes().decode()
    except FileNotFoundError:
        return []
    file.unlink()
    taken = type_into_field(editor.game, text)
    return [] if taken < 0 else [line("taken", taken)]


def type_into_field(game: Game, text: str) -> int:
    if game.focused_field is None:
        return -1
    # A single-line uGUI field drops control characters, and those that need two UTF-16 units.
    taken = "".join(each for each in text if " " <= each <= "\uffff")[: CHARACTER_LIMIT - len(game.focused_field)]
    game.focused_field += taken
    return len(taken)
