"""Scatter plots of a ranking, as SVG."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from harness.reporting.leaderboard import Board, Row
from harness.reporting.markup import TEMPLATES, short_name, size
from harness.reporting.result import Estimate

_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 468, 30, 336
_LETTER, _LINE = 6.0, 12
_CONTEXT_TASKS = ("negation_facts", "negation_facts_context")

Box = tuple[float, float, float, float]


class Axis(NamedTuple):
    """A range of values, its ticks, and the pixels that it spans."""

    title: str
    ticks: dict[float, str]
    low: float
    high: float
    pixels: tuple[int, int]

    def at(self, value: float) -> float:
        """A value's pixel."""
        start, end = self.pixels
        return round(start + (value - self.low) / (self.high - self.low) * (end - start), 1)


class Point(NamedTuple):
    """A model in a plot."""

    row: Row
    x: float
    y: Estimate


def size_plot(board: Board) -> str:
    """Score against the number of parameters."""
    points = [Point(row, math.log10(max(row.parameters, 1)), row.score) for row in board.rows]
    low, high = min(p.x for p in points) - 0.15, max(p.x for p in points) + 0.25
    steps = (1, 3) if high - low < 4 else (1,)
    sizes = [step * 10**power for power in range(14) for step in steps]
    ticks = {math.log10(n): size(n) for n in sizes if low <= math.log10(n) <= high}
    x = Axis("Parameters", ticks, low, high, (_LEFT, _RIGHT))
    y = _linear("Score", _ends(points), (_BOTTOM, _TOP))
    return _draw("Score against model size", points, x, y)


def context_plot(board: Board) -> str | None:
    """The score on facts that were just stated, against that on facts that must be recalled."""
    if not all(task in board.scores for task in _CONTEXT_TASKS):
        return None
    points = []
    for row in board.rows:
        recalled, stated = (row.tasks[task][board.scores[task]] for task in _CONTEXT_TASKS)
        points.append(Point(row, recalled.value or 0, stated))
    values = [*(point.x for point in points), *_ends(points)]  # one scale for both axes
    x = _linear("Score on facts, without context", values, (_LEFT, _RIGHT))
    y = _linear("Score on facts, with context", values, (_BOTTOM, _TOP))
    return _draw("With against without context", points, x, y)


def _ends(points: Sequence[Point]) -> list[float]:
    return [end or 0 for point in points for end in (point.y.low, point.y.value, point.y.high)]


def _linear(title: str, values: Sequence[float], pixels: tuple[int, int]) -> Axis:
    low, high = min(0, *values), max(0.02, *values)
    step = next((s for s in (0.01, 0.02, 0.05, 0.1, 0.2) if (high - low) / s <= 7), 0.5)
    low, high = low - step / 3, high + step / 3
    ticks = [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return Axis(title, {tick: f"{tick:.2g}" for tick in ticks}, low, high, pixels)


def _draw(title: str, points: Sequence[Point], x: Axis, y: Axis) -> str:
    centres = [(x.at(point.x), y.at(point.y.value or 0)) for point in points]
    taken: list[Box] = [(cx - 5, cy - 5, cx + 5, cy + 5) for cx, cy in centres]
    marks = []
    for point, (cx, cy) in zip(points, centres, strict=True):
        name = short_name(point.row.label)[:28]
        taken.append(box := _free_place(cx, cy, len(name) * _LETTER, taken))
        marks.append({"point": point, "x": cx, "y": cy, "name": name, "box": box})
    kinds = sorted({point.row.kind for point in points})
    return (
        TEMPLATES.get_template("plot.svg").render(title=title, x=x, y=y, marks=marks, kinds=kinds)
        + "\n"
    )


def _free_place(x: float, y: float, width: float, taken: Sequence[Box]) -> Box:
    """The nearest place for a label that covers nothing else or, failing that, least."""
    places = [
        (left, y + shift - _LINE / 2, left + width, y + shift + _LINE / 2)
        for distance in range(0, 11 * _LINE, _LINE // 2)
        for shift in (-distance, distance)
        for left in (x + 8, x - 8 - width)
    ]

    def clashes(box: Box) -> int:
        outside = box[0] < _LEFT or box[2] > _RIGHT + 10 or box[1] < _TOP - 6 or box[3] > _BOTTOM
        covered = (
            box[0] < b[2] and b[0] < box[2] and box[1] < b[3] and b[1] < box[3] for b in taken
        )
        return 10 * outside + sum(covered)

    return min(places, key=clashes)
