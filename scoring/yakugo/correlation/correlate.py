"""Each metric's correlation with the human score, with intervals and paired tests."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np

from yakugo.correlation.coefficients import COEFFICIENTS, Floats, coefficients
from yakugo.correlation.results import (
    Correlations,
    MetricComparison,
    MetricCorrelation,
    ScoredSystem,
)
from yakugo.messages import Message
from yakugo.tables import Interval

SYSTEMS_NEEDED = 6
RESAMPLES = 1000
SEED = 12345
# HREF is WAT's name for it, and refA and HUMAN-B are WMT's.
_REFERENCE = re.compile(
    r"(.*[ /:])?href([_. ].*)?|(human[-_ ]?)?(ref|reference)([-_. ]?[a-d1-9])?|human([-_][a-d])?",
    re.IGNORECASE,
)


def correlate(systems: Iterable[ScoredSystem], *, leave_out: Iterable[str] = ()) -> Correlations:
    """Correlate every metric with the human score, over all the systems and for each track.

    The reference would be a perfect point for every metric, so a system with one of its usual
    names (`Reference`, `HREF`, `refA`, `HUMAN`) is left out, like those named in `leave_out`.
    """
    unwanted = set(leave_out)
    points, references, unrated = [], [], []
    for system in systems:
        if system.name in unwanted:
            continue
        if is_reference_name(system.name):
            references.append(system.name)
        elif _score(system.human) is None:
            unrated.append(system.name)
        else:
            scores = {name: _score(score) for name, score in system.metrics.items()}
            points.append(replace(system, metrics=scores))
    metrics = list(dict.fromkeys(name for point in points for name in point.metrics))
    pooled = _correlate(points, metrics)

    if references:
        names = ", ".join(dict.fromkeys(references))
        pooled.warnings.append(Message("Left out as the reference: {names}.", names=names))
    if unrated:
        names = ", ".join(unrated)
        pooled.warnings.append(Message("Left out for having no human score: {names}.", names=names))
    if len(tracks := dict.fromkeys(point.track for point in points)) > 1:
        for track in tracks:
            pooled.tracks[track] = _correlate([p for p in points if p.track == track], metrics)
    return pooled


def is_reference_name(name: str) -> bool:
    return bool(_REFERENCE.fullmatch(name))


def _score(value: float | None) -> float | None:
    return None if value is None or not math.isfinite(value) else float(value)


def _correlate(points: list[ScoredSystem], metrics: list[str]) -> Correlations:
    # A fixed order keeps the draws, and so the intervals, from depending on the order of rows.
    drawn = sorted(points, key=lambda point: (point.track, point.name, point.human))
    human = np.array([point.human for point in drawn], float)
    scores = {name: np.array([p.metrics.get(name) for p in drawn], float) for name in metrics}
    having = {name: tuple(np.flatnonzero(~np.isnan(scores[name])).tolist()) for name in metrics}
    counts = cache(_resamples)

    @cache
    def resampled(name: str, rows: tuple[int, ...]) -> dict[str, Floats]:
        return coefficients(scores[name][list(rows)], human[list(rows)], counts(len(rows)))

    found = [_summary(name, len(having[name]), resampled(name, having[name])) for name in metrics]
    pairs = []
    for names in combinations(metrics, 2):
        rows = tuple(sorted(set(having[names[0]]) & set(having[names[1]])))
        both = {name: resampled(name, rows) for name in names}
        if len(rows) >= SYSTEMS_NEEDED and not any(
            np.isnan(c["pearson"][0]) for c in both.values()
        ):
            pairs.append(_comparison(both, len(rows)))
    return Correlations(points, found, pairs, {}, _warnings(found))


def _resamples(size: int) -> Floats:
    """How often each resample holds each system. Row 0 is the sample itself."""
    counts = np.ones((1, size))
    if size < SYSTEMS_NEEDED:
        return counts
    draws = np.random.default_rng(SEED).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    return np.vstack([counts, draws])


def _interval(draws: Floats) -> Interval:
    low, high = np.nanpercentile(draws, [2.5, 97.5]).tolist()
    return low, high


def _summary(name: str, n: int, values: dict[str, Floats]) -> MetricCorrelation:
    fields: dict[str, Any] = {}
    for coefficient in COEFFICIENTS:
        fields[coefficient] = _score(values[coefficient][0])
        judged = n >= SYSTEMS_NEEDED and fields[coefficient] is not None
        fields[f"{coefficient}_interval"] = _interval(values[coefficient][1:]) if judged else None
    return MetricCorrelation(name, n, n < SYSTEMS_NEEDED, **fields)


def _comparison(both: dict[str, dict[str, Floats]], n: int) -> MetricComparison:
    a, b = sorted(both, key=lambda name: -both[name]["spearman"][0])
    # Rounded, so that equal coefficients tie.
    spearman, pearson, kendall = ((both[a][c] - both[b][c]).round(12) + 0 for c in COEFFICIENTS)
    p = _p(spearman[1:])
    return MetricComparison(
        a,
        b,
        n,
        difference=float(spearman[0]),
        interval=_interval(spearman[1:]),
        p=p,
        significant=p < 0.05,
        pearson_difference=float(pearson[0]),
        pearson_p=_p(pearson[1:]),
        kendall_difference=float(kendall[0]),
        kendall_p=_p(kendall[1:]),
    )


def _p(differences: Floats) -> float:
    """Twice the share of resamples on the rarer side of zero. A tie counts for both sides."""
    rarer = min(int((differences <= 0).sum()), int((differences >= 0).sum()))
    return min(2 * (rarer + 1) / (int((~np.isnan(differences)).sum()) + 1), 1.0)


def _warnings(found: list[MetricCorrelation]) -> list[Message]:
    warnings = []
    if names := ", ".join(metric.name for metric in found if metric.too_few):
        warnings.append(
            Message("Under six systems are too few to judge these metrics: {names}.", names=names)
        )
    if names := ", ".join(m.name for m in found if m.spearman is None and m.n > 1):
        warnings.append(
            Message(
                "These metrics have no coefficient, because they or the human score are the same "
                "for every system: {names}.",
                names=names,
            )
        )
    return warnings
