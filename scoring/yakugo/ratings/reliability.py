"""Whether an annotator scores degraded copies worse than the translations they were made from.

Each batch is tested once it has ten pairs, and so are all such batches together. Batches with
fewer are joined into one. Ratings that name no batch are one batch.
"""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from scipy.special import stdtr

from yakugo.ratings.controls import PAIRS_NEEDED
from yakugo.ratings.labels import Codes, Floats, deviations, group, means
from yakugo.ratings.model import Kind, Ratings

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
    """Of a one-sided paired t-test over the tested batches. If none, the verdict is `unknown`."""
    verdict: Verdict
    repeat_gap: float | None
    """The mean distance between their two scores for a repeated item."""
    batches: int
    """Those that had enough pairs to be tested."""
    failed: int
    """Those of them that failed."""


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
    p, batches, failed = _test(who[copies], ratings.batch.codes[copies], drops[copies], size)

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


def _test(who: Codes, batch: Codes, drops: Floats, size: int) -> tuple[Floats, Codes, Codes]:
    """For each annotator: p over their tested batches, how many those are, and how many failed."""
    own = group(who, batch)[0]
    tests, members = group(who, np.where(np.bincount(own)[own] < PAIRS_NEEDED, 0, batch + 1))
    p, owner = _p_values(tests, drops, len(members)), who[members]
    is_tested = ~np.isnan(p)
    batches = np.bincount(owner[is_tested], minlength=size)
    # Each batch is a new chance to fail by bad luck, so the limit for any one loosens.
    limit = np.minimum(SIGNIFICANCE * batches**2, LOOSEST_LIMIT)
    failed = np.bincount(owner[p >= limit[owner]], minlength=size)
    rows = is_tested[tests]
    return _p_values(who[rows], drops[rows], size), batches, failed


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
