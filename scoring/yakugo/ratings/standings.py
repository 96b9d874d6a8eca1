"""Each system's figures and place, and each pair's test, from the ratings that count."""

import numpy as np
from scipy.special import stdtrit

from yakugo.clusters import clusters, rank_ranges
from yakugo.messages import Message
from yakugo.ratings.labels import Codes, Floats, Mask, deviations, group, means
from yakugo.ratings.methods import Method
from yakugo.ratings.model import Ratings
from yakugo.ratings.pair_tests import p_values
from yakugo.ratings.post_edits import efforts
from yakugo.ratings.reliability import SIGNIFICANCE, defined
from yakugo.ratings.results import Comparison, RankedSystem
from yakugo.ratings.sentences import Sentences
from yakugo.tables import Interval


def standings(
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
    if method.is_raw:
        domains = _domains(ratings)[segment[members]] if method is Method.wmt24 else no_domains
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

    seconds, keystrokes = efforts(ratings)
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
            seconds=defined(seconds[code]),
            keystrokes=defined(keystrokes[code]),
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
