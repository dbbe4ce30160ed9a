"""Seeing the game and playing it."""

from concurrent.futures import Future

from webpanel.actions.table import Attachment, action
from webpanel.bridges import capabilities as can
from webpanel.bridges.inputs import Input, Position, Press, Receipt, Tap, lets_go
from webpanel.bridges.model import Point, Probed, Survey
from webpanel.connection.budget import Rank
from webpanel.core.callers import Caller, Role
from webpanel.core.errors import Refused
from webpanel.editor import Editor
from webpanel.features.input.hit_test import HitTest
from webpanel.sharing.rights import Rights


class RaycastPoint(Position, frozen=True, kw_only=True):
    hover: bool = False  # waits for spare time, like a frame


def require_playing(editor: Editor) -> None:
    snapshot = editor.connection.recent(0.25)
    if snapshot.answering and not snapshot.playing:
        raise Refused("The game is not playing, so there is nothing to see. Press Play.", code="not-playing")


@action("GET", "screenshot", Role.WATCH, can.Camera)
def screenshot(editor: Editor, rights: Rights) -> Attachment:
    """A fresh PNG of the game at full size."""
    require_playing(editor)
    return Attachment(editor.picture.screenshot(rights.ask).png, "image/png")


@action("GET", "targets", Role.WATCH, can.Targets)
def targets(editor: Editor, rights: Rights) -> Survey:
    """The UI and colliders in the picture, frontmost first, and the labels."""
    require_playing(editor)
    if editor.targets.streamed.running:
        rights.count_streamed_read()
    return editor.targets.survey(rights.ask)


@action("GET", "probe", Role.WATCH, can.Raycast)
def probe(editor: Editor, arguments: RaycastPoint, rights: Rights) -> Probed:
    """What a click would hit, and the label there. Sends the game nothing."""
    require_playing(editor)
    if arguments.hover and editor.connection.pace == "hands-off":
        raise Refused("The pace is Hands off, so hovering asks Unity nothing.", code="hands-off")
    if editor.targets.streamed.running:
        rights.count_streamed_read()
        if found := editor.targets.streamed.probe(arguments):
            return found
    rank = Rank.SPARE if arguments.hover else Rank.ACTION
    aim = HitTest(editor.picture, editor.targets, arguments)

    def look() -> Probed:
        return Probed(Point(*aim.spot.pixel), aim.ui() or aim.collider(), editor.targets.label_at(aim.spot))

    return rights.ask("a raycast", look, rank=rank)


@action("POST", "input", Role.PLAY)
def send_input(editor: Editor, arguments: Input, caller: Caller, rights: Rights) -> Future[Receipt]:
    """Sends one input to the game, at most once."""
    presence = rights.presence
    if not lets_go(arguments):
        arguments = rights.allow_input(arguments)
        presence.take(caller)
    receipt = editor.input.submit(caller.holder, arguments, rights.name)
    if isinstance(arguments, Press | Tap) and not lets_go(arguments):
        at = arguments
        receipt.add_done_callback(lambda done: None if done.exception() else presence.saw_click(caller, at.x, at.y))
    return receipt
