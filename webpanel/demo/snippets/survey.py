"""What can be clicked: the UI's rectangles, and a grid of rays."""

from functools import lru_cache

from ..editor import Editor
from ..game import level
from ..game.geometry import Camera, Size
from ..game.level import Collider
from ..game.scene import collider_id, instance_id
from .lines import line

COLUMNS, ROWS = 64, 36
DRAGGED = ("Slider", "Draggable")


def answer(editor: Editor, code: str) -> list[str]:
    rows = [line("view", *editor.view_size)]
    for widget in editor.game.widgets():
        rect = widget.rect(editor.screen_size)
        left, top = max(0, round(rect.left)), max(0, round(rect.top) + editor.offset_y)
        right = min(editor.view_size[0], round(rect.right))
        bottom = min(editor.view_size[1], round(rect.bottom) + editor.offset_y)
        if right > left and bottom > top:
            use = "drag" if widget.kind in DRAGGED else "click"
            rows.append(
                line("ui", left, top, right - left, bottom - top, use, widget.path, instance_id(widget.path), 0)
            )
    camera = editor.game.camera(editor.screen_size)
    return [
        *rows,
        *_grid(camera, tuple(editor.game.colliders()), editor.view_size, editor.offset_y),
        line("omitted", 0),
    ]


@lru_cache(maxsize=16)
def _grid(camera: Camera, colliders: tuple[Collider, ...], view: Size, offset_y: int) -> tuple[str, ...]:
    numbers: dict[Collider, int] = {}
    cells = bytearray()
    for row in range(ROWS):
        y = (row + 0.5) * view[1] / ROWS - offset_y
        for column in range(COLUMNS):
            hit = level.raycast(camera, ((column + 0.5) * view[0] / COLUMNS, y), colliders) if y >= 0 else None
            cells.append(numbers.setdefault(hit.collider, len(numbers) + 1) if hit else 0)
    return *(line("collider", found.layer, found.path, collider_id(found), 0) for found in numbers), line(
        "grid", COLUMNS, ROWS, cells.hex()
    )
