"""What bridges report, in the panel's terms. Positions are fractions of the picture from its top-left corner."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

Level = Literal["log", "warning", "error"]
Button = Literal["left", "right", "middle"]
PlayCommand = Literal["play", "pause", "resume", "step", "stop"]
KeyAction = Literal["down", "up", "press"]
DragPhase = Literal["start", "move", "end"]
WindowMatch = Literal["exact", "prefix", "contains"]
ViewKind = Literal["game", "simulator"]


class Dialog(Struct, frozen=True):
    title: str
    message: str
    buttons: tuple[str, ...] = ()


class Status(Struct, frozen=True):
    playing: bool = False
    paused: bool = False
    compiling: bool = False
    importing: bool = False
    starting: bool = False  # the flags above are not known yet
    tool: str | None = None  # what occupies the Editor, whoever asked for it
    stalled_seconds: float = 0.0
    dialog: Dialog | None = None
    pid: int | None = None
    warning: str | None = None
    partial: bool = False  # it says nothing of playing, paused, compiling or importing: ask `PlayControl.report`


class LogLine(Struct, frozen=True, gc=False):
    level: Level
    message: str
    stack: str = ""
    noise: bool = False  # the bridge's own chatter, which counts for positions but is not shown


class LogPage(Struct, frozen=True):
    total: int  # rows in Unity's Console
    lines: list[LogLine]  # the newest of them, oldest first
    hidden: int = 0  # rows that the Console window's own filters keep from the bridge


class Geometry(Struct, frozen=True):
    """The game pixels that a picture shows: `width` by `height`, starting `top` rows down the Game view."""

    width: float
    height: float
    top: float = 0.0

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        # The far edges belong to the last pixel, not to the one past it.
        return min(x * self.width, self.width - 0.5), min(y * self.height, self.height - 0.5) + self.top

    def fraction(self, x: float, y: float) -> tuple[float, float]:
        return x / self.width, (y - self.top) / self.height


class Spot(Struct, frozen=True):
    """A point on one particular picture."""

    x: float
    y: float
    geometry: Geometry

    @property
    def pixel(self) -> tuple[float, float]:
        return self.geometry.pixel(self.x, self.y)


class Capture(Struct, frozen=True):
    png: bytes
    width: int
    height: int
    geometry: Geometry


class Point(Struct, frozen=True):
    x: float
    y: float


class Bounds(Struct, frozen=True):
    x: float
    y: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height


TargetKind = Literal["ui", "collider", "label"]


class Target(Struct, frozen=True):
    kind: TargetKind
    name: str
    path: str
    bounds: Bounds
    point: Point
    layer: str
    draggable: bool = False
    ref: str = ""  # as `Node.ref`, where it is known
    text: str = ""  # what it says on screen
    element: str = ""  # in UI Toolkit, where the path and the ref are its document's

    def as_hit(self) -> "Hit":
        return Hit(self.kind, self.path, self.layer, None, self.ref, self.text, self.element)


class Survey(Struct, frozen=True):
    targets: list[Target]  # frontmost first
    geometry: Geometry
    labels: tuple[Target, ...] = ()  # text that takes no click, frontmost first


class Hit(Struct, frozen=True):
    kind: TargetKind
    path: str
    layer: str
    distance: float | None = None
    ref: str = ""  # as `Node.ref`, where it is known
    text: str = ""
    element: str = ""


class Probed(Struct, frozen=True):
    """What lies under one game pixel."""

    pixel: Point
    hit: Hit | None  # what a click would hit
    label: Hit | None = None


class Delivery(Struct, frozen=True):
    """What the Editor knows of an input that it took."""

    hit: str | None = None
    warning: str | None = None


CUSTOM = "custom"  # the group of a project's own tools
CLEARS_CONSOLE = "It empties Unity's Console, for other clients too."
DELETES = "It deletes part of the project or scene."
RUNS_A_MENU_ITEM = "A menu item can save, discard or quit."


class Parameter(Struct, frozen=True):
    name: str
    type: str  # JSON Schema's name, several joined by " or ", or "any"
    description: str = ""
    choices: list[Any] | None = None
    default: Any = None  # None when it is not known
    required: bool = False
    items: str = "any"  # the type of an array's items
    minimum: float | None = None
    maximum: float | None = None


class Tool(Struct, frozen=True):
    name: str
    parameters: list[Parameter]
    group: str
    description: str
    read_only: bool = False
    destructive: bool = False  # a person is asked first
    caution: str = ""  # what it does that its name does not say
    dry_run: str | None = None  # the boolean parameter that makes it change nothing
    main_thread: bool = True


class CallPlan(Struct, frozen=True):
    """A call that has passed its checks."""

    tool: Tool
    arguments: dict[str, Any]
    risk: str | None = None  # why it may be sent only once the caller has confirmed it
    cancel: Callable[[], None] | None = None
    starts: PlayCommand | None = None  # a change of Play Mode that goes on after the reply
    harm: str | None = None  # what it plainly saves, discards or deletes: a person is asked, and a script is not


# Levels of the hierarchy that are kept. JSON that is nested much deeper cannot be decoded.
MAX_LEVELS = 200


class Node(Struct, gc=False):
    name: str
    path: str
    active: bool  # its own flag; an inactive parent hides it too
    tag: str
    layer: str
    components: list[str]
    children: list["Node"]
    ref: str = ""  # Unity's instance id, where the bridge gives it
    cut: bool = False  # it has children, but they are below `MAX_LEVELS`


class Scene(Struct, frozen=True):
    name: str
    roots: list[Node]


class ObjectAddress(Struct, frozen=True):
    """One object of the hierarchy. Paths are not unique, so it also says which of its namesakes it is."""

    name: str
    path: str
    rank: int  # objects on the same path before it, depth first
    plain: bool  # active, and alone on its path
    ref: str = ""
    twins: int = 1  # objects on its path, itself included
    namesakes: int = 1  # objects of its name, anywhere


ValueKind = Literal["number", "boolean", "text", "vector", "color", "reference", "other"]


class Property(Struct, frozen=True):
    name: str
    kind: ValueKind
    value: Any  # a vector or a colour is a dict of numbers; a reference is {name, type} or None
    key: str | None = None  # what `Editing` takes; None when it cannot be edited
    choices: list[str] | None = None  # for an enum, whose kind is "text"
    whole: bool = False  # a number that takes integers only


class Component(Struct, frozen=True):
    type: str
    properties: list[Property]
    index: int = 0  # among the object's components of this type
    owner: str = ""  # the instance id of the object that was read, where the address has none


class ViewSize(Struct, frozen=True):
    width: int
    height: int
    warning: str | None = None


class ViewMode(Struct, frozen=True):
    view: ViewKind | None
    device: str | None
    devices: list[str]
    warning: str | None = None


FileKind = Literal["video", "screenshot", "recording", "report", "tests", "data"]
Quality = Literal["low", "medium", "high"]


class OutputFolder(Struct, frozen=True):
    path: str  # from the project's root
    kind: FileKind
    keeps: int | None = None  # the bridge deletes all but the newest few


class VideoState(Struct, frozen=True):
    """The Editor's own recorder."""

    active: bool
    path: Path | None
    seconds: float
    ended_by: str | None  # in words that can follow "ended by"


class ReplayProgress(Struct, frozen=True):
    active: bool
    fraction: float


class Finding(Struct, frozen=True):
    """One place that discovery looked in, or one thing that it found there. It holds no token."""

    place: str
    verdict: Literal["nothing", "live", "stale", "unreadable"]
    detail: str = ""  # what it is, and the next step
