"""The most spans that fit side by side, when each term needs only so many.

In general that is NP-hard. But a greedy packing nearly always reaches one of three upper bounds,
which proves it best. What is left is split up, and searched or given to an integer programme.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from yakugo.messages import InputError
from yakugo.terms.words import Span

_MOST_SEARCHED = 24
_MOST_SECONDS = 60


class Need(NamedTuple):
    times: int
    spans: list[Span]
    """Where the term is met, each once and in order."""


def _greedy(needs: Iterable[tuple[int, Iterable[Span]]], length: int) -> int:
    """Each term in turn takes the first spans that are free. A lower bound."""
    taken, met = bytearray(length), 0
    for times, spans in needs:
        for start, end in spans:
            if taken.find(1, start, end) < 0:
                taken[start:end] = b"\1" * (end - start)
                met, times = met + 1, times - 1
                if not times:
                    break
    return met


def most_met(given: Iterable[tuple[int, list[Span]]]) -> int:
    needs = [Need(min(times, len(spans)), spans) for times, spans in given if times and spans]
    if not needs:
        return 0
    length = max(end for need in needs for _, end in need.spans)
    wanted = sum(need.times for need in needs)
    if (met := _greedy(sorted(needs, key=_spare), length)) == wanted:
        return met
    if met == (bound := _matching_bound(needs)):
        return met
    met = max(met, _greedy(sorted(needs, key=_shortest), length))
    if met in (bound, _length_bound(needs, length)):
        return met
    clusters = _clusters(needs)
    alone = {cluster[0] for cluster in clusters if len(cluster) == 1}
    if alone:  # To take such a span stands in nobody's way.
        rest = [[s for s in need.spans if (s, n) not in alone] for n, need in enumerate(needs)]
        taken = [min(n.times, len(n.spans) - len(r)) for n, r in zip(needs, rest, strict=True)]
        left = (Need(n.times - t, r) for n, t, r in zip(needs, taken, rest, strict=True))
        return sum(taken) + most_met(left)
    if len(parts := _independent(clusters, len(needs))) > 1:
        return sum(most_met(needs[n] for n in part) for part in parts)
    if sum(map(len, clusters)) > _MOST_SEARCHED:
        return _programmed(needs, length)
    return _searched(needs, bound)


def _spare(need: Need) -> int:
    return len(need.spans) - need.times


def _shortest(need: Need) -> int:
    return min(end - start for start, end in need.spans)


def _length_bound(needs: Sequence[Need], length: int) -> int:
    """No more fit than the shortest do, laid end to end."""
    sizes = sorted(size for need in needs for size in [_shortest(need)] * need.times)
    room = length - min(need.spans[0][0] for need in needs)
    return sum(total <= room for total in accumulate(sizes))


def _matching_bound(needs: Sequence[Need]) -> int:
    """Every span holds one of a few points, and each point can serve only one term."""
    points = [-1]
    for end, start in sorted({span[::-1] for need in needs for span in need.spans}):
        if start > points[-1]:
            points.append(end - 1)
    reach = [{bisect_left(points, start) for start, _ in need.spans} for need in needs]
    owners: dict[int, int] = {}
    return sum(
        _augment(n, reach, owners) for n, need in enumerate(needs) for _ in range(need.times)
    )


def _augment(need: int, reach: Sequence[set[int]], owners: dict[int, int]) -> bool:
    """Give the need one more point, moving others to theirs if that frees one."""
    came_by: dict[int, tuple[int, int] | None] = {need: None}
    for current in (queue := [need]):
        for point in reach[current]:
            if point not in owners:
                step: tuple[int, int] | None = point, current
                while step:
                    owners[step[0]] = step[1]
                    step = came_by[step[1]]
                return True
            if owners[point] not in came_by:
                came_by[owners[point]] = point, current
                queue.append(owners[point])
    return False


def _clusters(needs: Sequence[Need]) -> list[list[tuple[Span, int]]]:
    """Runs of spans that overlap, each span with the index of its need."""
    clusters: list[list[tuple[Span, int]]] = []
    reached = 0
    for span, n in sorted((span, n) for n, need in enumerate(needs) for span in need.spans):
        if span[0] >= reached:
            clusters.append([])
        clusters[-1].append((span, n))
        reached = max(reached, span[1])
    return clusters


def _independent(clusters: Iterable[list[tuple[Span, int]]], count: int) -> set[frozenset[int]]:
    """Sets of needs that share no cluster with any other."""
    part_of = [frozenset([n]) for n in range(count)]
    for cluster in clusters:
        if len(parts := {part_of[n] for _, n in cluster}) > 1:
            for n in (joined := frozenset[int]().union(*parts)):
                part_of[n] = joined
    return set(part_of)


def _searched(needs: Sequence[Need], bound: int) -> int:
    """With the scarcest term's first span, and without it."""
    (times, ((start, end), *later)), *others = sorted(needs, key=_spare)
    beside = (
        Need(need.times, [span for span in need.spans if span[1] <= start or end <= span[0]])
        for need in [Need(times - 1, later), *others]
    )
    met = 1 + most_met(beside)
    return met if met == bound else max(met, most_met([Need(times, later), *others]))


def _programmed(needs: Sequence[Need], length: int) -> int:
    """As a path from the text's start to its end, each step a span or one word passed over."""
    import numpy as np
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import coo_array

    spans = [(*span, length + 1 + n) for n, need in enumerate(needs) for span in need.spans]
    cells = [
        (row, column, sign)
        for column, step in enumerate([*spans, *((at, at + 1) for at in range(length))])
        for row, sign in zip(step, (1, -1, 1), strict=False)
    ]
    rows, columns, signs = np.array(cells).T
    flow = np.r_[1, np.zeros(length - 1), -1]
    most = np.r_[flow, [need.times for need in needs]]
    rule = LinearConstraint(
        coo_array((signs, (rows, columns))), np.r_[flow, [0] * len(needs)], most
    )
    is_span = np.r_[np.ones(len(spans)), np.zeros(length)]
    options = {"time_limit": _MOST_SECONDS, "mip_rel_gap": 0}
    result = milp(
        -is_span, integrality=is_span, bounds=Bounds(0, 1), constraints=rule, options=options
    )
    if not result.success:
        raise InputError("Its terms overlap in too many ways for term coverage to be computed.")
    return round(-result.fun)
