"""The tools that an agent gets. Their arguments' types and limits come from the action table."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec
from PIL import Image

from webpanel.actions import ACTIONS
from webpanel.bridges import model
from webpanel.bridges.schemas import Schema, checked
from webpanel.cli.remote import Json
from webpanel.cli.session import Session
from webpanel.core.errors import Failure
from webpanel.outputs.images import jpeg

# Clients commonly give up on a tool after a minute.
PATIENCE = 50.0
PICTURE_SIDE = 1280
Run = Callable[[Session, Json], Any]


@dataclass(frozen=True)
class Pictured:
    jpeg: bytes
    facts: Json


@dataclass(frozen=True)
class AgentTool:
    run: Run
    properties: Json
    required: tuple[str, ...]
    read_only: bool

    @property
    def description(self) -> str:
        return " ".join((self.run.__doc__ or "").split())

    @property
    def schema(self) -> Json:
        limits = {"required": list(self.required), "additionalProperties": False}
        return {"type": "object", "properties": self.properties, **limits}

    def call(self, session: Session, given: Json) -> Any:
        listed = model.Tool(self.run.__name__, msgspec.convert(self.schema, Schema).parameters, "", "")
        return self.run(session, checked(listed, {name: it for name, it in given.items() if it is not None}))


TOOLS: dict[str, AgentTool] = {}


def tool(properties: Json, *required: str, read_only: bool = False) -> Callable[[Run], Run]:
    def enter(run: Run) -> Run:
        TOOLS[run.__name__] = AgentTool(run, properties, required, read_only)
        return run

    return enter


def of(action: str, *names: str) -> Json:
    """The schemas of an action's arguments: those named, or else all. A union's are merged, as clients need."""
    merged: Json = {}
    whole = msgspec.json.schema(ACTIONS[action].arguments)

    def resolved(schema: Json) -> Json:
        return whole["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema

    for shape in map(resolved, whole.get("anyOf", [whole])):
        for name, schema in shape["properties"].items():
            known = merged.setdefault(name, dict(schema))
            if "items" in schema:
                known["items"] = resolved(schema["items"])
            if name == "kind":
                known.update(type="string", enum=list(dict.fromkeys(known["enum"] + schema["enum"])))
    return {name: merged[name] for name in names or merged}


def _brief(result: Any) -> Any:
    """A verdict without its passed tests, which would crowd out the failures."""
    if isinstance(result, dict) and "ok" in result and isinstance(result.get("tests"), dict):
        result["tests"].pop("cases", None)
    return result


def _quietly(step: str) -> None:
    """An agent is told the outcome alone."""


@tool({}, read_only=True)
def status(session: Session, given: Json) -> Any:
    """The Editor's state (ready, compiling, reloading, busy, blocked...), whether the game is playing or paused,
    any open dialog, and which bridge package is in use. Start here."""
    return session.get("health")


@tool({"command": {"type": "string", "enum": ["play", "pause", "resume", "step", "stop"]}}, "command")
def play_control(session: Session, given: Json) -> Any:
    """Controls Play Mode, and returns once the state is reached, after any reload. play never resumes a paused game."""
    return session.post(given["command"], timeout=PATIENCE)


@tool(
    {"cursor": {"type": "string"}, **of("logs", "q", "regex", "levels"), "limit": {"type": "integer"}}, read_only=True
)
def logs(session: Session, given: Json) -> Any:
    """Console lines, oldest first: the newest 50, or those since the cursor that the last call returned. q searches
    them. The level `panel` marks inputs, reloads and gaps. Errors come with their stack traces. `gaps` says what
    may be missing, whatever the filter."""
    history, _, seq = given.pop("cursor", "").partition(":")
    query = {"limit": 50, **given}
    page = session.get("logs", **query, after=int(seq[:18]) if seq.isdecimal() else None)
    note = page["unread"] and f"These lines may not be the newest. {page['unread']}"
    if history and history != page["history"]:
        page, note = session.get("logs", **query), "That cursor has lapsed, so these are the newest lines."
    entries = page["entries"]
    last = entries[-1]["seq"] if len(entries) == query["limit"] else page["last_seq"]
    lines = [
        {"level": it["level"], "message": it["message"], **({"stack": it["stack"]} if it["level"] == "error" else {})}
        for it in entries
    ]
    cursor = f"{page['history']}:{last}"
    return {"entries": lines, "gaps": page["gaps"], "cursor": cursor, "more": last < page["last_seq"], "note": note}


@tool({}, read_only=True)
def screenshot(session: Session, given: Json) -> Any:
    """A picture of the running game, and its targets: the UI and colliders in it, frontmost first. Positions are
    fractions of the picture from its top left. To click a target, pass its `point` to input."""
    image = Image.open(io.BytesIO(session.get("screenshot")), formats=["PNG"])
    image.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
    try:
        facts = {"targets": session.get("targets")["targets"]}
    except Failure as failure:
        facts = {"targets": [], "note": str(failure)}
    return Pictured(jpeg(image), facts)


@tool({name: schema for name, schema in of("input").items() if name != "frame"}, "kind")
def input(session: Session, given: Json) -> Any:
    """Sends the running game one input, and says what it hit. x and y are fractions of the picture from its top left.
    By kind: click (x, y, button?), long_press and tap (x, y, seconds?), drag and swipe (x, y, to_x, to_y),
    pinch (x, y, start, end), scroll and look (dx, dy), text (text), key (code: a KeyboardEvent.code such as KeyW or
    Space; action?: press, down or up), release (lets go of all that you hold). Not every bridge has every kind.
    Only while streaming: move (x, y), button (x, y, button?, action: down or up), touch (fingers: all that are down),
    gamepad (its whole state)."""
    return session.post("input", **given)


@tool({**of("object", "path", "id"), **of("tree", "q", "offset", "limit")}, read_only=True)
def hierarchy(session: Session, given: Json) -> Any:
    """The paths of the objects in the open scenes, 100 at a time. q keeps those with these words in their name, or with
    a component, tag or layer: t:Rigidbody, tag:Player, layer:UI. With path, that object's components and values.
    Where several share a path, the refusal gives their ids."""
    if which := {name: given[name] for name in ("path", "id") if name in given}:
        return session.get("object", **which)
    # Every object has a layer, so this lists them all.
    found = session.post("tree", **{**given, "q": given.get("q") or "layer:"}, refresh=not given.get("offset"))
    objects = [row["path"] + ("" if row["active"] else " (inactive)") for row in found["rows"]]
    return {"objects": objects, "offset": found["offset"], "total": found["total"]}


@tool(of("verify", "tests", "mode", "filter", "assembly", "category"))
def verify(session: Session, given: Json) -> Any:
    """Call this after editing scripts. It leaves Play Mode, compiles, waits through the reload, runs tests if `tests`
    is true or there is a filter (a regular expression on their full names), and gives one verdict: `ok`, with any
    errors and failures and their source lines. If it times out it is still running: use wait_for_job."""
    return _brief(session.finish("verify", given, PATIENCE, _quietly))


@tool(of("save-report"))
def save_report(session: Session, given: Json) -> Any:
    """Saves a bug report for a person to open in the panel: the last 30 s of pictures, log and input. Its video has
    what a browser was shown, and your screenshots."""
    return {"path": session.post("save-report", **given)["path"]}


@tool({"name": {"type": "string"}, **of("tools", "q", "group")}, read_only=True)
def list_tools(session: Session, given: Json) -> Any:
    """The bridge package's own tools, the project's custom ones included. Give a name to see one's parameters."""
    if "name" in given:
        return session.get("tool", name=given["name"])
    listed = session.get("tools", **given)["tools"]
    return {"tools": {it["name"]: it["description"].partition(". ")[0] for it in listed}}


@tool(of("call", "name", "arguments", "confirm"), "name")
def call_tool(session: Session, given: Json) -> Any:
    """Calls one of the tools from list_tools, at most once. Set confirm only if a refusal asked for it and the user
    agrees. If it times out it is still running: use wait_for_job, and do not call it again."""
    return session.finish("call", {**given, "timeout": 1800, "settle": True}, PATIENCE, _quietly)


@tool(of("job"), "id", read_only=True)
def wait_for_job(session: Session, given: Json) -> Any:
    """Goes on waiting for a verify or a call_tool that timed out, and gives its result."""
    return _brief(session.follow(given["id"], PATIENCE, _quietly))
