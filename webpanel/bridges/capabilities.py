"""The interface between the panel and a bridge. A bridge offers only the capabilities that it has.

Each method makes one attempt and raises a `Failure`. Waiting, pacing and retrying are the caller's work.
All but those of `Bridge` and `Dialogs` need Unity's main thread, and the caller makes one such call at a time.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol, TypeVar

from webpanel.bridges import model
from webpanel.bridges.tool_inputs import Played

Capability = TypeVar("Capability")


class Provider(Protocol):
    def get(self, capability: type[Capability]) -> Capability:
        """Raises `Unsupported`, with the reason. Sends nothing."""


class Bridge(Provider, Protocol):
    id: str
    label: str
    install_hint: str
    # Whether other clients bounce off a busy Editor instead of queueing, and so need quiet spells.
    turns_clients_away: bool
    # Seconds between unprompted captures at the Polite pace, where each has a cost of its own; else 0.
    capture_interval: float
    smooth_cost: str  # a sentence on what the Smooth pace costs
    output_folders: tuple[model.OutputFolder, ...]
    # Matches the end of a name that, after a video's own without its extension, marks a file as belonging with it.
    side_file_ending: re.Pattern[str]

    @property
    def caveats(self) -> Mapping[str, str]:
        """Sentences for the page on what the `picture` lacks and what `input` does not reach, under those keys."""

    def installed(self) -> bool:
        """Whether files show that the project has the package. It is asked often, so it must be cheap."""

    def version(self) -> str | None: ...

    def shows_game(self, name: str) -> bool | None:
        """Whether a capture of this name shows the game or an Editor window. None for a name that it would not give."""

    def switched_off(self, capability: type) -> str | None:
        """Says so if the user has switched off its tool. The panel then does that job in no other way either."""

    def status(self) -> model.Status:
        """Answers even while the main thread is stuck. `Unreachable` while nothing of this project listens."""

    def close(self) -> None:
        """Hangs up any connection that it keeps between calls."""

    def notice(self) -> str | None:
        """Something that the owner should know about this package."""


class Finder(Protocol):
    """Discovery for one kind of bridge."""

    def connect(self, project: Path, scratch: Path) -> Bridge:
        """`scratch` is a private folder for temporary captures."""

    def others(self, known: set[Path]) -> dict[Path, int]:
        """Running Editors' projects, with their pids (0 if unknown). Those in `known` may be left out."""

    def findings(self) -> list[model.Finding]:
        """Where it looks and what is there, for Diagnose."""


class PlayControl(Protocol):
    can_step: bool

    def send(self, command: model.PlayCommand) -> None:
        """Returns before the state changes."""

    def report(self) -> model.Status: ...


class Logs(Protocol):
    def newest(self, count: int) -> model.LogPage: ...


class LogClearing(Protocol):
    def clear(self) -> None: ...


class Camera(Protocol):
    needs_game_tab: bool  # it reads what the Game view drew, and renders no camera of its own

    def capture(self, scale: float) -> model.Capture:
        """The running game, at this fraction of its size. It never takes Unity's focus."""


class WindowCamera(Protocol):
    def capture_windows(self, name: str, match: model.WindowMatch) -> list[bytes]: ...


class Targets(Protocol):
    def survey(self, *, colliders: bool) -> model.Survey: ...


class Raycast(Protocol):
    def cast(self, at: model.Spot) -> model.Hit | None: ...


class Mouse(Protocol):
    def click(self, at: model.Spot, button: model.Button, seconds: float) -> model.Delivery: ...

    def look(self, right: float, down: float) -> model.Delivery: ...

    def scroll(self, right: float, down: float) -> model.Delivery:
        """In wheel notches."""


class UiPointer(Protocol):
    def click(self, at: model.Spot, button: model.Button, seconds: float) -> model.Delivery:
        """With no `hit`, nothing received the click."""


class Dragging(Protocol):
    drags_by_device: bool  # and so cannot say what it hit

    def drag(self, phase: model.DragPhase, at: model.Spot) -> model.Delivery: ...


class Keyboard(Protocol):
    def check(self, code: str) -> None:
        """Raises `BadInput` for a `KeyboardEvent.code` that the game has no key for. Sends nothing."""

    def key(self, code: str, action: model.KeyAction) -> model.Delivery:
        """Holding a key that is down already is `Refused` with the code `key-held`."""

    def force_up(self, code: str) -> None:
        """Releases even in a paused game. It may release other clients' keys too, so it is a last resort."""


class Typing(Protocol):
    def type_text(self, text: str) -> model.Delivery: ...


class Touch(Protocol):
    def tap(self, at: model.Spot, seconds: float) -> model.Delivery: ...

    def swipe(self, start: model.Spot, end: model.Spot, seconds: float) -> model.Delivery: ...

    def pinch(self, centre: model.Spot, start: float, end: float) -> model.Delivery:
        """The distances between the fingers are fractions of the picture's width."""


class Hierarchy(Protocol):
    def scenes(self) -> list[model.Scene]: ...


class Inspector(Protocol):
    def components(self, address: model.ObjectAddress) -> list[model.Component]: ...


class Editing(Protocol):
    def set_value(self, address: model.ObjectAddress, component: model.Component, key: str, value: Any) -> None:
        """The value has the shape that `Inspector` gave for this property, and has been checked against it."""


class Selection(Protocol):
    def selection(self) -> list[str]: ...


class Platform(Protocol):
    def platform(self) -> str: ...


class Dialogs(Protocol):
    def press(self, dialog: model.Dialog, button: str) -> None: ...


class ViewSizing(Protocol):
    def size(self) -> model.ViewSize: ...

    def resize(self, width: int, height: int) -> model.ViewSize: ...

    def reset(self) -> model.ViewSize: ...


class ViewModes(Protocol):
    def mode(self) -> model.ViewMode: ...

    def switch(self, view: model.ViewKind, device: str | None) -> model.ViewMode: ...


class Recorder(Protocol):
    """One recording per Editor, whoever started it."""

    extension: str

    def start(self, path: Path, fps: int, quality: model.Quality, seconds: int) -> model.VideoState:
        """A bridge that cannot be told where to write gives its own path in the result."""

    def stop(self) -> model.VideoState: ...

    def status(self) -> model.VideoState: ...


class Replayer(Protocol):
    def start(self, path: Path, *, loop: bool) -> None: ...

    def stop(self) -> None: ...

    def progress(self) -> model.ReplayProgress: ...


class Toolbox(Protocol):
    lists_on_main_thread: bool  # for `catalog` and `plan`

    def catalog(self) -> list[model.Tool]: ...

    def last_catalog(self) -> list[model.Tool]:
        """Empty before the first. Sends nothing."""

    def plan(self, name: str, arguments: dict[str, Any]) -> model.CallPlan:
        """Raises `BadInput`. At most it reads the catalog."""

    def call(self, name: str, arguments: dict[str, Any], timeout: float) -> Any:
        """Checks the arguments again, since the catalog may have changed."""

    def next_page(self, plan: model.CallPlan, result: Any) -> dict[str, Any] | None:
        """The arguments that fetch what follows this result. Sends nothing."""

    def played(self, plan: model.CallPlan, result: Any, geometry: model.Geometry) -> Played:
        """What a call that has just succeeded did to the game's controls. At most it reads where the mouse is."""
