"""The game's state, and how time and input change it."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from ..console import Console
from . import canvas, level, runs
from .canvas import Widget
from .geometry import Camera, Point, Size, Vec
from .level import Collider
from .runs import Run, Values
from .traces import location, trace

FRAME = 1 / 60
SPEED, JUMP_SPEED, GRAVITY = 3.6, 7.0, 20.0
SLIME_HEALTH, GATE_OPEN = 3, 0.9
PITCH, FIELD_OF_VIEW = 24.0, 36.0
HINT = "Click the slime, slide the gate open, walk in with W"
DIRECTIONS = {
    Vec(0, 0, 1): {"W", "UpArrow"},
    Vec(0, 0, -1): {"S", "DownArrow"},
    Vec(-1, 0, 0): {"A", "LeftArrow"},
    Vec(1, 0, 0): {"D", "RightArrow"},
}


class Drag(NamedTuple):
    widget: Widget
    point: Point


class Game:
    def __init__(self, console: Console, observe: Callable[[Run], bool] = lambda _: False) -> None:
        self._log = console.log
        self._observe = observe  # is told of each method that runs, and says whether that paused the game
        self.screen: Size = (1920, 1080)
        self.time = 0.0  # seconds played
        self.clock = 0.0  # drives only what moves for decoration
        self.held_keys: set[str] = set()  # by their Input System names
        self.drag: Drag | None = None
        self.focused_field: str | None = None  # the text of an input field that has the focus
        self.edits: dict[tuple[str, int], dict[tuple[str, str], Any]] = {}  # see `edits.write`
        self._reset()

    def _reset(self) -> None:
        self.score = 0
        self.slime_health = SLIME_HEALTH
        self.player = level.PLAYER_START
        self.slider = 0.0
        self.seed_planted = self.level_complete = False
        self.yaw, self.zoom = 0.0, 1.0
        self._rising = 0.0

    @property
    def frame(self) -> int:
        return round(self.time / FRAME)

    def _fields(self, script: str) -> Values:
        fields: dict[str, Values] = {
            "PlayerController": {
                "speed": SPEED,
                "jumpSpeed": JUMP_SPEED,
                "grounded": not self.player.y,
                "rising": float(self._rising),
            },
            "Enemy": {"title": "Slime", "health": self.slime_health, "speed": 1.5},
            "GameManager": {"score": self.score, "levelComplete": self.level_complete},
            "Gate": {"opening": float(self.slider)},
            "Pot": {"planted": self.seed_planted},
        }
        return fields[script]

    def _runs(self, script: str, method: str, **details: Any) -> bool:
        return self._observe(Run(script, method, self._fields(script), **details))

    def _runs_frames(self, times: int) -> bool:
        updated = self._runs("PlayerController", "Update", skipping=("enemy.",), times=times)
        skipping = () if self.player.y else ("else rising",)
        return self._runs("PlayerController", "Move", callers=runs.MOVING, skipping=skipping, times=times) or updated

    def start(self) -> None:
        self._runs("GameManager", "Awake")
        for script in ("GameManager", "Enemy", "PlayerController"):
            self._runs(script, "Start")
        self._log("Sky Garden started", "Log", trace("GameManager", "Start ()", "Sky Garden"))
        goal = "<b>Goal:</b> defeat the <color=#ff6b81>slime</color>, then open the <i>gate</i>"
        self._log(goal, "Log", trace("GameManager", "Start ()", "Goal:"))
        warning = "Slime has no target; it will stay in place"
        self._log(warning, "Warning", trace("Enemy", "Start ()", "has no target", "LogWarning"))
        self._log("Player ready", "Log", trace("PlayerController", "Start ()", "Player ready"))

    def camera(self, screen: Size | None = None) -> Camera:
        return Camera.orbiting(Vec(0, 0.7, 0), 21 / self.zoom, self.yaw, PITCH, FIELD_OF_VIEW, screen or self.screen)

    def obstacles(self) -> list[Collider]:
        return [level.GATE, level.CRATE, *level.TREES, *([level.SLIME] if self.slime_health else [])]

    def colliders(self) -> list[Collider]:
        return [level.GROUND, level.player_at(self.player), *self.obstacles()]

    def advance(self, seconds: float, *, animate: bool) -> None:
        frames = round((self.time + seconds) / FRAME) - self.frame
        if frames and self._runs_frames(frames):
            seconds = min(seconds, FRAME)
        self.time += seconds
        if animate:
            self.clock += seconds
        heading = Vec(0, 0, 0)
        for direction, keys in DIRECTIONS.items():
            heading = heading.plus(direction, bool(keys & self.held_keys))
        seconds = min(seconds, 10)  # Any walk has met an edge by then.
        while seconds > 0 and (any(heading) or self._rising or self.player.y):
            self._move(heading, min(seconds, FRAME))
            seconds -= FRAME

    def _move(self, heading: Vec, seconds: float) -> None:
        height = max(0, self.player.y + self._rising * seconds)
        self._rising = self._rising - GRAVITY * seconds if height else 0
        self.player = self.player._replace(y=height)
        if any(heading) and not self.level_complete:
            distance = SPEED * seconds / math.hypot(*heading)
            # One axis at a time, so that the player slides along what is in the way.
            self._walk(self.player.plus(Vec(heading.x, 0, 0), distance))
            self._walk(self.player.plus(Vec(0, 0, heading.z), distance))

    def _walk(self, to: Vec) -> None:
        body, ground = level.player_at(to._replace(y=0)).box, level.GROUND.box
        touched = [obstacle for obstacle in self.obstacles() if obstacle.box.overlaps(body)]
        if not touched and all(abs(to[axis] - ground.center[axis]) < ground.size[axis] / 2 - 0.5 for axis in (0, 2)):
            self.player = to
        elif level.GATE in touched and self.slider > GATE_OPEN and not self.slime_health and not self.level_complete:
            self._runs("Gate", "OnTriggerStay")
            self.level_complete = True
            self.score += 100
            self._log("Level complete", "Log", trace("Gate", "OnTriggerStay (UnityEngine.Collider)", "Level complete"))

    def key_pressed(self, key: str) -> None:
        if key == "Space" and not self.player.y:
            self._runs("PlayerController", "Jump", callers=runs.JUMPING)
            self._rising = JUMP_SPEED

    def release_input(self) -> None:
        self.held_keys.clear()
        self.drag = None

    def look(self, delta_x: float) -> None:
        self.yaw = min(30, max(-30, self.yaw + delta_x * 0.05))

    def scroll(self, amount: float) -> None:
        """A notch of the wheel is 1 in this version of Unity, on every system."""
        self.zoom = min(1.4, max(0.7, self.zoom + amount * 0.05))

    def mouse_pressed(self, point: Point, button: str) -> Collider | None:
        """A press of the mouse device, which the world sees and the UI does not."""
        hit = level.raycast(self.camera(), point, self.colliders())
        if hit and hit.collider == level.SLIME:
            if button == "Left":
                self._hurt_slime()
            elif button == "Right":
                self._runs("Enemy", "Chase", callers=runs.CHASING, skipping=("MoveTowards", "}"))
                self._log(
                    "NullReferenceException: Object reference not set to an instance of an object",
                    "Error",
                    f"Enemy.Chase () {location('Enemy', 'target.position')}\n"
                    f"PlayerController.Update () {location('PlayerController', 'enemy.Chase')}\n",
                )
        return hit.collider if hit else None

    def _hurt_slime(self) -> None:
        skipping = ("defeated", "SetActive") if self.slime_health > 1 else ()
        self._runs("Enemy", "TakeDamage", parameters={"amount": 1}, callers=runs.ATTACKING, skipping=skipping)
        self.slime_health -= 1
        self.score += 10
        caller = f"PlayerController:Update () {location('PlayerController', 'enemy.TakeDamage')}\n"
        self._log("Slime took 1 damage", "Log", trace("Enemy", "TakeDamage (int)", "took") + caller)
        if not self.slime_health:
            self._log("Slime defeated", "Log", trace("Enemy", "TakeDamage (int)", "defeated") + caller)

    def widgets(self) -> list[Widget]:
        """Those that are showing, frontmost first."""
        return [widget for widget in reversed(canvas.WIDGETS) if widget != canvas.SEED or not self.seed_planted]

    def widget_at(self, point: Point) -> Widget | None:
        return next((widget for widget in self.widgets() if widget.rect(self.screen).contains(point)), None)

    def click(self, widget: Widget, point: Point) -> None:
        if widget == canvas.RESTART:
            self._runs("GameManager", "Restart")
            self._reset()
            self._log("Level restarted", "Log", trace("GameManager", "Restart ()", "Level restarted"))
        elif widget == canvas.SLIDER:
            self._slide(point)

    def drag_to(self, widget: Widget, point: Point) -> None:
        self.drag = Drag(widget, point)
        if widget == canvas.SLIDER:
            self._slide(point)

    def drop(self, onto: Widget | None) -> None:
        drag, self.drag = self.drag, None
        if drag and drag.widget == canvas.SEED and onto == canvas.POT:
            self._runs("Pot", "OnDrop")
            self.seed_planted = True
            self.score += 5
            method = "OnDrop (UnityEngine.EventSystems.PointerEventData)"
            self._log("Seed planted", "Log", trace("Pot", method, "Seed planted"))

    def _slide(self, point: Point) -> None:
        track = canvas.SLIDER.rect(self.screen)
        value = min(1.0, max(0.0, (point[0] - track.left) / (track.right - track.left)))
        opens = self.slider <= GATE_OPEN < value
        self._runs("Gate", "SetOpening", parameters={"value": value}, skipping=() if opens else ("Gate opened",))
        self.slider = value
        if opens:
            self._log("Gate opened", "Log", trace("Gate", "SetOpening (single)", "Gate opened"))
