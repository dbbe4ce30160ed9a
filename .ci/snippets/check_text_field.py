"""Typing reaches the focused field, and no other."""

from functools import partial

from mono import WORK, run

from webpanel.bridges.snippets.text_field import FILE, TextField
from webpanel.core.errors import Refused

TEXT = '攻撃 "now" 🎮'


def typed(focus: str, text: str) -> tuple[str | None, list[str]]:
    field = TextField(WORK, partial(run, "Fields", "unity-cli", f"{focus} {WORK}"))
    try:
        outcome = field.type_text(text).warning
    except Refused as refusal:
        outcome = refusal.code
    assert not (WORK / FILE).exists()
    return outcome, (WORK / "labels.txt").read_text("utf-8").split("|")


def check() -> None:
    (WORK / FILE).parent.mkdir(exist_ok=True)
    assert typed("ugui", TEXT) == (None, ["", "", TEXT, ""])
    assert typed("tmp", TEXT) == (None, ["", "", "", TEXT])
    assert typed("none", TEXT) == ("no-field", ["", "", "", ""])
    warning, labels = typed("ugui", "a\nb")
    assert "only a part" in str(warning) and labels[2] == "ab"
