"""Whether the Test Framework's object is in the scene."""

from ..editor import Editor


def answer(editor: Editor, code: str) -> list[str]:
    return ["present" if editor.scripting.test_scene else "absent"]
