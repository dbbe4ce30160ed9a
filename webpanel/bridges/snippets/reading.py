"""What the survey saw. Positions are Game view pixels from the top left; survey/answer.cs describes the rows."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from webpanel.bridges.model import Bounds, Geometry, Hit, Point, Survey, Target
from webpanel.bridges.snippets.snippet import unreadable

Cell = tuple[int, int]  # column and row
LARGEST = 1_000_000


class ObjectIdentity(NamedTuple):
    ref: str = ""
    slashes: int = 0  # in its own name, where they are no steps of the path

    def name_in(self, path: str) -> str:
        return "/".join(path.split("/")[-1 - self.slashes :])


class Widget(NamedTuple):
    path: str
    area: Bounds
    use: str  # click, drag or label
    identity: ObjectIdentity = ObjectIdentity()
    element: str = ""
    text: str = ""

    def target(self, picture: Geometry) -> Target:
        area = self.area
        return Target(
            "label" if self.use == "label" else "ui",
            self.element or self.identity.name_in(self.path),
            self.path,
            _fractions(area, picture),
            Point(*picture.fraction(area.x + area.width / 2, area.y + area.height / 2)),
            "UI",
            self.use == "drag",
            self.identity.ref,
            self.text,
            self.element,
        )


class Collider(NamedTuple):
    path: str
    layer: str
    identity: ObjectIdentity = ObjectIdentity()
    distance: float | None = None  # of its nearest cell

    def target(self, area: Bounds, point: tuple[float, float], picture: Geometry) -> Target:
        name, bounds = self.identity.name_in(self.path), _fractions(area, picture)
        return Target(
            "collider", name, self.path, bounds, Point(*picture.fraction(*point)), self.layer, ref=self.identity.ref
        )


class SurveyReading(NamedTuple):
    view: Geometry
    widgets: list[Widget]  # frontmost first
    labels: list[Widget]
    colliders: list[Collider]
    columns: int
    rows: int
    cells: bytes  # row by row: 0, or a collider's number from 1
    omitted: int  # widgets and colliders that did not fit in the answer

    def survey(self) -> Survey:
        targets = [widget.target(self.view) for widget in self.widgets] + self.collider_targets(self.view)
        return Survey(targets, self.view, self.label_targets(self.view))

    def collider_at(self, x: float, y: float) -> Hit | None:
        column, row = math.floor(x * self.columns / self.view.width), math.floor(y * self.rows / self.view.height)
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            return None
        number = self.cells[row * self.columns + column]
        if not number:
            return None
        path, layer, identity, _ = self.colliders[number - 1]
        return Hit("collider", path, layer, ref=identity.ref)

    def label_targets(self, picture: Geometry) -> tuple[Target, ...]:
        return tuple(label.target(picture) for label in self.labels)

    def collider_targets(self, picture: Geometry) -> list[Target]:
        """One for each connected patch that the UI leaves open. Small ones first, as they stand before backdrops."""
        targets = []
        for number, cells in sorted(self._patches(picture), key=lambda patch: len(patch[1])):
            columns, rows = zip(*cells, strict=True)
            left, top = self._pixel(min(columns), min(rows))
            right, bottom = self._pixel(max(columns) + 1, max(rows) + 1)
            top = max(top, picture.top)
            # A patch can be a ring, so its middle need not be on it.
            middle = sum(columns) / len(cells), sum(rows) / len(cells)
            _, nearest = min((math.dist(cell, middle), cell) for cell in cells)
            area = Bounds(left, top, right - left, bottom - top)
            targets.append(self.colliders[number - 1].target(area, self._ray(nearest), picture))
        return targets

    def _patches(self, picture: Geometry) -> Iterator[tuple[int, list[Cell]]]:
        hits = {(at % self.columns, at // self.columns): number for at, number in enumerate(self.cells) if number}
        remaining = {cell: number for cell, number in hits.items() if self._ray(cell)[1] >= picture.top}
        for widget in self.widgets:
            for cell in self._cells_under(widget.area):
                remaining.pop(cell, None)
        while remaining:
            first, number = remaining.popitem()
            cells = [first]
            for column, row in cells:
                for neighbour in ((column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)):
                    if remaining.get(neighbour) == number:
                        del remaining[neighbour]
                        cells.append(neighbour)
            yield number, cells

    def _cells_under(self, area: Bounds) -> Iterator[Cell]:
        return product(
            [column for column in range(self.columns) if 0 <= self._ray((column, 0))[0] - area.x <= area.width],
            [row for row in range(self.rows) if 0 <= self._ray((0, row))[1] - area.y <= area.height],
        )

    def _ray(self, cell: Cell) -> tuple[float, float]:
        return self._pixel(cell[0] + 0.5, cell[1] + 0.5)

    def _pixel(self, column: float, row: float) -> tuple[float, float]:
        return column * self.view.width / self.columns, row * self.view.height / self.rows


def read(rows: list[list[str]]) -> SurveyReading:
    try:
        return _read(rows)
    except ValueError as error:
        raise unreadable("survey", "its rows are not the expected ones") from error


def _read(lines: list[list[str]]) -> SurveyReading:
    (first, width, height), *things, (grid, columns, rows, digits), (last, omitted) = lines
    widgets: list[Widget] = []
    labels: list[Widget] = []
    colliders = []
    for line in things:
        match line:
            case ["ui", x, y, wide, high, "click" | "drag" | "label" as use, path, *rest] if len(rest) <= 4:
                area = Bounds(_number(x), _number(y), _number(wide, 1), _number(high, 1))
                element, text = [*rest[2:], "", ""][:2]
                widget = Widget(path, area, use, _identity(rest[:2]), element, text)
                (labels if use == "label" else widgets).append(widget)
            case ["collider", layer, path, *rest] if len(rest) <= 3:
                colliders.append(Collider(path, layer, _identity(rest[:2]), *map(_distance, rest[2:])))
            case _:
                raise ValueError(line)
    view, cells = Geometry(_number(width, 1), _number(height, 1)), bytes.fromhex(digits)
    found = SurveyReading(
        view, widgets, labels, colliders, _number(columns, 1), _number(rows, 1), cells, _number(omitted)
    )
    whole = len(cells) == found.columns * found.rows and max(cells) <= len(colliders)
    if (first, grid, last) != ("view", "grid", "omitted") or not whole:
        raise ValueError(lines)
    return found


def _identity(fields: list[str]) -> ObjectIdentity:
    if not fields:
        return ObjectIdentity()
    ref, slashes = fields
    return ObjectIdentity(ref, _number(slashes))


def _number(text: str, least: int = 0) -> int:
    if not least <= int(text) <= LARGEST:
        raise ValueError(text)
    return int(text)


def _distance(text: str) -> float:
    if not math.isfinite(float(text)):
        raise ValueError(text)
    return float(text)


def _fractions(area: Bounds, picture: Geometry) -> Bounds:
    return Bounds(*picture.fraction(area.x, area.y), area.width / picture.width, area.height / picture.height)
