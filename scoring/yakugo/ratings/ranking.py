"""The human ranking of systems."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import stdtrit

from yakugo.clusters import clusters, rank_ranges
from yakugo.messages import InputError, Message
from yakugo.ratings.agreement import agreement
from yakugo.ratings.given import as_ratings
from yakugo.ratings.labels import Codes, Floats, deviations, group, means
from yakugo.ratings.mann_whitney import p_greater, places
from yakugo.ratings.methods import Method
from yakugo.ratings.model import Kind, Ratings
from yakugo.ratings.reliability import SIGNIFICANCE, Reliability, Verdict, defined, reliability
from yakugo.ratings.results import Comparison, RankedSystem, Ranking
from yakugo.tables import Interval

if TYPE_CHECKING:
    from yakugo.ratings.given import Given

SHARED_NEEDED = 3
"""With fewer sentences, no difference can be significant."""


def rank(
    ratings: "Given",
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
    ratings = as_ratings(ratings)
    annotators = reliability(ratings)
    unwanted = {exclude} if isinstance(exclude, str) else set(exclude)
    warnings = list(ratings.warnings)
    untested = _untested(ratings, annotators)
    excluded = [
        each.name
        for each in annotators
        if each.name in unwanted or (exclude_unreliable and each.verdict is Verdict.unreliable)
    ]
    if excluded:
        ratings = ratings.take(~ratings.annotator.among(excluded))

    z = standardise(ratings, method)
    if flat := sorted(ratings.annotator.take(ratings.counted & np.isnan(z)).present()):
        warnings.append(
            Message(
                "These annotators' scores never vary, so they count in the plain mean alone: "
                "{names}.",
                names=", ".join(flat),
            )
        )
    systems, pairs = _standings(ratings, z, method, warnings)
    concord = agreement(ratings, z)
    return Ranking(
        method,
        ratings.pair,
        systems,
        pairs,
        concord,
        annotators,
        excluded,
        warnings + untested,
        ratings.scale,
    )


def _untested(ratings: Ratings, annotators: list[Reliability]) -> list[Message]:
    copies = int((ratings.once & ratings.kind.among([Kind.degraded])).sum())
    if not (unpaired := copies - sum(annotator.pairs for annotator in annotators)):
        return []
    return [
        Message(
            "Degraded copies that test nobody, because their annotator rated no output of the same "
            "system and segment: {count} of {all}.",
            count=unpaired,
            all=copies,
        )
    ]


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
    ratings: Ratings, z: Floats, method: Method, warnings: list[Message]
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
    sign = ratings.scale.sign
    sentences = _Sentences(owner[usable], segment[members][usable], cell_z[usable])
    segment_mean = means(sentences.system, cell_score[usable], size)
    system_z = means(sentences.system, sentences.z, size)
    z_margin = _margins(
        sentences.system,
        sentences.z - system_z[sentences.system],
        np.bincount(sentences.system, minlength=size),
    )

    height = np.nan_to_num(sign * system_z.round(12), nan=-np.inf)
    order = sorted(np.flatnonzero(counts), key=lambda s: (-height[s], -sign * mean[s], names[s]))
    ranked = [code for code in order if not np.isnan(system_z[code])]
    p, shared = _p_values(sentences, ranked, sign, shared_only=method is Method.appraise)
    warnings += _unmatched(shared, math.comb(len(ranked), 2))
    wins = (p < SIGNIFICANCE) & np.greater.outer(height[ranked], height[ranked])
    ranges = dict(zip(ranked, rank_ranges(wins), strict=True))
    cluster = dict(zip(ranked, clusters(wins), strict=True))

    systems = [
        RankedSystem(
            name=names[code],
            score=defined(system_z[code]),
            ratings=int(counts[code]),
            segments=int(segments[code]),
            mean=float(mean[code]),
            mean_interval=_interval(mean[code], mean_margin[code], *ratings.scale.bounds),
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


def _p_values(
    sentences: _Sentences, ranked: list[np.intp], sign: int, shared_only: bool
) -> tuple[Floats, list[int]]:
    """The test of each system against each one below it.

    Beside it, how many sentences are shared by each pair that shares too few.
    """
    place = places(sign * sentences.z)
    spans = [slice(*np.searchsorted(sentences.system, [code, code + 1])) for code in ranked]
    p, counts = np.ones((len(ranked), len(ranked))), []
    for i, upper in enumerate(spans):
        by_segment = np.full(sentences.segment.max() + 1, -1, np.int32)
        by_segment[sentences.segment[upper]] = place[upper]
        for j, lower in enumerate(spans[i + 1 :], i + 1):
            first, second = place[upper], place[lower]
            if shared_only:
                matched = by_segment.take(sentences.segment[lower])
                shared = (matched >= 0).nonzero()[0]
                if len(shared) < min(SHARED_NEEDED, len(first), len(second)):
                    counts.append(len(shared))
                if len(shared):
                    first, second = matched.take(shared), second.take(shared)
            p[i, j] = p_greater(first, second)
    return p, counts


def _unmatched(shared: list[int], pairs: int) -> list[Message]:
    warnings = []
    if count := shared.count(0):
        warnings.append(
            Message(
                "Pairs of systems that share no rated sentence, and so are tested on all their "
                "sentences: {count} of {all}.",
                count=count,
                all=pairs,
            )
        )
    if count := len(shared) - shared.count(0):
        warnings.append(
            Message(
                "Pairs of systems that share too few rated sentences to differ significantly: "
                "{count} of {all}. The method wmt21 tests on all sentences.",
                count=count,
                all=pairs,
            )
        )
    return warnings
