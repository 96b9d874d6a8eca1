"""Each metric's correlation with the human score, with intervals and paired tests."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from yakugo.correlation.coefficients import Figures, People
from yakugo.correlation.given import as_systems
from yakugo.correlation.resampling import resample
from yakugo.correlation.results import (
    FIGURES,
    Correlations,
    MetricComparison,
    MetricCorrelation,
    ScoredSystem,
)
from yakugo.correlation.segments import Systems
from yakugo.correlation.verdicts import Verdict, verdict
from yakugo.messages import Message
from yakugo.metrics.significance import ALPHA, SEED

if TYPE_CHECKING:
    from yakugo.correlation.given import Given

SYSTEMS_NEEDED = 6
# HREF is WAT's name for it, and refA and HUMAN-B are WMT's.
_REFERENCE = re.compile(
    r"(.*[ /:])?href([_. ].*)?|(human[-_ ]?)?(ref|reference)([-_. ]?[a-d1-9])?|human([-_][a-d])?",
    re.IGNORECASE,
)


class _Found(NamedTuple):
    values: dict[str, Any]
    """Of the sample itself."""
    resampled: Figures
    """Empty if there are too few systems, or no coefficient."""


def correlate(
    systems: "Given",
    human: str = "human",
    *,
    metrics: Sequence[str] = (),
    track: str | None = None,
    leave_out: Iterable[str] = (),
) -> Correlations:
    """Correlate every metric with the human score, over all the systems and for each track.

    `human`, `metrics` and `track` name the columns of a data frame, as for `read_systems`. Systems
    that come with scores by segment are also correlated by segment, in each domain too.

    The reference would be a perfect point for every metric, so a system with one of its usual
    names (`Reference`, `HREF`, `refA`, `HUMAN`) is left out, like those named in `leave_out`.
    """
    unwanted = {leave_out} if isinstance(leave_out, str) else set(leave_out)
    points, references, unrated = [], [], []
    given = as_systems(systems, human, metrics, track)
    for system in given:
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
    if isinstance(given, Systems):
        from yakugo.correlation.by_segment import agreements  # SciPy is slow to import.

        pooled.warnings[:0] = given.warnings
        for each in given.tracks:
            pooled.rated.append(each.of_systems({p.name for p in points if p.track == each.track}))
            pooled.by_segment.extend(agreements(pooled.rated[-1]))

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
    tracks = np.array([point.track for point in drawn])
    scores = {name: np.array([p.metrics.get(name) for p in drawn], float) for name in metrics}
    having = {name: tuple(np.flatnonzero(~np.isnan(scores[name])).tolist()) for name in metrics}

    # Each holds megabytes, and a table with many gaps needs many.
    @lru_cache(maxsize=4)
    def people(rows: tuple[int, ...]) -> list[People]:
        size, chosen = len(rows), list(rows)
        resampled = [resample(size, SEED).counts] if size >= SYSTEMS_NEEDED else []
        return [People(human[chosen], tracks[chosen], c) for c in (np.ones((size, 1)), *resampled)]

    @lru_cache(maxsize=2 * len(metrics))
    def figures(name: str, rows: tuple[int, ...]) -> _Found:
        sample, *resampled = (each.against(scores[name][list(rows)]) for each in people(rows))
        values = {figure: _score(value) for figure, (value,) in sample.items()}
        return _Found(values, resampled[0] if resampled and values["pearson"] is not None else {})

    found = [_summary(name, figures(name, rows), len(rows)) for name, rows in having.items()]
    pairs = []
    for names in combinations(metrics, 2):
        rows = tuple(sorted(set(having[names[0]]) & set(having[names[1]])))
        both = {name: figures(name, rows) for name in names}
        if all(each.resampled for each in both.values()):
            pairs.append(_comparison(both, len(rows)))
    return Correlations(points, found, pairs, {}, _warnings(found), _verdicts(found, pairs))


def _by_scores(point: ScoredSystem) -> tuple[Any, ...]:
    """An order for the draws that no name, and no order of rows or columns, can change."""
    scores = sorted((score, name) for name, score in point.metrics.items() if score is not None)
    return point.human, [score for score, _ in scores], scores


def _summary(name: str, found: _Found, n: int) -> MetricCorrelation:
    fields: dict[str, Any] = found.values | {f"{each}_interval": None for each in FIGURES}
    for each, values in found.resampled.items():
        fields[f"{each}_interval"] = resample(n, SEED).interval(values)
    return MetricCorrelation(name, n, n < SYSTEMS_NEEDED, **fields)


def _comparison(both: dict[str, _Found], n: int) -> MetricComparison:
    (a, first), (b, second) = sorted(both.items(), key=lambda item: -item[1].values["spearman"])
    resamples = resample(n, SEED)
    fields: dict[str, Any] = {}
    for each in FIGURES:
        own, other = first.values[each], second.values[each]
        differences = first.resampled[each] - second.resampled[each]
        prefix = "" if each == "spearman" else f"{each}_"
        # Rounded, so that equal figures tie.
        fields[f"{prefix}difference"] = None if own is None else round(own - other, 12) + 0
        fields[f"{prefix}p"] = resamples.p(differences)
        if not prefix:
            fields["interval"] = resamples.interval(differences)
    return MetricComparison(a, b, n, significant=fields["p"] < ALPHA, **fields)


def _verdicts(found: list[MetricCorrelation], pairs: list[MetricComparison]) -> list[Verdict]:
    verdicts, tested = [], {name for pair in pairs for name in (pair.a, pair.b)}
    for each in FIGURES:
        figures = {metric.name: vars(metric)[each] for metric in found if metric.name in tested}
        apart = ((p.a, p.b) for p in pairs if getattr(p, f"{each}_p", p.p) < ALPHA)
        if figures and None not in figures.values():
            verdicts.append(verdict(each, figures, apart))
    return verdicts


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
