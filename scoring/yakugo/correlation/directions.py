"""Scores where lower is better are negated, or the better one agreed, the worse it would look."""

import re
from collections.abc import Mapping

from yakugo.formats.spreadsheets import heading
from yakugo.metrics.arrays import Floats
from yakugo.metrics.catalog import METRICS, in_order

NEGATED = "negated_"
"""Stands before the name of a metric that has been turned."""
_WORST_MQM = 25
_ERROR_RATE = re.compile(
    r"(human|mean|avg|exact\+?)?(h?ter|wer|cer|metricx.*)(score|mean|\(?%\)?)?↓?"
)


def turned_name(key: str) -> str:
    return key if METRICS[key].higher_is_better else NEGATED + key


def turned_scores(scores: Mapping[str, float]) -> dict[str, float]:
    """Of scores by Yakugo's keys."""
    return {turned_name(key): METRICS[key].merit(scores[key]) for key in in_order(scores)}


def counts_errors(title: str, scores: Floats) -> bool:
    """Of a table's column. Other tables give errors negated already, or MQM out of 100."""
    name = heading(title)
    is_mqm = "mqm" in name and not (scores > _WORST_MQM).any()
    return (is_mqm or bool(_ERROR_RATE.fullmatch(name))) and not (scores < 0).any()
