"""Where the comparison's small charts put their marks. The templates draw them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from django.utils.text import Truncator

from yakugo.metrics.arrays import Floats
from yakugo.metrics.significance import Difference
from yakugo_platform.comparison.buckets import Bucket
from yakugo_platform.web.plots import Axis

LEFT, TOP, RIGHT, BOTTOM = 44, 10, 476, 190
WHISKER_REACH = 56
GAP_EDGES = (0, 5, 10, 20, 40)

Chart = dict[str, Any]


def whisker(difference: Difference) -> list[int]:
    """The interval's low end, the difference and the high end, on a scale centred on zero."""
    values = (difference.interval[0], difference.value, difference.interval[1])
    reach = max(map(abs, values)) or 1
    return [round(WHISKER_REACH * value / reach) for value in values]


def bucket_chart(buckets: Sequence[Bucket]) -> Chart:
    return _bars([(_cut(each.label, len(buckets)), {"a": each.a, "b": each.b}) for each in buckets])


def gap_chart(leads: Floats, span: float = 100) -> Chart:
    """How many sentences each entry leads in, by the size of its lead on a scale of this span."""
    edges = [edge * span / 100 for edge in GAP_EDGES]
    labels = [*map("{:g}–{:g}".format, edges, edges[1:]), f"{edges[-1]:g}+"]
    a, b = (np.histogram(side[side > 0], [*edges, np.inf])[0] for side in (leads, -leads))
    return _bars([(label, {"a": a[n], "b": b[n]}) for n, label in enumerate(labels)])


def _cut(label: str, count: int) -> str:
    """To the room under its bars. The table below has it whole."""
    return Truncator(label).chars(max((RIGHT - LEFT) // (7 * count), 2))


def _bars(groups: Sequence[tuple[str, dict[str, float]]]) -> Chart:
    up = Axis([0, *(value for _, values in groups for value in values.values())], BOTTOM, TOP)
    step = (RIGHT - LEFT) / len(groups)
    width = round(min(step * 0.34, 30))
    centres = [round(LEFT + step * (place + 0.5)) for place in range(len(groups))]
    return {
        "left": LEFT,
        "right": RIGHT,
        "bottom": BOTTOM,
        "zero": up.position(0),
        "ticks": up.ticks(),
        "labels": [(x, label) for x, (label, _) in zip(centres, groups, strict=True)],
        "width": width,
        "bars": [
            (side, x - width - 1 if side == "a" else x + 1, up.position(value), f"{value:.5g}")
            for x, (_, values) in zip(centres, groups, strict=True)
            for side, value in values.items()
        ],
    }
