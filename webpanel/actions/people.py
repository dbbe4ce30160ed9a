"""Who is there, and who has the controls."""

from webpanel.actions.table import action
from webpanel.core.callers import Role
from webpanel.sharing.presence import Person
from webpanel.sharing.rights import Rights


@action("GET", "people", Role.WATCH)
def people(rights: Rights) -> dict[str, list[Person]]:
    """Those who have this Editor's page open."""
    return {"people": rights.presence.people(rights.caller)}


@action("POST", "take-control", Role.PLAY)
def take_control(rights: Rights) -> dict[str, list[Person]]:
    """Takes the controls, as any input does: the owner always, and a guest when they are free."""
    rights.presence.take(rights.caller)
    return people(rights)


@action("POST", "release-control", Role.PLAY)
def release_control(rights: Rights) -> dict[str, list[Person]]:
    """Frees the controls, and releases what the caller holds."""
    rights.presence.give_up(rights.caller)
    return people(rights)
