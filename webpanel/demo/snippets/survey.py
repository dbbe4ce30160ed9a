"""What can be clicked: the UI's rectangles, its labels, and a grid of rays."""

from collections.abc import Iterator
from functools import lru_cache

from ..editor import Editor
from ..game import canvas, level
from ..game.geometry import Camera, Rect
from ..game.level import Collider
from ..game.rules import HINT
from ..game.scene import collider_id, instance_id
from .lines import line

COLUMNS, ROWS = 64, 36
DRAGGED = ("Slider", "Draggable")


def answer(editor: Editor, code: str) -> list[str]:
    return _survey(editor, Rect(0, 0, *editor.view_size), COLUMNS, ROWS)


def at(editor: Editor, x: float, y: float) -> list[str]:
    """The one pixel at these fractions of the view."""
    left, top = (min(int(part * side), side - 1) for part, side in zip((x, y), editor.view_size, strict=True))
    return _survey(editor, Rect(left, top, left + 1, top + 1), 1, 1)


def _survey(editor: Editor, window: Rect, columns: int, rows: int) -> list[str]:
    found = [line("view", *editor.view_size)]
    for widget, text in _widgets(editor):
        rect = widget.rect(editor.screen_size)
        left, top = max(window.left, round(rect.left)), max(window.top, round(rect.top) + editor.offset_y)
        right, bottom = min(window.right, round(rect.right)), min(window.bottom, round(rect.bottom) + editor.offset_y)
        if right > left and bottom > top:
            use = "label" if widget.kind == "Text" else "drag" if widget.kind in DRAGGED else "click"
            area = left, top, right - left, bottom - top
            found.append(line("ui", *area, use, widget.path, instance_id(widget.path), 0, "", text))
    camera, colliders = editor.game.camera(editor.screen_size), tuple(editor.game.colliders())
    return [*found, *_grid(camera, colliders, window, columns, rows, editor.offset_y), line("omitted", 0)]


def _widgets(editor: Editor) -> Iterator[tuple[canvas.Widget, str]]:
    game = editor.game
    yield from ((widget, "Restart" if widget == canvas.RESTART else "") for widget in game.widgets())
    if game.level_complete:
        yield canvas.BANNER, "Level complete"
    yield canvas.HINT, HINT
    yield canvas.SCORE, f"Score {game.score}"


@lru_cache(maxsize=16)
def _grid(
    camera: Camera, colliders: tuple[Collider, ...], window: Rect, columns: int, rows: int, offset_y: int
) -> tuple[str, ...]:
    across, down = (window.right - window.left) / columns, (window.bottom - window.top) / rows
    nearest: dict[Collider, float] = {}
    cells = []
    for row in range(rows):
        y = window.top + (row + 0.5) * down - offset_y
        for column in range(columns):
            hit = level.raycast(camera, (window.left + (column + 0.5) * across, y), colliders) if y >= 0 else None
            cells.append(hit and hit.collider)
            if hit:
                nearest[hit.collider] = min(hit.distance, nearest.get(hit.collider, hit.distance))
    numbers = {found: number for number, found in enumerate(sorted(nearest, key=nearest.__getitem__), 1)}
    return (
        *(line("collider", it.layer, it.path, collider_id(it), 0, round(nearest[it], 2)) for it in numbers),
        line("grid", columns, rows, bytes(numbers[found] if found else 0 for found in cells).hex()),
    )
