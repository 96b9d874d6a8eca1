"""The site's scatter plots as PDF, which LaTeX can include."""

import io
from collections.abc import Sequence
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

from yakugo_platform.web.plots import FONT_SIZE, HEIGHT, RADIUS, WIDTH, Point, layout

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.font_manager import FontProperties

INK, MUTED, GRID = "#1f242c", "#5f6672", "#e2dfd6"
FAMILIES = (
    *("Liberation Sans", "Arial", "DejaVu Sans"),
    *("Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic", "IPAexGothic"),
)
"""Those that are installed are tried in turn for each character. matplotlib brings DejaVu."""

# matplotlib is not safe across threads.
_drawing = Lock()


def scatter_pdf(
    points: Sequence[Point], x_title: str, y_title: str, legend: Sequence[str] = ()
) -> bytes:
    from matplotlib.figure import Figure

    plot, pdf = layout(points, x_title, y_title, legend), io.BytesIO()
    left, top, right, bottom = plot["frame"]
    with _drawing:
        figure = Figure(figsize=(WIDTH / 72, HEIGHT / 72))
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(HEIGHT, 0))
        axes.set_axis_off()
        axes.vlines([x for x, _ in plot["x_ticks"]], top, bottom, GRID, linewidth=1, zorder=0)
        axes.hlines([y for y, _ in plot["y_ticks"]], left, right, GRID, linewidth=1, zorder=0)
        for x, text in plot["x_ticks"]:
            _write(axes, text, x, bottom + 18, MUTED)
        for y, text in plot["y_ticks"]:
            _write(axes, text, left - 8, y + 4, MUTED, anchor=1)
        _write(axes, x_title, (left + right) / 2, HEIGHT - 6)
        _write(axes, y_title, 14, (top + bottom) / 2, angle=90)
        dots = [(mark["x"], mark["y"], mark["colour"]) for mark in plot["marks"]]
        for _, name, x, colour in plot["keys"]:
            dots.append((x + 5, 9, colour))
            _write(axes, name, x + 14, 13, anchor=0)
        if dots:
            xs, ys, colours = zip(*dots, strict=True)
            axes.scatter(xs, ys, (2 * RADIUS) ** 2, colours, linewidths=0)
        for mark in plot["marks"]:
            if mark["place"]:
                _write(axes, mark["label"], *mark["place"])
        figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})
    return pdf.getvalue()


def _write(
    axes: "Axes",
    text: str,
    x: float,
    y: float,
    colour: str = INK,
    anchor: float = 0.5,
    angle: float = 0,
) -> None:
    """As outlines: publishers refuse the Type 3 fonts that matplotlib would embed."""
    from matplotlib.patches import PathPatch
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    outline = TextPath((0, 0), text.replace("$", r"\$"), FONT_SIZE, _font())
    width = outline.vertices[:, 0].max(initial=0)
    place = Affine2D().translate(-anchor * width, 0).rotate_deg(angle).scale(1, -1).translate(x, y)
    axes.add_artist(PathPatch(place.transform_path(outline), facecolor=colour, linewidth=0))


@cache
def _font() -> "FontProperties":
    from matplotlib.font_manager import FontProperties, get_font_names

    return FontProperties(family=[name for name in FAMILIES if name in get_font_names()])
