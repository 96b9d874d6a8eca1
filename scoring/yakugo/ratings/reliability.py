"""Whether an annotator scores degraded copies below the translations that they were made from."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from scipy.special import stdtr

from yakugo.ratings.labels import Codes, Floats, deviations, group, means
from yakugo.ratings.model import Kind, Ratings

PAIRS_NEEDED = 10
SIGNIFICANCE = 0.05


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
    """How many points lower they scored the copies, on average."""
    p: float | None
    """Of a one-sided paired t-test. None under ten pairs, when the verdict is `unknown`."""
    verdict: Verdict
    repeat_gap: float | None
    """The mean distance between their two scores for a repeated item."""


def reliability(ratings: Ratings) -> list[Reliability]:
    """Each annotator's test, in order of name. One annotator's ratings are enough to run theirs."""
    size = len(ratings.annotator.names)
    annotators = ratings.annotator.codes[ratings.once]
    answers = np.bincount(annotators, minlength=size)
    mean = means(annotators, ratings.score[ratings.once], size)

    (tested, drops), (repeaters, gaps) = _drops_from_twins(ratings, Kind.degraded, Kind.repeat)
    pairs, drop = np.bincount(tested, minlength=size), means(tested, drops, size)
    with np.errstate(divide="ignore", invalid="ignore"):
        t = drop / deviations(tested, drops, size) * np.sqrt(pairs)
    # Scoring every copy exactly as its twin leaves t undefined, and shows no care.
    p = np.where(pairs < PAIRS_NEEDED, np.nan, np.nan_to_num(stdtr(pairs - 1, -t), nan=1))
    repeat_gap = means(repeaters, np.abs(gaps), size)

    found = [
        Reliability(
            name=name,
            ratings=int(answers[code]),
            mean=float(mean[code]),
            pairs=int(pairs[code]),
            drop=defined(drop[code]),
            p=defined(p[code]),
            verdict=_verdict(p[code]),
            repeat_gap=defined(repeat_gap[code]),
        )
        for code, name in enumerate(ratings.annotator.names)
        if answers[code]
    ]
    return sorted(found, key=lambda annotator: annotator.name)


def defined(value: float) -> float | None:
    return None if np.isnan(value) else float(value)


def _verdict(p: float) -> Verdict:
    if np.isnan(p):
        return Verdict.unknown
    return Verdict.reliable if p < SIGNIFICANCE else Verdict.unreliable


def _drops_from_twins(ratings: Ratings, *kinds: Kind) -> list[tuple[Codes, Floats]]:
    """For each kind, its rows that have a twin: their annotators, and how much lower they score."""
    items, members = group(ratings.annotator.codes, ratings.system.codes, ratings.segment.codes)
    outputs = ratings.kind.among([Kind.output])
    drops = means(items[outputs], ratings.score[outputs], len(members))[items] - ratings.score
    paired = ratings.once & ~np.isnan(drops)
    masks = [paired & ratings.kind.among([kind]) for kind in kinds]
    return [(ratings.annotator.codes[rows], drops[rows]) for rows in masks]
