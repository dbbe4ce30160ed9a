"""Messages say what is wrong, and then what to do. A guest is spared the steps that they cannot take."""

import re

from webpanel.core.callers import Caller, Role

SENTENCE_END = re.compile(r"(?<=[.?])\s+(?=[A-Z])")
# Steps that are taken in Unity, on its machine, or with a control that only the owner has.
OWNERS_STEP = re.compile(
    r"^((if|with) [^,]+, )?(in Unity,|(look (for|in)|open|update|upgrade|enable|install|turn (on|off)|switch|bring"
    r"|check that|set|run|restart|start it|close|tag|answer|allow|reset|replace|is (it|the)|choose Polite|stop and"
    r"|its terminal)\b(?! regular))|click Unity's window|\b(it|one|button|Play) in Unity\b|\bDiagnose\b"
    r"|update the package|free disk space|look at Unity|with theirs",
    re.IGNORECASE,
)
PLAYERS_STEP = re.compile(r"Press (Play|Resume)\b|Resume\b")


def worded_for(caller: Caller, message: str) -> str:
    if caller.role == Role.OWNER:
        return message
    problem, *rest = SENTENCE_END.split(message)
    kept = [sentence for sentence in rest if not _is_beyond(caller.role, sentence)]
    return message if kept == rest else " ".join([problem, *kept, "Ask the owner."])


def _is_beyond(role: Role, sentence: str) -> bool:
    return bool(OWNERS_STEP.search(sentence) or (role < Role.PLAY and PLAYERS_STEP.match(sentence)))
