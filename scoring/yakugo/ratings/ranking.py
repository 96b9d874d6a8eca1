"""The human ranking of systems."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import stdtrit

from yakugo.clusters import clusters, rank_ranges
from yakugo.messages import InputError, Message
from yakugo.ratings.agreement import agreement
from yakugo.ratings.labels import Codes, Floats, deviations, group, means
from yakugo.ratings.mann_whitney import p_greater, places
from yakugo.ratings.methods import Method
from yakugo.ratings.model import Ratings
from yakugo.ratings.reliability import SIGNIFICANCE, Verdict, defined, reliability
from yakugo.ratings.results import Comparison, RankedSystem, Ranking
from yakugo.tables import Interval


def rank(
    ratings: Ratings | Iterable[Sequence[Any]],
    method: Method | str = Method.appraise,
    *,
    exclude: Iterable[str] = (),
    exclude_unreliable: bool = False,
) -> Ranking:
    """Rank the systems by their standardised scores. No ratings give an empty ranking.

    Every annotator's reliability is reported, but only those named in `exclude` are left out and,
    with `exclude_unreliable`, those who fail its test.
    """
    if method not in list(Method):
        raise InputError("There is no method “{name}”. Use appraise or wmt21.", name=method)
    method = Method(method)
    ratings = ratings if isinstance(ratings, Ratings) else Ratings.of(ratings)
    annotators = reliability(ratings)
    unwanted = set(exclude)
    excluded = [
        each.name
        for each in annotators
        if each.name in unwanted or (exclude_unreliable and each.verdict is Verdict.unreliable)
    ]
    if excluded:
        ratings = ratings.take(~ratings.annotator.among(excluded))

    z = standardise(ratings, method)
    warnings = list(ratings.warnings)
    if flat := sorted(ratings.annotator.take(ratings.counted & np.isnan(z)).present()):
        warnings.append(
            Message(
                "These annotators' scores never vary, so they count in the plain mean alone: "
                "{names}.",
                names=", ".join(flat),
            )
        )
    systems, pairs = _standings(ratings, z, method)
    concord = agreement(ratings, z)
    return Ranking(method, ratings.pair, systems, pairs, concord, annotators, excluded, warnings)


def standardise(ratings: Ratings, method: Method = Method.appraise) -> Floats:
    """Each row's z-score among its annotator's answers, or NaN if those never vary."""
    basis = ratings.once if method is Method.wmt21 else ratings.once & ratings.counted
    annotators, size = ratings.annotator.codes, len(ratings.annotator.names)
    mean = means(annotators[basis], ratings.score[basis], size)
    deviation = deviations(annotators[basis], ratings.score[basis], size)
    # Rounding leaves a constant score such as 70.1 a deviation just above zero.
    deviation[deviation < 1e-9] = np.nan
    return (ratings.score - mean[annotators]) / deviation[annotators]


@dataclass(frozen=True)
class _Sentences:
    """One row for each system and sentence, in order of system."""

    system: Codes
    segment: Codes
    z: Floats


def _standings(
    ratings: Ratings, z: Floats, method: Method
) -> tuple[list[RankedSystem], list[Comparison]]:
    names, size = ratings.system.names, len(ratings.system.names)
    system, segment = ratings.system.codes[ratings.counted], ratings.segment.codes[ratings.counted]
    score, z = ratings.score[ratings.counted], z[ratings.counted]
    cells, members = group(system, segment)
    owner = system[members]
    counts, segments = np.bincount(system, minlength=size), np.bincount(owner, minlength=size)
    mean = means(system, score, size)
    residuals = np.bincount(cells, score - mean[system]).astype(np.float64)
    mean_margin = _margins(owner, residuals, counts)

    varied = ~np.isnan(z)
    cell_z, cell_score = (means(cells[varied], each[varied], len(members)) for each in (z, score))
    usable = ~np.isnan(cell_z)
    sentences = _Sentences(owner[usable], segment[members][usable], cell_z[usable])
    segment_mean = means(sentences.system, cell_score[usable], size)
    system_z = means(sentences.system, sentences.z, size)
    z_margin = _margins(
        sentences.system,
        sentences.z - system_z[sentences.system],
        np.bincount(sentences.system, minlength=size),
    )

    height = np.nan_to_num(system_z.round(12), nan=-np.inf)
    order = sorted(np.flatnonzero(counts), key=lambda s: (-height[s], -mean[s], names[s]))
    ranked = [code for code in order if not np.isnan(system_z[code])]
    p = _p_values(sentences, ranked, shared_only=method is Method.appraise)
    wins = (p < SIGNIFICANCE) & np.greater.outer(height[ranked], height[ranked])
    ranges = dict(zip(ranked, rank_ranges(wins), strict=True))
    cluster = dict(zip(ranked, clusters(wins), strict=True))

    systems = [
        RankedSystem(
            name=names[code],
            ratings=int(counts[code]),
            segments=int(segments[code]),
            mean=float(mean[code]),
            mean_interval=_interval(mean[code], mean_margin[code], 0, 100),
            segment_mean=defined(segment_mean[code]),
            z=defined(system_z[code]),
            z_interval=_interval(system_z[code], z_margin[code], -np.inf, np.inf),
            wins=int(wins[place].sum()) if code in ranges else 0,
            rank_range=ranges.get(code),
            cluster=cluster.get(code),
        )
        for place, code in enumerate(order)
    ]
    pairs = [
        Comparison(
            names[a], names[b], float(system_z[a] - system_z[b]), float(p[i, j]), bool(wins[i, j])
        )
        for i, a in enumerate(ranked)
        for j, b in enumerate(ranked[i + 1 :], i + 1)
    ]
    return systems, pairs


def _margins(owner: Codes, residuals: Floats, counts: Codes) -> Floats:
    """Half of each system's 95% t-interval, from each of its sentences' summed residuals.

    The sentence is the unit, since two ratings of one translation are not independent.
    """
    sentences = np.bincount(owner, minlength=len(counts))
    with np.errstate(invalid="ignore", divide="ignore"):
        error = deviations(owner, residuals, len(counts)) * np.sqrt(sentences) / counts
    return stdtrit(sentences - 1, 0.975) * error


def _interval(centre: float, margin: float, lowest: float, highest: float) -> Interval | None:
    if np.isnan(margin):
        return None
    return float(max(centre - margin, lowest)), float(min(centre + margin, highest))


def _p_values(sentences: _Sentences, ranked: list[np.intp], shared_only: bool) -> Floats:
    """The test of each system against each one below it."""
    place = places(sentences.z)
    spans = [slice(*np.searchsorted(sentences.system, [code, code + 1])) for code in ranked]
    p = np.ones((len(ranked), len(ranked)))
    for i, upper in enumerate(spans):
        by_segment = np.full(sentences.segment.max() + 1, -1, np.int32)
        by_segment[sentences.segment[upper]] = place[upper]
        for j, lower in enumerate(spans[i + 1 :], i + 1):
            first, second = place[upper], place[lower]
            if shared_only:
                first = by_segment.take(sentences.segment[lower])
                shared = (first >= 0).nonzero()[0]
                first, second = first.take(shared), second.take(shared)
            p[i, j] = p_greater(first, second)
    return p
