"""Captures of the game and of Editor windows, and what can be clicked in the game."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import field

from webpanel.bridges import pixels
from webpanel.bridges.game_tab import NotDrawn
from webpanel.bridges.model import Bounds, Capture, Geometry, Point, Survey, Target, WindowMatch
from webpanel.bridges.snippets.tab import Tab
from webpanel.bridges.uloop import code, wire
from webpanel.bridges.uloop.client import UloopClient, succeeded
from webpanel.bridges.uloop.orientation import Orientation
from webpanel.core.errors import Refused
from webpanel.system.paths import path_of, text_of

TOOL = "screenshot"
MIN_SCALE = 0.1
MAX_SIDE = 1 << 16
# uloop waits this long for Unity to draw. Then it reads the old texture, and its reply does not say so.
DRAW_WAIT = 5.0


class Element(wire.UloopShape):
    name: str = ""
    path: str = ""
    type: str = ""
    interaction: str = ""
    layer: str = ""
    sim_x: float = 0
    sim_y: float = 0
    bounds_min_x: float = 0
    bounds_min_y: float = 0
    bounds_max_x: float = 0
    bounds_max_y: float = 0


class UloopScreenshot(wire.UloopShape):
    image_path: str = ""
    width: int = 0
    height: int = 0
    image_coordinate_system: str = "top-left-game-view"
    resolution_scale: float = 1.0
    image_to_input_offset_y: int = 0
    game_view_width: float = 0
    game_view_height: float = 0
    annotated_elements: list[Element] = field(default_factory=list)


class Shots(wire.UloopResult):
    timed_out: bool = False  # the Editor itself stood still
    screenshots: list[UloopScreenshot] = field(default_factory=list)


class UloopPicture:
    needs_game_tab = True

    def __init__(self, client: UloopClient, scratch: Path) -> None:
        self.client = client
        # Captures in uloop's default folder would push the agent's screenshots out of it.
        self.scratch = scratch
        self.tab = Tab(partial(code.run, client))
        self._orientation = Orientation(client, self.tab)

    def capture(self, scale: float) -> Capture:
        # Never "auto": outside Play Mode it pulls the Game tab over whichever tab the user is in.
        params = {"CaptureMode": "rendering", "ResolutionScale": min(1.0, max(MIN_SCALE, scale))}
        with self._shots(params, drawn_within=DRAW_WAIT) as (shot, *_):
            png = pixels.opaque(self._read(shot))
            return Capture(self._orientation.upright(png), shot.width, shot.height, geometry_of(shot))

    def capture_windows(self, name: str, match: WindowMatch) -> list[bytes]:
        with self._shots({"CaptureMode": "window", "WindowName": name, "MatchMode": match}) as shots:
            return [self._read(shot) for shot in shots]

    def survey(self, *, colliders: bool) -> Survey:
        params = {"CaptureMode": "rendering", "ElementsOnly": True, "AnnotateElements": True}
        with self._shots(params | self.client.optional(TOOL, {"AnnotateRaycastGrid": colliders})) as (shot, *_):
            geometry = geometry_of(shot)
            return Survey([_target(element, geometry) for element in shot.annotated_elements], geometry)

    @contextmanager
    def _shots(self, params: dict[str, Any], drawn_within: float = math.inf) -> Iterator[list[UloopScreenshot]]:
        self.scratch.mkdir(parents=True, exist_ok=True)
        try:
            started = time.monotonic()
            result = self.client.read(TOOL, {**params, "OutputDirectory": text_of(self.scratch)}, Shots)
            if time.monotonic() - started >= drawn_within and not result.timed_out:
                raise NotDrawn(result.advised("Unity is not drawing its Game view."))
            if not succeeded(TOOL, result).screenshots:
                raise Refused(
                    result.message or "Unity took no picture. Check the window's name and the free disk space."
                )
            yield result.screenshots
        finally:
            # All of them, so that a capture whose reply was lost goes too.
            for leftover in self.scratch.glob("*"):
                with suppress(OSError):
                    leftover.unlink()

    def _read(self, shot: UloopScreenshot) -> bytes:
        try:
            return (self.scratch / path_of(shot.image_path).name).read_bytes()
        except (OSError, ValueError) as error:
            raise wire.unreadable("the picture that it names cannot be read") from error


def geometry_of(shot: UloopScreenshot) -> Geometry:
    if shot.image_coordinate_system != "top-left-game-view" or shot.resolution_scale <= 0:
        raise wire.unreadable("the picture is not of the Game view")

    def exact(view: float, scaled: int) -> float:
        # A scaled size is rounded, which is up to 5 game pixels off. The view's own size is exact where it agrees.
        agrees = not scaled or abs(view * shot.resolution_scale - scaled) <= 1
        return view if agrees else scaled / shot.resolution_scale

    top = shot.image_to_input_offset_y
    width, height = exact(shot.game_view_width, shot.width), exact(round(shot.game_view_height) - top, shot.height)
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise wire.unreadable("the Game view has no usable size")
    return Geometry(width, height, top)


def _target(element: Element, geometry: Geometry) -> Target:
    left, top = geometry.fraction(element.bounds_min_x, element.bounds_min_y)
    right, bottom = geometry.fraction(element.bounds_max_x, element.bounds_max_y)
    collider = element.type == "PhysicsCollider"
    return Target(
        kind="collider" if collider else "ui",
        name=element.name,
        path=element.path,
        bounds=Bounds(left, top, right - left, bottom - top),
        point=Point(*geometry.fraction(element.sim_x, element.sim_y)),
        layer=element.layer if collider else "UI",
        draggable=element.interaction == "Drag",
    )
