"""What a caller is told about how an Editor stands."""

from webpanel.core.callers import Caller
from webpanel.editor import Editor, Summary
from webpanel.sharing.rights import rights_of


def summary_for(editor: Editor, caller: Caller) -> Summary:
    return rights_of(editor, caller).summary()
