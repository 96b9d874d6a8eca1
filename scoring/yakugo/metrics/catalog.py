"""Every metric: its name, the statistics that it reads, and its formula."""

from collections.abc import Callable
from typing import NamedTuple

from yakugo.metrics.arrays import Floats, ratio
from yakugo.metrics.bleu import bleu, brevity_penalty
from yakugo.metrics.chrf import chrf


class Metric(NamedTuple):
    title: str
    part: str
    formula: Callable[[Floats], Floats]
    digits: int = 2
    higher_is_better: bool = True


def _share(sums: Floats) -> Floats:
    """The first statistic as a percentage of the second. Where nothing is asked, all is met."""
    return 100 * ratio(sums[..., 0], sums[..., 1], empty=1)


def _error_rate(sums: Floats) -> Floats:
    edits, length = sums[..., 0], sums[..., 1]
    return 100 * (ratio(edits, length) + ((length == 0) & (edits > 0)))


METRICS = {
    "exact_bleu": Metric("Exact+BLEU", "exact_bleu", bleu),
    "brevity_penalty": Metric("BP", "exact_bleu", brevity_penalty, digits=3),
    "exact_match": Metric("Exact match", "exact_match", _share),
    "term_recall": Metric("Term recall", "terms", _share),
    "bleu": Metric("BLEU", "bleu", bleu),
    "chrf": Metric("chrF", "chrf", chrf),
    "ribes": Metric("RIBES", "ribes", _share),
    "window_overlap": Metric("Window overlap", "window_overlap", _share),
    "ter": Metric("TER", "ter", _error_rate, higher_is_better=False),
}
OFFICIAL = "exact_bleu"
EXTRA_METRICS = ("ribes", "window_overlap", "ter")
"""Computed only when asked for."""
