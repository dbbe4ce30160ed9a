"""The Console's flags and repeats, and ids that the snippet keeps in Unity."""

from base64 import b64encode
from collections import Counter
from uuid import uuid4

from ..editor import Editor
from .lines import line

LEVEL_FLAGS = {"Log": 1 << 7, "Warning": 1 << 8, "Error": 1 << 9}


def answer(editor: Editor, code: str) -> list[str]:
    settings, kept = editor.settings, editor.session_state

    def note(playing: bool) -> None:
        if playing and not kept.get("playing"):
            kept["run"] = uuid4().hex
        kept["playing"] = playing

    if "console" not in editor.play_mode_listeners:
        editor.play_mode_listeners["console"], kept["domain"] = note, uuid4().hex
        editor.compile_listeners["console"] = lambda: kept.update(compile=uuid4().hex)
    if not editor.entering_play:
        note(editor.playing)
    levels = sum(flag for level, flag in LEVEL_FLAGS.items() if level not in settings.console_hides)
    flags = settings.console_collapse | settings.clear_on_play << 1 | levels | settings.clear_on_recompile << 12
    ids = kept.setdefault("session", uuid4().hex), kept["domain"], kept.get("run", ""), kept.get("compile", "")
    repeats = _repeats(editor) if settings.console_collapse else []
    state = line("state", *ids, flags, int(bool(settings.console_search)))
    return [state, *repeats[:-101:-1], line("omitted", len(repeats[:-100]))]


def _repeats(editor: Editor) -> list[str]:
    counts, ranks, found = Counter(editor.console.entries()), Counter[bytes](), []
    for row in editor.console.rows(editor.settings):
        head = f"{row.message}\n{row.stack}".strip().partition("\n")[0].strip().encode()[:90]
        if counts[row] > 1:
            found.append(line("repeat", b64encode(head).decode(), ranks[head], counts[row]))
        ranks[head] += 1
    return found
