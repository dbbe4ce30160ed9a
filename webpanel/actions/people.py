"""Who is there, and who has the controls."""

from webpanel.actions.table import Arguments, action
from webpanel.core.callers import Role
from webpanel.sharing.presence import Person
from webpanel.sharing.rights import Rights


class Keeping(Arguments, frozen=True):
    keep: bool = True


@action("GET", "people", Role.WATCH)
def people(rights: Rights) -> dict[str, list[Person]]:
    """Those who have this Editor's page open."""
    return {"people": rights.presence.people(rights.caller)}


@action("POST", "take-control", Role.PLAY)
def take_control(rights: Rights) -> dict[str, list[Person]]:
    """Takes the controls, as any input does: the owner always, and a guest when they are free."""
    rights.presence.take(rights.caller)
    return people(rights)


@action("POST", "keep-control", Role.OWNER)
def keep_control(rights: Rights, arguments: Keeping) -> dict[str, list[Person]]:
    """Takes the controls, and keeps them from guests until they are released or the last link ends."""
    rights.presence.keep(rights.caller, is_kept=arguments.keep)
    return people(rights)


@action("POST", "release-control", Role.PLAY)
def release_control(rights: Rights) -> dict[str, list[Person]]:
    """Frees the controls, and releases what the caller holds."""
    rights.presence.give_up(rights.caller)
    return people(rights)
