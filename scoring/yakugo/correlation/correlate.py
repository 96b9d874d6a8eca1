"""Each metric's correlation with the human score, with intervals and paired tests."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from yakugo.correlation.coefficients import Floats, Resampled
from yakugo.correlation.given import as_systems
from yakugo.correlation.resampling import Resamples, resample, sample_alone
from yakugo.correlation.results import (
    COEFFICIENTS,
    Correlations,
    MetricComparison,
    MetricCorrelation,
    ScoredSystem,
)
from yakugo.messages import Message

if TYPE_CHECKING:
    from yakugo.correlation.given import Given

SYSTEMS_NEEDED = 6
SEED = 12345
# HREF is WAT's name for it, and refA and HUMAN-B are WMT's.
_REFERENCE = re.compile(
    r"(.*[ /:])?href([_. ].*)?|(human[-_ ]?)?(ref|reference)([-_. ]?[a-d1-9])?|human([-_][a-d])?",
    re.IGNORECASE,
)


def correlate(
    systems: "Given",
    human: str = "human",
    *,
    metrics: Sequence[str] = (),
    track: str | None = None,
    leave_out: Iterable[str] = (),
) -> Correlations:
    """Correlate every metric with the human score, over all the systems and for each track.

    `human`, `metrics` and `track` name the columns of a data frame, as for `read_systems`.

    The reference would be a perfect point for every metric, so a system with one of its usual
    names (`Reference`, `HREF`, `refA`, `HUMAN`) is left out, like those named in `leave_out`.
    """
    unwanted = {leave_out} if isinstance(leave_out, str) else set(leave_out)
    points, references, unrated = [], [], []
    for system in as_systems(systems, human, metrics, track):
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
        for name in tracks:
            pooled.tracks[name] = _correlate([p for p in points if p.track == name], metrics)
    return pooled


def is_reference_name(name: str) -> bool:
    return bool(_REFERENCE.fullmatch(name))


def _score(value: float | None) -> float | None:
    return None if value is None or not math.isfinite(value) else float(value)


def _correlate(points: list[ScoredSystem], metrics: Sequence[str]) -> Correlations:
    drawn = sorted(points, key=_by_scores)
    human = np.array([point.human for point in drawn], float)
    scores = {name: np.array([p.metrics.get(name) for p in drawn], float) for name in metrics}
    having = {name: tuple(np.flatnonzero(~np.isnan(scores[name])).tolist()) for name in metrics}

    # Each holds tens of megabytes, and a table with many gaps needs many.
    @lru_cache(maxsize=4)
    def people(rows: tuple[int, ...]) -> tuple[Resamples, Resampled]:
        size = len(rows)
        resamples = resample(size, SEED) if size >= SYSTEMS_NEEDED else sample_alone(size)
        return resamples, Resampled(human[list(rows)], resamples.counts)

    @lru_cache(maxsize=2 * len(metrics))
    def resampled(name: str, rows: tuple[int, ...]) -> dict[str, Floats]:
        resamples, rated = people(rows)
        return Resampled(scores[name][list(rows)], resamples.counts).against(rated)

    found = [
        _summary(name, resampled(name, rows), people(rows)[0]) for name, rows in having.items()
    ]
    pairs = []
    for names in combinations(metrics, 2):
        rows = tuple(sorted(set(having[names[0]]) & set(having[names[1]])))
        both = {name: resampled(name, rows) for name in names}
        if len(rows) >= SYSTEMS_NEEDED and not any(
            np.isnan(c["pearson"][0]) for c in both.values()
        ):
            pairs.append(_comparison(both, people(rows)[0]))
    return Correlations(points, found, pairs, {}, _warnings(found))


def _by_scores(point: ScoredSystem) -> tuple[Any, ...]:
    """An order for the draws that no name, and no order of rows or columns, can change."""
    scores = sorted((score, name) for name, score in point.metrics.items() if score is not None)
    return point.human, [score for score, _ in scores], scores


def _summary(name: str, values: dict[str, Floats], resamples: Resamples) -> MetricCorrelation:
    n = resamples.counts.shape[1]
    fields: dict[str, Any] = {}
    for each in COEFFICIENTS:
        fields[each] = _score(values[each][0])
        judged = n >= SYSTEMS_NEEDED and fields[each] is not None
        fields[f"{each}_interval"] = resamples.interval(values[each]) if judged else None
    return MetricCorrelation(name, n, n < SYSTEMS_NEEDED, **fields)


def _comparison(both: dict[str, dict[str, Floats]], resamples: Resamples) -> MetricComparison:
    a, b = sorted(both, key=lambda name: -both[name]["spearman"][0])
    # Rounded, so that equal coefficients tie.
    spearman, pearson, kendall = ((both[a][c] - both[b][c]).round(12) + 0 for c in COEFFICIENTS)
    p = resamples.p(spearman)
    return MetricComparison(
        a,
        b,
        n=resamples.counts.shape[1],
        difference=float(spearman[0]),
        interval=resamples.interval(spearman),
        p=p,
        significant=p < 0.05,
        pearson_difference=float(pearson[0]),
        pearson_p=resamples.p(pearson),
        kendall_difference=float(kendall[0]),
        kendall_p=resamples.p(kendall),
    )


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
