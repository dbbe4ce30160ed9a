"""What templates are given: frozen data, so that a socket need only redraw when it differs."""

from msgspec import Struct
from msgspec.structs import replace

from webpanel.bridges.capabilities import Dialogs, Editing, PlayControl
from webpanel.bridges.debugging import PausePoints, Watch, Watches
from webpanel.bridges.streamer.picture import PICTURE
from webpanel.connection.budget import Pace
from webpanel.connection.state import Snapshot
from webpanel.core.callers import OWNER
from webpanel.editor import Editor
from webpanel.features.debug.points import ShownPoint
from webpanel.sharing.rights import Rights, shared


class Visitor(Struct, frozen=True):
    role: str
    is_guest: bool
    expires: float | None
    links: tuple[str, ...]
    controls_are_kept: bool
    guests_command: tuple[float, str] | None  # when another guest last changed Play Mode, and what to say of it


class Project(Struct, frozen=True):
    id: str
    name: str
    path: str
    simulated: bool
    unity_version: str | None


class Card(Struct, frozen=True):
    project: Project
    state: Snapshot
    bridge: str | None
    picture_is_live: bool
    errors: int
    warnings: int
    console_was_read: bool
    console_stale_since: float | None
    console_has_gaps: bool
    is_shared: bool


class GameTabView(Struct, frozen=True):
    notice: str | None
    can_show: bool
    stops_picture: bool


class BridgeOption(Struct, frozen=True):
    id: str
    label: str
    is_chosen: bool
    is_active: bool


class StatusView(Struct, frozen=True):
    """For an Editor's header and game view. Each `no_` field says why a control is disabled, if it is."""

    id: str
    state: Snapshot
    pace: Pace
    stream_is_on: bool
    stream_reasons: tuple[str, ...]
    bridge: str
    bridge_is_chosen: bool
    bridges: tuple[BridgeOption, ...]
    caveats: tuple[str, ...]
    smooth_cost: str
    notices: tuple[str, ...]
    tab: GameTabView
    why_reloading: str
    why_stopped: str
    no_play: str | None
    no_controls: str | None
    no_dialogs: str | None
    can_step: bool


class PointList(Struct, frozen=True):
    unavailable: str | None
    problem: str | None
    points: tuple[ShownPoint, ...] | None  # none until the first reading
    lists_others: bool


class WatchRows(Struct, frozen=True):
    unavailable: str | None
    problem: str | None
    watches: tuple[Watch, ...]
    own_ids: frozenset[str]


def visitor(rights: Rights) -> Visitor:
    presence, seen = rights.presence, rights.presence.last_command
    is_news = seen and seen.person not in (OWNER.person, rights.caller.person)
    return Visitor(
        role=rights.caller.role.name.lower(),
        is_guest=rights.is_guest,
        expires=rights.expires,
        links=rights.links(),
        controls_are_kept=presence.is_kept,
        guests_command=(seen.at, f"{seen.name} pressed {seen.command.title()}.") if seen and is_news else None,
    )


def project(editor: Editor) -> Project:
    return Project(editor.id, editor.name, editor.path, editor.simulated, editor.unity_version)


def card(editor: Editor) -> Card:
    connection, console, now = editor.connection, editor.console, editor.connection.state
    counts = console.history.counts(console.cleared_at)
    is_followed = now.answering and now.playing and connection.pace != "hands-off"
    return Card(
        project=project(editor),
        state=now,
        bridge=connection.bridge.label if editor.has_bridge else None,
        picture_is_live=is_followed and not game_tab(editor).stops_picture,
        errors=counts["error"],
        warnings=counts["warning"],
        console_was_read=console.has_read,
        console_stale_since=console.stale_since,
        console_has_gaps=bool(console.lasting_gaps),
        is_shared=bool(shared(editor).presence.links),
    )


def with_picture(editors: list[Editor]) -> set[str]:
    return {editor.id for editor in editors if editor.frames.latest}


def game_tab(editor: Editor) -> GameTabView:
    tab = editor.picture.tab
    return GameTabView(tab.notice, tab.can_show, tab.stops_picture)


def caveats(editor: Editor) -> tuple[str, ...]:
    """The bridge's hold only for what is not streamed."""
    found = dict(editor.connection.bridge.caveats)
    if PICTURE.name in editor.stream.status.parts:
        found.pop("picture", None)
    if streamed := editor.input.streamed.caveat:
        found["input"] = streamed
    return tuple(found.values())


def status(rights: Rights) -> StatusView:
    editor = rights.editor
    connection, bridge, chosen = editor.connection, editor.connection.bridge, editor.bridges.chosen
    no_play = connection.lacks(PlayControl)
    summary, tab = rights.summary(), game_tab(editor)
    stream = summary.stream
    return StatusView(
        id=editor.id,
        state=rights.state(),
        pace=connection.pace,
        stream_is_on=stream.on,
        stream_reasons=tuple(stream.reasons.values()),
        bridge=bridge.label,
        bridge_is_chosen=chosen is not None,
        bridges=tuple(BridgeOption(it.id, it.label, it is chosen, it is bridge) for it in editor.bridges.present),
        caveats=tuple(filter(None, map(rights.worded, caveats(editor)))),
        smooth_cost=bridge.smooth_cost,
        notices=tuple(summary.notices),
        tab=replace(tab, notice=rights.worded(tab.notice)),
        why_reloading=editor.stop_reason.reloading,
        why_stopped=editor.stop_reason.stopped if rights.presence.links else "",
        no_play=rights.worded(no_play),
        no_controls=rights.presence.why_not(rights.caller),
        no_dialogs=connection.lacks(Dialogs),
        can_step=not no_play and connection.get(PlayControl).can_step,
    )


def no_editing(editor: Editor) -> str | None:
    return editor.connection.lacks(Editing)


def points(editor: Editor) -> PointList:
    found = editor.debugger.points
    shown = None if found.shown is None else tuple(found.shown)
    return PointList(_unavailable(editor, PausePoints), found.problem, shown, found.lists_others)


def watches(editor: Editor) -> WatchRows:
    found = editor.debugger.watches
    own_ids = frozenset(watch.id for watch in found.shown if found.owns(watch.id))
    return WatchRows(_unavailable(editor, Watches), found.problem, tuple(found.shown), own_ids)


def _unavailable(editor: Editor, capability: type) -> str | None:
    is_closed = editor.connection.state.state == "not-running"
    return "Unity is not running." if is_closed else editor.connection.lacks(capability)
