"""The human ranking of systems."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import stdtrit

from yakugo.clusters import clusters, rank_ranges
from yakugo.formats.contents import Document
from yakugo.formats.documents import read_documents
from yakugo.formats.files import FilePath
from yakugo.messages import InputError, Message
from yakugo.ratings.agreement import agreement
from yakugo.ratings.documents import with_documents
from yakugo.ratings.given import as_ratings
from yakugo.ratings.labels import Codes, Floats, Mask, deviations, group, means
from yakugo.ratings.methods import Method
from yakugo.ratings.model import Kind, Ratings
from yakugo.ratings.pair_tests import p_values
from yakugo.ratings.reliability import SIGNIFICANCE, Reliability, Verdict, defined, reliability
from yakugo.ratings.results import Comparison, RankedSystem, Ranking
from yakugo.ratings.sentences import Sentences
from yakugo.tables import Interval

if TYPE_CHECKING:
    from yakugo.ratings.given import Given


def usual_method(ratings: Ratings) -> Method:
    return Method.wmt24 if ratings.has("spans") else Method.appraise


def rank(
    ratings: "Given",
    method: Method | str | None = None,
    *,
    documents: FilePath | Sequence[Document] | None = None,
    exclude: Iterable[str] = (),
    exclude_unreliable: bool = False,
) -> Ranking:
    """Rank the systems. No ratings give an empty ranking.

    The method is by default `wmt24` for ratings with error spans, and `appraise` for others.
    `documents`, a list of them or its file, gives wmt24 each segment's domain.
    Every annotator's reliability is reported, but only those named in `exclude` are left out and,
    with `exclude_unreliable`, those who fail its test.
    """
    if method not in [*Method, None]:
        raise InputError(
            "There is no method “{name}”. Use appraise, wmt21 or wmt24.", name=str(method)
        )
    ratings = as_ratings(ratings)
    method = Method(method or usual_method(ratings))
    if documents is not None:
        if method is not Method.wmt24:
            raise InputError(
                "Only the method wmt24 ranks by domain. Choose it, or give no documents."
            )
        listed = read_documents(documents) if isinstance(documents, str | PathLike) else documents
        ratings = with_documents(ratings, listed)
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
    flat = sorted(ratings.annotator.take(ratings.counted & np.isnan(z)).present())
    if flat and method is not Method.wmt24:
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


def _standings(
    ratings: Ratings, z: Floats, method: Method, warnings: list[Message]
) -> tuple[list[RankedSystem], list[Comparison]]:
    names, size, sign = ratings.system.names, len(ratings.system.names), ratings.scale.sign
    system, segment = ratings.system.codes[ratings.counted], ratings.segment.codes[ratings.counted]
    raw, z = ratings.score[ratings.counted], z[ratings.counted]
    cells, members = group(system, segment)
    owner = system[members]
    counts, segments = np.bincount(system, minlength=size), np.bincount(owner, minlength=size)
    mean = means(system, raw, size)
    residuals = np.bincount(cells, raw - mean[system]).astype(np.float64)
    mean_margin = _margins(owner, residuals, counts)

    def by_sentence(values: Floats, rows: Mask, domains: Codes) -> Sentences:
        value = means(cells[rows], values[rows], len(members))
        known = ~np.isnan(value)
        return Sentences(owner[known], segment[members[known]], domains[known], value[known])

    varied, no_domains = ~np.isnan(z), np.zeros(len(members), np.intp)
    sentences = by_sentence(z, varied, no_domains)
    system_z, z_margin = score, margin = sentences.means(size)
    bounds = (-np.inf, np.inf)
    if method is Method.wmt24:
        domains = _domains(ratings)[segment[members]]
        plain = sentences = by_sentence(raw, np.ones_like(varied), domains)
        (score, margin), bounds = sentences.means(size), ratings.scale.bounds
        warnings += _uneven_domains(sentences, names)
    else:
        plain = by_sentence(raw, varied, no_domains)
    segment_mean = means(plain.system, plain.value, size)

    height = np.nan_to_num(sign * score.round(12), nan=-np.inf)
    order = sorted(np.flatnonzero(counts), key=lambda s: (-height[s], -sign * mean[s], names[s]))
    ranked = [code for code in order if not np.isnan(score[code])]
    p, unmatched = p_values(sentences, ranked, sign, method)
    warnings += unmatched
    wins = (p < SIGNIFICANCE) & np.greater.outer(height[ranked], height[ranked])
    ranges = dict(zip(ranked, rank_ranges(wins), strict=True))
    cluster = dict(zip(ranked, clusters(wins), strict=True))

    systems = [
        RankedSystem(
            name=names[code],
            score=defined(score[code]),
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
            score_interval=_interval(score[code], margin[code], *bounds),
        )
        for place, code in enumerate(order)
    ]
    pairs = [
        Comparison(names[a], names[b], float(score[a] - score[b]), float(p[i, j]), bool(wins[i, j]))
        for i, a in enumerate(ranked)
        for j, b in enumerate(ranked[i + 1 :], i + 1)
    ]
    return systems, pairs


def _domains(ratings: Ratings) -> Codes:
    """Each segment's, even if only some of its ratings name it."""
    named = ~ratings.domain.among([""])
    domains = np.zeros(len(ratings.segment.names), np.intp)
    domains[ratings.segment.codes[named]] = ratings.domain.codes[named] + 1
    return domains


def _uneven_domains(sentences: Sentences, names: list[str]) -> list[Message]:
    counts = np.bincount(sentences.system[group(sentences.system, sentences.domain)[1]])
    lacking = np.flatnonzero((counts > 0) & (counts < len(np.unique(sentences.domain))))
    warning = Message(
        "These systems were not rated in every domain, so their scores are over the others: "
        "{names}.",
        names=", ".join(sorted(names[code] for code in lacking)),
    )
    return [warning] if len(lacking) else []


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
