"""From an HTTP request to an action."""

import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Annotated, Any, cast

import msgspec
from flask import abort, current_app, request
from htmx_flask.requests import HtmxAwareRequest

from webpanel.actions import ACTIONS, Action, parse
from webpanel.core.errors import BadInput, NotFound, Overloaded
from webpanel.core.validation import explain
from webpanel.discovery.registry import Registry
from webpanel.editor import Editor
from webpanel.features.jobs.jobs import Job
from webpanel.sharing.rights import Rights, only_editor, rights_of
from webpanel.web.access import caller

# What frees the requests that wait must get in while they fill every seat. These come out of the spare workers.
SECOND_LANE, RESERVED_SEATS = ("job", "jobs", "cancel-job", "press-dialog"), 4


class WaitOption(msgspec.Struct):
    wait: Annotated[float, msgspec.Meta(ge=0, le=86_400)] | None = None


class WaitingRequests:
    """Bounds the requests that wait on Editors, so that they never take all of a listener's workers."""

    def __init__(self, in_all: int, per_editor: int) -> None:
        self._in_all, self._per_editor = in_all, per_editor
        self._waiting: Counter[str] = Counter()
        self._lock = threading.Lock()

    @contextmanager
    def seat(self, editor: Editor, action: Action) -> Iterator[None]:
        extra = RESERVED_SEATS if action.name in SECOND_LANE else 0
        with self._lock:
            if self._waiting.total() >= self._in_all + extra or self._waiting[editor.id] >= self._per_editor + extra:
                raise Overloaded("Too many requests are waiting on Unity. Send fewer at once.")
            self._waiting[editor.id] += 1
        try:
            yield
        finally:
            with self._lock:
                self._waiting[editor.id] -= 1


def registry() -> Registry:
    found: Registry = current_app.extensions["registry"]
    return found


def editor_at(id: str) -> Editor:
    if only_editor(caller()) not in (None, id):
        raise NotFound("Your link is for another Editor.")
    return registry().get(id)


def rights(editor: Editor) -> Rights:
    return rights_of(editor, caller())


def from_htmx() -> bool:
    return bool(cast(HtmxAwareRequest, request).htmx)


def action_named(name: str) -> Action:
    if name not in ACTIONS:
        raise NotFound(f"There is no action named {name}. See docs/api.md.")
    if ACTIONS[name].method != request.method.replace("HEAD", "GET"):
        abort(405, f"Use {ACTIONS[name].method} for {name}.")
    return ACTIONS[name]


def perform(action: Action, editor: Editor, given: Any, *, from_text: bool) -> Any:
    """A job that outlasts `?wait=SECONDS` is returned in place of its result."""
    seconds = parse({"wait": request.args.get("wait")}, WaitOption, from_text=True).wait
    with current_app.extensions["waiting"].seat(editor, action):
        result = action.perform(editor, caller(), given, from_text=from_text)
        if isinstance(result, Job) and seconds != 0 and result.wait(seconds):
            result = result.outcome
        return result.result() if isinstance(result, Future) else result


def text_arguments() -> dict[str, Any]:
    """A query string or a form. An empty field is one left out."""
    fields = request.form if from_htmx() and request.method == "POST" else request.args
    given: dict[str, Any] = {name: value for name, value in fields.items() if value and name != "wait"}
    if "levels" in given:
        given["levels"] = given["levels"].split(",")
    if "files" in given:
        given["files"] = fields.getlist("files")
    return given


def json_body() -> Any:
    try:
        return msgspec.json.decode(request.get_data().decode("utf-8-sig").strip() or "{}")
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(explain(error, whole="The body") + ".") from None
