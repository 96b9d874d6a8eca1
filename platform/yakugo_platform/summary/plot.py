"""The gains as SVG: a line for each team, in a phone-sized panel for each language pair."""

from itertools import accumulate
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext

from yakugo.formats.contents import CONDITIONS, NO_TERMS, RANDOM
from yakugo.tables import text_width
from yakugo_platform.leaderboard.exports import axis_title
from yakugo_platform.summary.defaults import CONDITION_TITLES
from yakugo_platform.summary.gains import Gain, Panel
from yakugo_platform.web.plots import Axis

WIDTH, LEFT, RIGHT, TOP, LINE, FOOT = 380, 112, 274, 62, 20, 44
GAIN_COLUMNS = (378, 326)
"""Their right edges, the last column first."""
LONGEST_NAME = 16
PANELS_ACROSS, GAP = 2, 24


def panel_plots(panels: list[Panel], metric: str) -> list[str]:
    return [_render([each], (WIDTH, each["height"])) for each in _drawn(panels, metric)]


def whole_plot(panels: list[Panel], metric: str) -> str:
    drawn = _drawn(panels, metric)
    rows = [drawn[start : start + PANELS_ACROSS] for start in range(0, len(drawn), PANELS_ACROSS)]
    heights = (max(each["height"] for each in row) + GAP for row in rows)
    *tops, height = accumulate(heights, initial=GAP)
    placed = [
        each | {"x": GAP + place * (WIDTH + GAP), "y": top}
        for row, top in zip(rows, tops, strict=True)
        for place, each in enumerate(row)
    ]
    return _render(placed, (GAP + min(len(drawn), PANELS_ACROSS) * (WIDTH + GAP), height))


def _render(panels: list[dict[str, Any]], size: tuple[int, int]) -> str:
    context = {"panels": panels, "size": size, "top": TOP, "middle": (LEFT + RIGHT) // 2}
    return render_to_string("summary/gains.svg", context)


def _drawn(panels: list[Panel], metric: str) -> list[dict[str, Any]]:
    """All panels share one scale, so that languages can be compared."""
    figures = [each for panel in panels for gain in panel.gains for each in gain.figures.values()]
    axis = Axis(figures, LEFT, RIGHT)
    titles = {NO_TERMS: gettext("none"), RANDOM: gettext("random")}
    drawn = []
    for panel in panels:
        edges = dict(zip(reversed(panel.controls), GAIN_COLUMNS, strict=False))
        bottom = TOP + LINE * len(panel.gains)
        shown = [each for each in CONDITIONS if each in edges or each not in titles]
        drawn.append(
            {
                "title": panel.title,
                "metric": axis_title(metric),
                "keys": [(c, 6 + 112 * i, str(CONDITION_TITLES[c])) for i, c in enumerate(shown)],
                "columns": [(edge, titles[each]) for each, edge in edges.items()],
                "heading": gettext("Gain over"),
                "ticks": axis.ticks(),
                "lines": [
                    _line(gain, TOP + LINE * place + LINE // 2, axis, edges, panel.digits)
                    for place, gain in enumerate(panel.gains)
                ],
                "bottom": bottom,
                "height": bottom + FOOT,
            }
        )
    return drawn


def _line(gain: Gain, y: int, axis: Axis, edges: dict[str, int], digits: int) -> dict[str, Any]:
    # The proper terms' mark is drawn last, over the others.
    figures = [(each, gain.figures[each]) for each in reversed(CONDITIONS) if each in gain.figures]
    marks = [(condition, axis.position(figure)) for condition, figure in figures]
    told = ", ".join(f"{CONDITION_TITLES[each]} {figure:.{digits}f}" for each, figure in figures)
    return {
        "y": y,
        "name": _shortened(gain.entrant.title),
        "is_own": gain.entrant.is_own,
        "tooltip": f"{gain.entrant.title}: {told}",
        "left": min(x for _, x in marks),
        "right": max(x for _, x in marks),
        "marks": marks,
        "gains": [
            (edges[each], f"{by:+z.{digits - 1}f}".replace("-", "−"))
            for each, by in gain.over.items()
        ],
    }


def _shortened(name: str) -> str:
    """In the middle, since names of one lab's systems often differ only at their ends."""
    head, tail = name[:-4], name[-4:]
    if text_width(name) <= LONGEST_NAME:
        return name
    while text_width(head + tail) >= LONGEST_NAME - 1:
        head = head[:-1]
    return f"{head}…{tail}"
