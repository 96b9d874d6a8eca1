"""Grades against HTER: a row for each grade, with a disc where its post-edits lie."""

import math

from django.template.loader import render_to_string

from yakugo.post_edits.measuring import GRADES
from yakugo_platform.human.rankings.stored import Stored
from yakugo_platform.web.plots import LEFT, RIGHT, TOP, WIDTH, Axis

_ROW, _BELOW, _LARGEST, _SMALLEST = 50, 48, 20, 2


def grade_plot(grades: list[Stored]) -> str:
    """As SVG. A disc's area is its number of post-edits."""
    from yakugo.ratings.edit_figures import GRAVE, SMALL_EDIT, STEPS

    across, bottom = Axis([0, 1], LEFT + _LARGEST, RIGHT - _LARGEST), TOP + _ROW * len(GRADES)
    middles = {grade: TOP + _ROW * row + _ROW // 2 for row, grade in enumerate(GRADES)}
    most = max((max(each["steps"]) for each in grades), default=1)
    discs = [
        {"grade": each["grade"], "count": count, "hter": step / STEPS}
        | {"x": across.position(step / STEPS), "y": middles[each["grade"]]}
        | {"radius": f"{max(_LARGEST * math.sqrt(count / most), _SMALLEST):.1f}"}
        for each in grades
        for step, count in enumerate(each["steps"])
        if count
    ]
    corner = (across.position(SMALL_EDIT) - LEFT, _ROW * len(GRAVE))
    context = {
        "size": (WIDTH, bottom + _BELOW),
        "frame": {"left": LEFT, "top": TOP, "right": RIGHT, "bottom": bottom},
        "x_ticks": across.ticks(),
        "middles": middles,
        "discs": discs,
        "means": [(across.position(g["hter"]), middles[g["grade"]] - _LARGEST) for g in grades],
        "corner": (bottom - corner[1], *corner),
        "stroke": 2 * _LARGEST,
    }
    return render_to_string("human/grades.svg", context)
