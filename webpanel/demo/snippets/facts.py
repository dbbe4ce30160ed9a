"""The build target and the selection."""

from ..editor import Editor
from .lines import line


def answer(editor: Editor, code: str) -> list[str]:
    selected = [line("selected", path.lstrip("/")) for path in editor.settings.selection]
    return [line("platform", "StandaloneLinux64"), *selected, line("omitted", 0)]
