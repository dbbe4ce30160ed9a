"""The layout of the game's UI, which scales with the screen and keeps to its corners."""

from typing import Literal, NamedTuple

from .geometry import Point, Rect, Size


class Widget(NamedTuple):
    name: str
    kind: Literal["Button", "Slider", "Draggable", "DropTarget", "Text"]
    anchor: Point  # a fraction of the screen
    offset: Point  # from the anchor to the middle, in pixels of a 1920x1080 screen
    size: Size

    @property
    def path(self) -> str:
        return f"Canvas/{self.name}"

    def rect(self, screen: Size) -> Rect:
        scale = unit(screen)
        x, y = (self.anchor[axis] * screen[axis] + self.offset[axis] * scale for axis in (0, 1))
        return Rect.around((x, y), self.size[0] * scale, self.size[1] * scale)


RESTART = Widget("RestartButton", "Button", (1, 1), (-168, -88), (240, 88))
SLIDER = Widget("GateSlider", "Slider", (0, 1), (340, -88), (340, 56))
POT = Widget("Pot", "DropTarget", (0, 0), (224, 96), (104, 104))
SEED = Widget("Seed", "Draggable", (0, 0), (100, 96), (104, 104))
WIDGETS = (RESTART, SLIDER, POT, SEED)  # back to front
SCORE = Widget("Score", "Text", (1, 0), (-188, 88), (280, 88))
HINT = Widget("Hint", "Text", (0.5, 0), (0, 72), (800, 56))
BANNER = Widget("Banner", "Text", (0.5, 0.52), (0, 0), (860, 190))


def unit(screen: Size) -> float:
    return min(screen[0] / 1920, screen[1] / 1080)
