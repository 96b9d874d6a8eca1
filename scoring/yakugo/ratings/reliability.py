"""Whether an annotator scores degraded copies worse than the translations they were made from.

Where errors are marked, they must also mark the damaged part more than the rest of the copy.
Each batch is tested once it has ten pairs, and so are all such batches together. Batches with
fewer are joined into one. Ratings that name no batch are one batch.
"""

import json
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from scipy.special import stdtr

from yakugo.ratings.controls import PAIRS_NEEDED
from yakugo.ratings.labels import Codes, Floats, deviations, group, means
from yakugo.ratings.model import Kind, Ratings
from yakugo.ratings.spans import Span

SIGNIFICANCE = 0.05
LOOSEST_LIMIT = 0.5
"""A batch beyond it rated the copies no worse than their twins."""


class Verdict(StrEnum):
    reliable = "reliable"
    unreliable = "unreliable"
    unknown = "unknown"


@dataclass(frozen=True)
class Reliability:
    name: str
    ratings: int
    """Answers given, controls included."""
    mean: float
    pairs: int
    """Degraded copies whose twin the annotator also rated."""
    drop: float | None
    """How many points worse they scored the copies, on average."""
    p: float | None
    """Of a one-sided paired t-test over the tested batches. If none, the verdict is `unknown`.

    Where errors are marked, the larger of that of the scores and that of the marks.
    """
    verdict: Verdict
    repeat_gap: float | None
    """The mean distance between their two scores for a repeated item."""
    batches: int
    """Those that had enough pairs to be tested."""
    failed: int
    """Those of them that failed."""
    found: float | None = None
    """The share of copies whose damaged part they marked, where errors are marked."""


def reliability(ratings: Ratings) -> list[Reliability]:
    """Each annotator's test, in order of name. One annotator's ratings are enough to run theirs."""
    size = len(ratings.annotator.names)
    annotators = ratings.annotator.codes[ratings.once]
    answers = np.bincount(annotators, minlength=size)
    mean = means(annotators, ratings.score[ratings.once], size)

    drops = _drops_from_twins(ratings)
    paired = ratings.once & ~np.isnan(drops)
    copies, repeats = (paired & ratings.kind.among([kind]) for kind in (Kind.degraded, Kind.repeat))
    who = ratings.annotator.codes
    pairs, drop = np.bincount(who[copies], minlength=size), means(who[copies], drops[copies], size)
    repeat_gap = means(who[repeats], np.abs(drops[repeats]), size)
    hits, aims = _marks_on_damage(ratings.take(copies))
    hit_rate = means(who[copies][~np.isnan(aims)], hits[~np.isnan(aims)], size)
    signs = np.stack([drops[copies], aims])
    p, batches, failed = _test(who[copies], ratings.batch.codes[copies], signs, size)

    found = [
        Reliability(
            name=name,
            ratings=int(answers[code]),
            mean=float(mean[code]),
            pairs=int(pairs[code]),
            drop=defined(drop[code]),
            p=defined(p[code]),
            verdict=_verdict(p[code], failed[code]),
            repeat_gap=defined(repeat_gap[code]),
            batches=int(batches[code]),
            failed=int(failed[code]),
            found=defined(hit_rate[code]),
        )
        for code, name in enumerate(ratings.annotator.names)
        if answers[code]
    ]
    return sorted(found, key=lambda annotator: annotator.name)


def defined(value: float) -> float | None:
    return None if np.isnan(value) else float(value)


def _verdict(p: float, failed: int) -> Verdict:
    if np.isnan(p):
        return Verdict.unknown
    return Verdict.reliable if p < SIGNIFICANCE and not failed else Verdict.unreliable


def _test(who: Codes, batch: Codes, signs: Floats, size: int) -> tuple[Floats, Codes, Codes]:
    """For each annotator: p over their tested batches, how many those are, and how many failed."""
    own = group(who, batch)[0]
    tests, members = group(who, np.where(np.bincount(own)[own] < PAIRS_NEEDED, 0, batch + 1))
    p, owner = _largest_p(tests, signs, len(members)), who[members]
    is_tested = ~np.isnan(p)
    batches = np.bincount(owner[is_tested], minlength=size)
    # Each batch is a new chance to fail by bad luck, so the limit for any one loosens.
    limit = np.minimum(SIGNIFICANCE * batches**2, LOOSEST_LIMIT)
    failed = np.bincount(owner[p >= limit[owner]], minlength=size)
    rows = is_tested[tests]
    return _largest_p(who[rows], signs[:, rows], size), batches, failed


def _largest_p(groups: Codes, signs: Floats, size: int) -> Floats:
    """Each row of `signs` is a sign of care, which is NaN for a copy that cannot show it."""
    known = ~np.isnan(signs)
    each = [_p_values(groups[k], sign[k], size) for sign, k in zip(signs, known, strict=True)]
    return np.fmax.reduce(each)


def _p_values(groups: Codes, drops: Floats, size: int) -> Floats:
    """Each group's one-sided t-test that its drops are above zero, or NaN if it has too few."""
    pairs = np.bincount(groups, minlength=size)
    with np.errstate(divide="ignore", invalid="ignore"):
        t = means(groups, drops, size) / deviations(groups, drops, size) * np.sqrt(pairs)
    # Scoring every copy exactly as its twin leaves t undefined, and shows no care.
    return np.where(pairs < PAIRS_NEEDED, np.nan, np.nan_to_num(stdtr(pairs - 1, -t), nan=1))


def _drops_from_twins(ratings: Ratings) -> Floats:
    """How much worse each row scores than its twin, or NaN if its annotator rated none."""
    items, members = group(ratings.annotator.codes, ratings.system.codes, ratings.segment.codes)
    outputs = ratings.kind.among([Kind.output])
    twins = means(items[outputs], ratings.score[outputs], len(members))[items]
    return ratings.scale.sign * (twins - ratings.score)


def _marks_on_damage(copies: Ratings) -> tuple[Floats, Floats]:
    """Whether each copy's damage was marked, and its share marked less that of the rest.

    So marking everything, or marking at random, shows no more care than marking nothing.
    """
    hits, aims = np.full((2, len(copies)), np.nan)
    rows = np.flatnonzero(~(copies.damage.among([""]) | copies.spans.among([""])))
    for row, copy in zip(rows, copies.take(rows), strict=True):
        start, end = map(int, copy.damage.split("-"))
        marked = np.zeros(max(len(copy.text), end), bool)
        for span in map(Span.from_json, json.loads(copy.spans)):
            if not (span.is_omission or span.in_source):
                marked[span.start : span.end] = True
        inside, outside = marked[start:end], np.r_[marked[:start], marked[end:]]
        hits[row] = inside.any()
        aims[row] = inside.sum() / max(len(inside), 1) - outside.sum() / max(len(outside), 1)
    return hits, aims
