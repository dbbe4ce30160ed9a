"""What a caller is told about how an Editor stands."""

from msgspec.structs import replace

from webpanel.core.callers import Caller
from webpanel.editor import Editor, Summary


def summary_for(editor: Editor, caller: Caller) -> Summary:
    """A dialog's text can name or quote anything in the project, so guests get none."""
    return replace(editor.summary(), dialog=None) if caller.share else editor.summary()
