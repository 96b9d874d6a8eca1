"""Every metric, in the order of a table's columns."""

import re
from collections.abc import Container, Iterable
from functools import lru_cache

from yakugo.messages import InputError
from yakugo.metrics.definitions.bertscore import BertScore
from yakugo.metrics.definitions.bleu import Bleu
from yakugo.metrics.definitions.brevity_penalty import BrevityPenalty
from yakugo.metrics.definitions.chrf import Chrf
from yakugo.metrics.definitions.chrf_plus_plus import ChrfPlusPlus
from yakugo.metrics.definitions.estimate import Estimate
from yakugo.metrics.definitions.exact_bleu import ExactBleu
from yakugo.metrics.definitions.exact_match import ExactMatch
from yakugo.metrics.definitions.ribes import Ribes
from yakugo.metrics.definitions.ter import Ter
from yakugo.metrics.definitions.term_coverage import TermCoverage
from yakugo.metrics.definitions.term_recall import TermRecall
from yakugo.metrics.definitions.term_success import TermSuccess
from yakugo.metrics.definitions.window_overlap import WindowOverlap
from yakugo.metrics.metric import Exact, Metric
from yakugo.metrics.outside import Outside

FILTERED = "exact_"
"""Before a key, it puts that metric behind the exact-match filter."""


class _Catalog(dict[str, Metric]):
    """It lists the built-in metrics. Any other key still gives its title and its formula, so
    stored scores stay readable without whatever computed them."""

    def __missing__(self, key: str) -> Metric:
        return _unlisted(key)


@lru_cache(maxsize=1000)
def _unlisted(key: str) -> Metric:
    return Exact(METRICS[key.removeprefix(FILTERED)]) if key.startswith(FILTERED) else Outside(key)


METRICS: dict[str, Metric] = _Catalog(
    (metric.key, metric)
    for metric in (
        ExactBleu(),
        BrevityPenalty(),
        ExactMatch(),
        TermRecall(),
        TermSuccess(),
        TermCoverage(),
        Bleu(),
        Chrf(),
        ChrfPlusPlus(),
        Ribes(),
        WindowOverlap(),
        Ter(),
        BertScore(),
        Estimate(),
    )
)
WAT_METRICS = (
    *("exact_bleu", "brevity_penalty", "exact_match", "term_recall"),
    *("bleu", "chrf", "ribes", "window_overlap"),
)
"""What a new track reports. The first is its official metric."""


def default_metrics(has_terms: bool = True, among: Iterable[str] = WAT_METRICS) -> list[str]:
    """What is computed unasked. The first ranks the systems."""
    quick = (METRICS[key] for key in among if not METRICS[key].is_slow)
    return [metric.key for metric in quick if has_terms or not metric.needs_terms]


def main_metrics(keys: Iterable[str], official: str, refused: Container[str]) -> list[str]:
    """Those that come first, and are scored again without near misses: all but the slow extras."""
    return [key for key in keys if key == official or not (METRICS[key].is_slow or key in refused)]


def can_filter(key: str) -> bool:
    """Those that count terms have no use for the filter."""
    return METRICS[key].can_rank and not METRICS[key].needs_terms


def unfiltered_key(key: str) -> str:
    return METRICS[key].unfiltered.key


def metric_key(name: str, outside: Iterable[str] = ()) -> str:
    """The key for a name as users type it, such as `Window-Overlap` or `Exact+chrF`.

    `outside` holds the keys of the outside metrics that are at hand.
    """
    listed = [*METRICS, *outside]
    keys = {key.lower(): key for key in listed}
    keys |= {FILTERED + lower: FILTERED + key for lower, key in keys.items() if can_filter(key)}
    typed = str(name).strip().lower().replace("-", "_").replace("exact+", FILTERED)
    if typed not in keys:
        raise InputError(
            "“{name}” is not a metric. Use one of {names}.",
            name=str(name),
            names=", ".join(map(metric_name, listed)),
        )
    return keys[typed]


def any_key(name: str) -> str:
    """Where the outside metrics are not at hand, any name that is not built in is one."""
    try:
        return metric_key(name)
    except InputError:
        return re.sub("(?i)^exact[+_]", FILTERED, name.strip().replace("-", "_"))


def ranking_key(name: str, outside: Iterable[str] = ()) -> str:
    metric = METRICS[metric_key(name, outside)]
    if not metric.can_rank:
        raise InputError("{metric} cannot rank systems. Choose another.", metric=metric.title)
    return metric.key


def metric_name(key: str) -> str:
    return key.replace("_", "-")


def in_order(keys: Iterable[str]) -> list[str]:
    """Each once, in the catalogue's order. The others follow by name."""
    wanted = set(keys)
    others = sorted(wanted - METRICS.keys(), key=lambda k: (k.removeprefix(FILTERED).lower(), k))
    return [key for key in METRICS if key in wanted] + others
