"""Everything that can be done to an Editor, each defined once. Importing a module enters its actions in the table."""

from webpanel.actions import (  # noqa: F401
    code,
    console,
    debug,
    diagnose,
    files,
    game,
    jobs,
    objects,
    people,
    play,
    recording,
    state,
    tools,
    verify,
    views,
)
from webpanel.actions.table import ACTIONS, Action, Attachment, parse
from webpanel.core.callers import Caller, Role

__all__ = ["ACTIONS", "Action", "Attachment", "Caller", "Role", "parse"]
