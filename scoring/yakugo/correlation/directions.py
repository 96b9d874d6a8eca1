"""Scores where lower is better are negated, or the better one agreed, the worse it would look."""

import re
import unicodedata
from collections.abc import Mapping

from yakugo.metrics.arrays import Floats
from yakugo.metrics.catalog import METRICS, in_order

NEGATED = "negated_"
"""Stands before the name of a metric that has been turned."""
_WORST_MQM = 25
_ERROR_RATE = re.compile(r"(?<![a-z])(h?ter|wer|cer|metric-?x)(?![a-z])")
_TURNED_ALREADY = re.compile(r"\b1(00)? ?[-−–]|\bneg|\binv|↑")


def turned_name(key: str) -> str:
    return key if METRICS[key].higher_is_better else NEGATED + key


def turned_scores(scores: Mapping[str, float]) -> dict[str, float]:
    """Of scores by Yakugo's keys."""
    return {turned_name(key): METRICS[key].merit(scores[key]) for key in in_order(scores)}


def counts_errors(title: str, scores: Floats) -> bool:
    """Of a table's column. Other tables give errors negated already, or MQM out of 100."""
    name = unicodedata.normalize("NFKC", title).casefold()
    if _TURNED_ALREADY.search(name) or (scores < 0).any():
        return False
    return bool(_ERROR_RATE.search(name)) or ("mqm" in name and not (scores > _WORST_MQM).any())
