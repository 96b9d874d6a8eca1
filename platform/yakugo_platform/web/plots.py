"""Labelled scatter plots as SVG: quick enough for a page, and complete enough to download."""

import math
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.text import Truncator

WIDTH, HEIGHT = 680, 420
LEFT, TOP, RIGHT, BOTTOM = 56, 28, 660, 372
COLOURS = ("#27497c", "#d0782a", "#2e9468", "#b0508c", "#7a68c9", "#7d7d7d")
BESIDE_TICKS = 30
"""The left margin, less the figures up the side: room for the title, and a gap."""
FONT_SIZE = 12
RADIUS = 4.5
FAR_GAPS = (18, 31, 44, 57, 70)
"""A label that is this far from its point is joined to it by a line."""
MOST_WITH_LEADERS = 60


class Point(NamedTuple):
    x: float
    y: float
    label: str
    series: int = 0


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def nearest(self, x: float, y: float) -> tuple[int, int]:
        return round(min(max(x, self.left), self.right)), round(min(max(y, self.top), self.bottom))


class Axis:
    """A scale from round numbers around the values to positions on the drawing."""

    def __init__(self, values: Sequence[float], start: float, end: float) -> None:
        low, high = min(values, default=0), max(values, default=0)
        rough = (high - low or abs(high) or 1) / 7
        unit = 10 ** math.floor(math.log10(rough))
        self.step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough)
        self.first = math.floor(low / self.step)
        self.last = max(math.ceil(high / self.step), self.first + 1)
        self.start, self.end = start, end

    def position(self, value: float) -> int:
        share = (value / self.step - self.first) / (self.last - self.first)
        return round(self.start + share * (self.end - self.start))

    def ticks(self) -> list[tuple[int, str]]:
        values = (count * self.step for count in range(self.first, self.last + 1))
        return [(self.position(value), f"{value:g}") for value in values]


def scatter(points: Sequence[Point], x_title: str, y_title: str, legend: Sequence[str] = ()) -> str:
    return render_to_string("web/scatter.svg", layout(points, x_title, y_title, legend))


def layout(
    points: Sequence[Point], x_title: str, y_title: str, legend: Sequence[str] = ()
) -> dict[str, Any]:
    """Earlier points get their labels first. One with no room nearby is left to its tooltip."""
    up = Axis([point.y for point in points], BOTTOM, TOP)
    edge = max(LEFT, BESIDE_TICKS + round(max(_width(text) for _, text in up.ticks())))
    across = Axis([point.x for point in points], edge, RIGHT)
    centres = [(across.position(point.x), up.position(point.y)) for point in points]
    taken = [Box(x - RADIUS, y - RADIUS, x + RADIUS, y + RADIUS) for x, y in centres]
    taken.append(Box(0, 0, edge, HEIGHT))
    marks = []
    for point, (x, y) in zip(points, centres, strict=True):
        label = Truncator(point.label).chars(36)
        near = _free_box(x, y, _width(label), taken, RADIUS + 2)
        gaps = FAR_GAPS if len(points) <= MOST_WITH_LEADERS else ()
        far = (_free_box(x, y, _width(label), taken, gap) for gap in gaps)
        if box := near or next(filter(None, far), None):
            taken.append(box)
        leader = box.nearest(x, y) if box and not near else None
        colour = COLOURS[point.series % len(COLOURS)]
        place = box and (round((box.left + box.right) / 2), round(box.bottom - 2))
        marks.append(
            {
                "point": point,
                "x": x,
                "y": y,
                "colour": colour,
                "label": label,
                "place": place,
                "leader": leader,
            }
        )
    keys, left = [], edge
    for series, name in enumerate(legend):
        keys.append((series, name, left, COLOURS[series % len(COLOURS)]))
        left += round(_width(name)) + 32
    return {
        "frame": Box(edge, TOP, RIGHT, BOTTOM),
        "size": (WIDTH, HEIGHT),
        "titles": (x_title, y_title),
        "x_ticks": across.ticks(),
        "y_ticks": up.ticks(),
        "marks": marks,
        "keys": keys,
    }


def _width(label: str) -> float:
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in label)
    capitals = sum(map(str.isupper, label))
    return FONT_SIZE * (0.54 * len(label) + 0.46 * wide + 0.16 * capitals)


def _free_box(x: int, y: int, width: float, taken: list[Box], gap: float) -> Box | None:
    after, before, centred = x + gap, x - gap - width, x - width / 2
    level, above, below = y - FONT_SIZE / 2, y - gap - FONT_SIZE, y + gap
    corners = [(after, level), (before, level), (centred, above), (centred, below)]
    corners += [(left, top) for top in (above + 3, below - 3) for left in (after, before)]
    for left, top in corners:
        box = Box(left, top, left + width, top + FONT_SIZE)
        is_inside = box.right <= WIDTH and box.bottom <= BOTTOM + 4
        if is_inside and box.top >= TOP - FONT_SIZE and not any(map(box.overlaps, taken)):
            return box
    return None
