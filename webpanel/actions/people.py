"""Who is there, and who has the controls."""

from webpanel.actions.table import action
from webpanel.core.callers import Caller, Role
from webpanel.editor import Editor
from webpanel.sharing.presence import Person


@action("GET", "people", Role.WATCH)
def people(editor: Editor, caller: Caller) -> dict[str, list[Person]]:
    """Those who have this Editor's page open."""
    return {"people": editor.presence.people(caller)}


@action("POST", "take-control", Role.PLAY)
def take_control(editor: Editor, caller: Caller) -> dict[str, list[Person]]:
    """Takes the controls, as any input does: the owner always, and a guest when they are free."""
    editor.presence.take(caller)
    return people(editor, caller)


@action("POST", "release-control", Role.PLAY)
def release_control(editor: Editor, caller: Caller) -> dict[str, list[Person]]:
    """Frees the controls, and releases what the caller holds."""
    editor.presence.give_up(caller)
    return people(editor, caller)
