"""The action table. Pages, sockets and the API all go through it, so roles and arguments are checked here alone."""

from collections.abc import Callable, Iterator
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_type_hints

import msgspec

from webpanel.connection.connection import waits_out_reloads
from webpanel.core.callers import Caller, Role
from webpanel.core.errors import BadInput, Forbidden
from webpanel.core.validation import explain
from webpanel.editor import Editor
from webpanel.features.activity.activity import ActivityEntry
from webpanel.sharing.rights import Rights, rights_of

UNLISTED = ("activity", "job", "jobs", "tool")
MAX_DEPTH = 64

# The id or path of something that has to be looked up.
Reference = Annotated[str, msgspec.Meta(max_length=4096)]
T = TypeVar("T")
Run = TypeVar("Run", bound=Callable[..., Any])


@dataclass(frozen=True)
class Attachment:
    """A result that is a file."""

    content: bytes | Path | Iterator[bytes]
    media_type: str
    name: str | None = None


class Arguments(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


@dataclass(frozen=True)
class Action:
    name: str
    method: Literal["GET", "POST"]
    role: Role
    capability: type | None
    only_reads: bool  # from Unity, which it does through the caller's `Rights.ask`
    arguments: Any
    wants: frozenset[str]
    run: Callable[..., Any]

    def perform(self, editor: Editor, caller: Caller, given: Any, *, from_text: bool = False) -> Any:
        if caller.role < self.role:
            raise Forbidden(f"Your link does not allow {self.name}. Ask the owner of this panel.")
        rights = rights_of(editor, caller)
        if self.role == Role.PLAY and self.name != "input":
            rights.count_command()
        _check_depth(given)
        work = partial(self._run_for, rights, given, from_text)
        # A page reads all the time, and following Activity is no activity.
        if self.name in UNLISTED or (caller.interface == "page" and (self.method == "GET" or self.only_reads)):
            return work()
        shown = _shown(given)
        # A page's input is a stream, and so is a log that is being followed.
        is_stream = self.name == "logs" or (self.name == "input" and caller.interface == "page")
        tool = str(given.get("name", "")) if self.name == "call" and isinstance(given, dict) else ""
        entry = ActivityEntry(rights.presence.name_of(caller), caller.interface, self.name, shown, tool)
        return editor.activity.record(entry, None if is_stream else shown, work)

    def _run_for(self, rights: Rights, given: Any, from_text: bool) -> Any:
        editor, caller = rights.editor, rights.caller
        arguments = parse(given, self.arguments, from_text=from_text)
        available = {"editor": editor, "arguments": arguments, "caller": caller, "rights": rights}
        if self.capability:
            editor.connection.get(self.capability)
        editor.attention.touch()
        context = copy_context()
        context.run(waits_out_reloads.set, caller.interface in ("cli", "mcp"))
        return context.run(self.run, **{name: available[name] for name in self.wants})


def _check_depth(given: Any) -> None:
    """A value that only just decodes would overflow the stack further on, where it is encoded again."""
    level = [given]
    for _ in range(MAX_DEPTH + 1):
        nests = (it.values() if isinstance(it, dict) else it for it in level if isinstance(it, dict | list))
        if not (level := [inner for nest in nests for inner in nest]):
            return
    raise BadInput(f"The arguments are nested over {MAX_DEPTH} deep. Send something flatter.")


def _shown(given: Any) -> str:
    if isinstance(given, dict) and given.get("kind") == "text":
        given = {**given, "text": "(hidden)"}  # It may be a password.
    return msgspec.json.encode(given).decode() if given else ""


ACTIONS: dict[str, Action] = {}


def action(
    method: Literal["GET", "POST"], name: str, role: Role, capability: type | None = None, *, only_reads: bool = False
) -> Callable[[Run], Run]:
    """The function is given those of `editor`, `arguments`, `caller` and `rights` that it names."""

    def enter(run: Run) -> Run:
        hints = get_type_hints(run, include_extras=True)
        wants = frozenset(hints.keys() & {"editor", "arguments", "caller", "rights"})
        reads = only_reads or role == Role.WATCH
        ACTIONS[name] = Action(name, method, role, capability, reads, hints.get("arguments", Arguments), wants, run)
        return run

    return enter


def parse(given: Any, shape: type[T], *, from_text: bool = False) -> T:
    """`from_text` is for query strings and forms, where numbers are text too."""
    try:
        return msgspec.convert(given, shape, strict=not from_text)
    except msgspec.ValidationError as error:
        raise BadInput(explain(error, shape, given, whole="The arguments") + ".") from None
